package palestra.belkan;

/** The letters for what a cell is made of. */
public final class Terrain {
  public static final char EARTH = 'T';
  public static final char STONE = 'S';
  public static final char GPS = 'K';
  public static final char DOORWAY = 'D';
  public static final char FOREST = 'B';
  public static final char WATER = 'A';
  public static final char WALL = 'M';
  public static final char PRECIPICE = 'P';
  public static final char UNKNOWN = '?';

  private Terrain() {}
}
