package palestra;

import java.util.function.Function;

/** An agent for a custom game: any game whose views and moves are JSON. */
public abstract class GameAgent extends BaseAgent {
  /** Sets the agent up. This is not on the match's clock. */
  protected GameAgent(Start start) {
    super(start);
  }

  /**
   * Chooses a move: one of the legal moves, or any other value that {@link Json} can write.
   */
  public abstract Object act(Observation observation, Turn turn);

  /**
   * Plays with a new agent for each match, and then exits. Run directly, and not by a referee, it
   * starts an untimed match and passes the arguments on to {@code palestra play}. The first must be
   * the game's folder or name.
   */
  public static void run(Function<Start, ? extends GameAgent> factory, String... args) {
    Runner.run(Session.ANY_GAME, factory, args);
  }
}
