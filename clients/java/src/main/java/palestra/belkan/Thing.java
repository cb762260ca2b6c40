package palestra.belkan;

/** The letters for what stands on a cell, or is carried. */
public final class Thing {
  public static final char NOTHING = '_';
  public static final char PLAYER = 'j';
  public static final char KING = 'r';
  public static final char WOLF = 'l';
  public static final char VILLAGER = 'a';
  public static final char DOOR = 'd';
  public static final char BONE = '0';
  public static final char BIKINI = '1';
  public static final char SHOES = '2';
  public static final char KEY = '3';
  public static final char GIFT = '4';

  private Thing() {}
}
