package palestra.belkan;

import java.util.List;
import java.util.Optional;

/**
 * What the player senses at one step. For one who faces up the page, the cone is numbered like so.
 *
 * <pre>
 * 9 10 11 12 13 14 15
 *    4  5  6  7  8
 *       1  2  3
 *          0
 * </pre>
 *
 * @param terrain the {@link Terrain} on each cell of the cone
 * @param surface the {@link Thing} on each cell of the cone
 * @param life the player dies when this reaches 0
 * @param hand the item in hand
 * @param backpack the item at the front of the backpack
 * @param collision the last step ran into something
 * @param reset the player died in the last step, and is elsewhere, facing north
 * @param gps where the player is, only right after walking onto a GPS point
 * @param gifts every gift on the ground, oldest first
 */
public record View(
    String terrain,
    String surface,
    int life,
    char hand,
    char backpack,
    boolean collision,
    boolean reset,
    Optional<Cell> gps,
    List<Cell> gifts) {
  /** The number of the cone's cell that the player faces. */
  public static final int AHEAD = 2;
}
