package palestra.belkan;

/** A point of the compass. */
public enum Heading {
  NORTH,
  EAST,
  SOUTH,
  WEST;

  /** Returns the heading after a quarter turn to the left. */
  public Heading left() {
    return values()[(ordinal() + 3) % 4];
  }

  /** Returns the heading after a quarter turn to the right. */
  public Heading right() {
    return values()[(ordinal() + 1) % 4];
  }
}
