import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Timer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import palestra.BelkanAgent;
import palestra.Result;
import palestra.Start;
import palestra.Turn;
import palestra.belkan.Action;
import palestra.belkan.Cell;
import palestra.belkan.View;

/** An agent with bad habits, whose notes say what it was told. The starters' tests drive it. */
public class Agent extends BelkanAgent {
  private static final Timer LINGERING = new Timer();

  static {
    System.out.print("noise at load");
    System.out.flush();
  }

  private int calls;

  Agent(Start start) {
    super(start);
    start.sheet().set(new Cell(0, 0), 'T');
  }

  @Override
  public Action act(View view, Turn turn) {
    System.out.println("noise in act");
    if (start.options().containsKey("fail")) {
      explode();
    }
    start.sheet().set(new Cell(1, ++calls), 'S');
    List<Object> facts = new ArrayList<>();
    Collections.addAll(facts, start.options().get("word"), start.seat());
    Collections.addAll(facts, start.ruleset(), start.steps(), start.clock().bank(), turn.number());
    Collections.addAll(facts, turn.timeLeft(), turn.bankLeft(), turn.timeUsed(), turn.rejection());
    Collections.addAll(facts, view.terrain(), view.surface(), view.life(), view.hand());
    Collections.addAll(facts, view.backpack(), view.collision(), view.reset());
    Stream.concat(view.gps().stream(), view.gifts().stream())
        .forEach(cell -> facts.add(cell.row() + "," + cell.column()));
    facts.add(Math.random());
    turn.setNote(facts.stream().map(String::valueOf).collect(Collectors.joining("|")));
    turn.setPlan(List.of(Action.FORWARD, Action.PICKUP, Action.LEFT));
    return Action.THROW;
  }

  private static void explode() {
    throw new IllegalStateException("probe failure");
  }

  @Override
  public String name() {
    return "Probe";
  }

  @Override
  public String version() {
    return "7";
  }

  @Override
  public void end(Result result) {
    System.out.println("ended " + result.ending() + " " + result.metrics().get("map_percent"));
  }

  public static void main(String[] args) {
    run(Agent::new, args);
  }
}
