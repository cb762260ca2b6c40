package palestra.belkan;

/** What the player does with a step. One whose conditions are not met does nothing. */
public enum Action {
  IDLE,
  FORWARD,
  LEFT,
  RIGHT,
  PICKUP,
  PUTDOWN,
  PUSH,
  POP,
  GIVE,
  THROW
}
