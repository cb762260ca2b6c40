import java.util.Set;
import palestra.BelkanAgent;
import palestra.Start;
import palestra.Turn;
import palestra.belkan.Action;
import palestra.belkan.Cell;
import palestra.belkan.Heading;
import palestra.belkan.Terrain;
import palestra.belkan.Thing;
import palestra.belkan.View;

/** A Belkan agent that wanders, and draws what it sees once it knows where it is. */
public class Agent extends BelkanAgent {
  private static final Set<Character> SAFE =
      Set.of(Terrain.EARTH, Terrain.STONE, Terrain.GPS, Terrain.DOORWAY);

  private Cell cell; // counted in steps from the last GPS point, or null
  private Heading heading = Heading.NORTH;
  private Action lastAction = Action.IDLE;

  Agent(Start start) {
    super(start);
  }

  /** Takes one step. */
  @Override
  public Action act(View view, Turn turn) {
    locate(view);
    if (cell != null) {
      start.sheet().drawCone(cell, heading, view.terrain());
    }
    lastAction = choose(view);
    return lastAction;
  }

  /** Works out where the last action has left the player. */
  private void locate(View view) {
    if (view.reset()) {
      cell = null;
      heading = Heading.NORTH;
    } else if (lastAction == Action.LEFT) {
      heading = heading.left();
    } else if (lastAction == Action.RIGHT) {
      heading = heading.right();
    } else if (lastAction == Action.FORWARD && cell != null && !view.collision()) {
      cell = cell.toward(heading);
    }
    cell = view.gps().orElse(cell);
  }

  /** Walks on while the way is clear, and turns now and then. */
  private Action choose(View view) {
    boolean clear =
        SAFE.contains(view.terrain().charAt(View.AHEAD))
            && view.surface().charAt(View.AHEAD) == Thing.NOTHING;
    if (clear && start.random().nextDouble() < 0.9) {
      return Action.FORWARD;
    }
    return start.random().nextBoolean() ? Action.LEFT : Action.RIGHT;
  }

  public static void main(String[] args) {
    run(Agent::new, args);
  }
}
