import java.util.List;
import palestra.GameAgent;
import palestra.Json;
import palestra.Observation;
import palestra.Start;
import palestra.Turn;

/** An agent that plays a legal move at random. */
public class Agent extends GameAgent {
  Agent(Start start) {
    super(start);
  }

  /** Chooses a move, within turn.timeLeft() seconds. The game shows you observation.view(). */
  @Override
  public Object act(Observation observation, Turn turn) {
    List<Json> moves = observation.legalMoves();
    if (moves.isEmpty()) {
      throw new UnsupportedOperationException(
          "no moves are listed: work one out from " + observation.view());
    }
    turn.setNote("one of " + moves.size() + " moves");
    return moves.get(start.random().nextInt(moves.size()));
  }

  public static void main(String[] args) {
    run(Agent::new, args);
  }
}
