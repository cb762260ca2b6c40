package palestra;

import java.util.function.Function;
import palestra.knights.Move;
import palestra.knights.Position;

/** An agent for the knight game. */
public abstract class KnightsAgent extends BaseAgent {
  /** Sets the agent up. This is not on the match's clock. */
  protected KnightsAgent(Start start) {
    super(start);
  }

  /** Chooses one of the legal moves. */
  public abstract Move act(Position position, Turn turn);

  /**
   * Plays with a new agent for each match, and then exits. Run directly, and not by a referee, it
   * starts an untimed match and passes the arguments on to {@code palestra play}.
   */
  public static void run(Function<Start, ? extends KnightsAgent> factory, String... args) {
    Runner.run("knights", factory, args);
  }
}
