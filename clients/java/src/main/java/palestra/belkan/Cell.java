package palestra.belkan;

import java.util.ArrayList;
import java.util.List;

/** A place on the map. Row 0 is in the north and column 0 in the west. */
public record Cell(int row, int column) {
  /** Returns the next cell along a heading. */
  public Cell toward(Heading heading) {
    return toward(heading, 1);
  }

  /** Returns the cell that lies some steps away along a heading. */
  public Cell toward(Heading heading, int steps) {
    return switch (heading) {
      case NORTH -> new Cell(row - steps, column);
      case EAST -> new Cell(row, column + steps);
      case SOUTH -> new Cell(row + steps, column);
      case WEST -> new Cell(row, column - steps);
    };
  }

  /** Returns the Manhattan distance to another cell. */
  public int distance(Cell other) {
    return Math.abs(row - other.row) + Math.abs(column - other.column);
  }

  /** Returns the 16 cells that are seen from here, in the order of a View. */
  public List<Cell> cone(Heading heading) {
    List<Cell> cells = new ArrayList<>();
    for (int depth = 0; depth < 4; depth++) {
      for (int side = -depth; side <= depth; side++) {
        cells.add(toward(heading, depth).toward(heading.right(), side));
      }
    }
    return cells;
  }
}
