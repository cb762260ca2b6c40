import java.util.Collections;
import java.util.List;
import palestra.KnightsAgent;
import palestra.Start;
import palestra.Turn;
import palestra.knights.Move;
import palestra.knights.Position;

/** A knight-game agent that looks two plies ahead. */
public class Agent extends KnightsAgent {
  private static final int DEPTH = 2;
  private static final int WORST = -1000;

  Agent(Start start) {
    super(start);
  }

  /** Chooses a move, within turn.timeLeft() seconds. */
  @Override
  public Move act(Position position, Turn turn) {
    List<Move> moves = position.legalMoves();
    Collections.shuffle(moves, start.random()); // so that ties fall at random
    Move choice = null;
    int best = WORST;
    for (Move move : moves) {
      int score = -search(position.apply(move), DEPTH - 1);
      if (score > best) {
        choice = move;
        best = score;
      }
    }
    turn.setNote("score " + best);
    return choice;
  }

  /** Returns the best score that the player to move can force within some plies. */
  private static int search(Position position, int depth) {
    if (depth == 0 || position.isOver()) {
      return evaluate(position);
    }
    int best = WORST;
    for (Move move : position.legalMoves()) {
      best = Math.max(best, -search(position.apply(move), depth - 1));
    }
    return best;
  }

  /** Says how good a position is for the player to move. */
  private static int evaluate(Position position) {
    return position.captures(position.player()) - position.captures(position.opponent());
  }

  public static void main(String[] args) {
    run(Agent::new, args);
  }
}
