package palestra.knights;

/**
 * One knight's jump.
 *
 * @param knight 100 to 115 for player 1, and 200 to 215 for player 2
 * @param movement 0 to 7, for (dx, dy) = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1),
 *     (-2, 1), (-1, 2)
 */
public record Move(int knight, int movement) {}
