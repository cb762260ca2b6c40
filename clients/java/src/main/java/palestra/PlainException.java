package palestra;

/** A problem that is not a bug in the agent, so its message is shown with no stack. */
final class PlainException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PlainException(String message) {
    super(message);
  }
}
