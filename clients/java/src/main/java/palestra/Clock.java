package palestra;

/**
 * A time control, in seconds. A limit of 0 does not apply.
 *
 * @param move the limit for each turn
 * @param bank the limit for all turns together
 * @param increment added to the bank after each turn
 */
public record Clock(double move, double bank, double increment) {}
