package palestra;

import java.util.Map;
import java.util.Random;
import palestra.belkan.Sheet;

/**
 * All that an agent is told before its first turn.
 *
 * @param matchId names the match in logs
 * @param seat from 1; in knights, the player
 * @param clock this seat's time control
 * @param options the settings in the agent's spec
 * @param seed the random seed
 * @param random this match's own random number generator
 * @param ruleset in Belkan, "missions" or "mapping"
 * @param steps in Belkan, the length of the match
 * @param sheet in Belkan, where the agent draws its map; changes go out with each action
 * @param game the game's name
 * @param seats how many seats the match has
 * @param settings in a custom game, its settings for this match
 */
public record Start(
    String matchId,
    int seat,
    Clock clock,
    Map<String, String> options,
    int seed,
    Random random,
    String ruleset,
    int steps,
    Sheet sheet,
    String game,
    int seats,
    Json settings) {
  /** Makes a start with no game's name, number of seats or settings. */
  public Start(
      String matchId,
      int seat,
      Clock clock,
      Map<String, String> options,
      int seed,
      Random random,
      String ruleset,
      int steps,
      Sheet sheet) {
    this(matchId, seat, clock, options, seed, random, ruleset, steps, sheet, "", 0, new Json(null));
  }
}
