package palestra;

/** What the agents of every game share. One is made for each match. */
public abstract class BaseAgent {
  static {
    // This runs before any code of a subclass, which may print.
    Runner.takeStreams();
  }

  /** What the agent was told before its first turn. */
  protected final Start start;

  BaseAgent(Start start) {
    this.start = start;
  }

  /** Returns the agent's name, for the record. */
  public String name() {
    return getClass().getSimpleName();
  }

  /** Returns the agent's version, for the record. */
  public String version() {
    return "";
  }

  /** Hears how the match ended. */
  public void end(Result result) {}
}
