package palestra;

import java.util.List;

/**
 * What a seat sees on its turn in a custom game.
 *
 * @param view what the game shows to this seat
 * @param legalMoves the moves that it will accept, or none if it does not list them
 */
public record Observation(Json view, List<Json> legalMoves) {}
