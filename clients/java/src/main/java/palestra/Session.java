package palestra;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import palestra.belkan.Action;
import palestra.belkan.Cell;
import palestra.belkan.Sheet;
import palestra.belkan.View;
import palestra.knights.Move;
import palestra.knights.Position;

/** Turns the referee's messages into calls of an agent, and its answers into messages. */
final class Session {
  /** Stands for every custom game. */
  static final String ANY_GAME = "*";

  private static final int MAX_NOTE = 200;
  private static final int MAX_PLAN = 2000;
  private static final Map<Action, String> PLAN_LETTERS =
      Map.of(Action.FORWARD, "f", Action.LEFT, "l", Action.RIGHT, "r");

  private final String game;
  private final Function<Start, ? extends BaseAgent> factory;
  private BaseAgent agent;
  private Json observation;
  private Json action;
  // Changes to the sheet stay here until a new turn shows that the referee took them.
  private final List<Object> drawn = new ArrayList<>();

  Session(String game, Function<Start, ? extends BaseAgent> factory) {
    this.game = game;
    this.factory = factory;
  }

  /** Returns the answer to a message, if it needs one. */
  Optional<Json> answer(Json message) {
    if (message.get("start").isPresent()) {
      return Optional.of(begin(message.get("start")));
    } else if (agent == null) {
      throw new PlainException("the first message must be start");
    } else if (message.get("observation").isPresent()) {
      return Optional.of(observe(message.get("observation")));
    } else if (message.get("rejection").isPresent()) {
      return Optional.of(act(message.get("rejection")));
    } else if (message.get("end").isPresent()) {
      agent.end(readResult(message.get("end")));
    }
    return Optional.empty();
  }

  private Json begin(Json message) {
    String asked = message.get("game").text();
    boolean playsAny = game.equals(ANY_GAME);
    if (playsAny ? !message.get("custom").isPresent() : !asked.equals(game)) {
      String played = playsAny ? "custom games" : game;
      throw new PlainException("this agent plays " + played + ", not " + asked);
    }
    Start start = readStart(message);
    boolean known = agent != null && agent.start.matchId().equals(start.matchId());
    if (!(known && message.get("resumed").isTrue())) {
      seedMathRandom(start.seed());
      agent = factory.apply(start);
      observation = new Json(null);
    }
    return new Json(Map.of("ready", Map.of("name", agent.name(), "version", agent.version())));
  }

  private Json observe(Json message) {
    // A turn is repeated after a reconnection, but the agent has taken that step already.
    if (message.get("turn").equals(observation.get("turn"))) {
      return action;
    }
    observation = message;
    drawn.clear();
    return act(message);
  }

  /** Asks the agent, for an observation or a rejection. */
  private Json act(Json request) {
    Turn turn =
        new Turn(
            observation.get("turn").integer(),
            request.get("time_left_seconds").number(),
            observation.get("bank_left_seconds").number(),
            observation.get("time_used_seconds").number(),
            request.get("reason").text());
    Object move = choose(turn);
    String key = game.equals(ANY_GAME) ? "custom" : game;
    String note = cut(turn.note(), MAX_NOTE);
    action = new Json(Map.of("action", Map.of("turn", turn.number(), "note", note, key, move)));
    return action;
  }

  /** Asks the agent, and returns its move as the protocol has it. */
  private Object choose(Turn turn) {
    if (agent instanceof GameAgent player) {
      Json custom = observation.get("custom");
      List<Json> legalMoves = new ArrayList<>(custom.get("legal_moves").items());
      Object move = player.act(new Observation(custom.get("view"), legalMoves), turn);
      return Map.of("move", new Json(move));
    } else if (agent instanceof KnightsAgent player) {
      return writeMove(player.act(readPosition(observation.get("knights")), turn));
    }
    return writeStep(((BelkanAgent) agent).act(readView(observation.get("belkan")), turn), turn);
  }

  private static Object writeMove(Move move) {
    Objects.requireNonNull(move, "act must return one of position.legalMoves(), not null");
    return Map.of("knight_id", move.knight(), "movement", move.movement());
  }

  private Object writeStep(Action step, Turn turn) {
    Objects.requireNonNull(step, "act must return an Action, not null");
    for (Sheet.Run run : agent.start.sheet().takeChanges()) {
      Cell cell = run.start();
      drawn.add(Map.of("row", cell.row(), "column", cell.column(), "letters", run.letters()));
    }
    StringBuilder plan = new StringBuilder();
    turn.plan().forEach(planned -> plan.append(PLAN_LETTERS.getOrDefault(planned, "")));
    String name = step.name().toLowerCase(Locale.ROOT);
    return Map.of("action", name, "sheet", drawn, "plan", cut(plan.toString(), MAX_PLAN));
  }

  private static String cut(String text, int limit) {
    return text.substring(0, Math.min(text.length(), limit));
  }

  /** Seeds Math.random, if Java was started with --add-opens java.base/java.lang=ALL-UNNAMED. */
  private static void seedMathRandom(int seed) {
    try {
      Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
      Field field = holder.getDeclaredField("randomNumberGenerator");
      field.setAccessible(true);
      ((Random) field.get(null)).setSeed(seed);
    } catch (ReflectiveOperationException | InaccessibleObjectException expected) {
      // Then only start.random() is seeded.
    }
  }

  private static Start readStart(Json start) {
    Json clock = start.get("clock");
    Json rules = start.get("belkan");
    return new Start(
        start.get("match_id").text(),
        start.get("seat").integer(),
        new Clock(
            clock.get("move_seconds").number(),
            clock.get("bank_seconds").number(),
            clock.get("increment_seconds").number()),
        start.get("options").members(Json::text),
        start.get("seed").integer(),
        new Random(start.get("seed").integer()),
        rules.get("ruleset").text(),
        rules.get("steps").integer(),
        new Sheet(rules.get("sheet_rows").integer(), rules.get("sheet_columns").integer()),
        start.get("game").text(),
        start.get("seats").integer(),
        start.get("custom").get("settings"));
  }

  private static Position readPosition(Json view) {
    Json last = view.get("last_move");
    Move lastMove = new Move(last.get("knight_id").integer(), last.get("movement").integer());
    int[] board = view.get("board").items().stream().mapToInt(Json::integer).toArray();
    return Position.of(board, view.get("ply").integer(), last.isPresent() ? lastMove : null);
  }

  private static View readView(Json view) {
    return new View(
        view.get("terrain").text(),
        view.get("surface").text(),
        view.get("life").integer(),
        view.get("hand").text().charAt(0),
        view.get("backpack").text().charAt(0),
        view.get("collision").isTrue(),
        view.get("reset").isTrue(),
        Optional.of(view.get("gps")).filter(Json::isPresent).map(Session::readCell),
        view.get("gifts").items().stream().map(Session::readCell).toList());
  }

  private static Cell readCell(Json cell) {
    return new Cell(cell.get("row").integer(), cell.get("column").integer());
  }

  private static Result readResult(Json end) {
    return new Result(
        end.get("ending").text(),
        end.get("outcome").text(),
        end.get("status").text(),
        end.get("cause").text(),
        end.get("metrics").members(Json::number));
  }
}
