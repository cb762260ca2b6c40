package palestra;

import java.util.function.Function;
import palestra.belkan.Action;
import palestra.belkan.View;

/** An agent for Belkan's worlds. */
public abstract class BelkanAgent extends BaseAgent {
  /** Sets the agent up. This is not on the match's clock. */
  protected BelkanAgent(Start start) {
    super(start);
  }

  /** Chooses what to do with one step. */
  public abstract Action act(View view, Turn turn);

  /**
   * Plays with a new agent for each match, and then exits. Run directly, and not by a referee, it
   * starts an untimed match and passes the arguments on to {@code palestra play}.
   */
  public static void run(Function<Start, ? extends BelkanAgent> factory, String... args) {
    Runner.run("belkan", factory, args);
  }
}
