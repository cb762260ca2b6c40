package palestra;

import java.util.List;
import palestra.belkan.Action;

/** One request for an action. Times are in seconds. */
public final class Turn {
  private final int number;
  private final double timeLeft;
  private final double bankLeft;
  private final double timeUsed;
  private final String rejection;
  private String note = "";
  private List<Action> plan = List.of();

  /** Makes a turn, as an agent's own tests may need to. */
  public Turn(int number, double timeLeft, double bankLeft, double timeUsed, String rejection) {
    this.number = number;
    this.timeLeft = timeLeft;
    this.bankLeft = bankLeft;
    this.timeUsed = timeUsed;
    this.rejection = rejection;
  }

  /** Returns the turn's number, from 1. */
  public int number() {
    return number;
  }

  /** Returns the time until this turn is lost: the move limit or the bank, whichever is less. */
  public double timeLeft() {
    return timeLeft;
  }

  public double bankLeft() {
    return bankLeft;
  }

  public double timeUsed() {
    return timeUsed;
  }

  /** Returns why the last answer to this turn was refused, or "". */
  public String rejection() {
    return rejection;
  }

  public String note() {
    return note;
  }

  /** Shows a short remark in replays. */
  public void setNote(String note) {
    this.note = String.valueOf(note);
  }

  public List<Action> plan() {
    return plan;
  }

  /** In Belkan, shows in replays what the agent means to do next. */
  public void setPlan(List<Action> plan) {
    this.plan = List.copyOf(plan);
  }
}
