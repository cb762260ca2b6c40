package palestra.belkan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The agent's drawing of the map, which is what the referee scores. */
public final class Sheet {
  /** Some consecutive cells of one row. */
  public record Run(Cell start, String letters) {}

  private static final String LETTERS = "TSKDBAMP?";

  private final int rows;
  private final int columns;
  private final char[] letters;
  private final BitSet changed = new BitSet();

  /** Makes a sheet on which every cell is unknown. */
  public Sheet(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    letters = new char[rows * columns];
    Arrays.fill(letters, Terrain.UNKNOWN);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  public boolean contains(Cell cell) {
    return cell.row() >= 0 && cell.row() < rows && cell.column() >= 0 && cell.column() < columns;
  }

  /** Returns what is written on a cell. Off the sheet it is unknown. */
  public char get(Cell cell) {
    return contains(cell) ? letters[cell.row() * columns + cell.column()] : Terrain.UNKNOWN;
  }

  /** Writes on a cell. Off the sheet it does nothing. */
  public void set(Cell cell, char letter) {
    if (contains(cell) && get(cell) != letter) {
      int index = cell.row() * columns + cell.column();
      letters[index] = LETTERS.indexOf(letter) >= 0 ? letter : '#'; // a wrong cell
      changed.set(index);
    }
  }

  /** Copies the terrain of a view that was seen from a cell. */
  public void drawCone(Cell cell, Heading heading, String terrain) {
    List<Cell> cone = cell.cone(heading);
    for (int i = 0; i < cone.size(); i++) {
      set(cone.get(i), terrain.charAt(i));
    }
  }

  /** Returns the runs of letters written since the last call. Only the SDK calls it. */
  public List<Run> takeChanges() {
    List<Run> runs = new ArrayList<>();
    int first = changed.nextSetBit(0);
    while (first >= 0) {
      int row = first / columns;
      int end = Math.min(changed.nextClearBit(first), (row + 1) * columns);
      runs.add(new Run(new Cell(row, first % columns), new String(letters, first, end - first)));
      first = changed.nextSetBit(end);
    }
    changed.clear();
    return runs;
  }
}
