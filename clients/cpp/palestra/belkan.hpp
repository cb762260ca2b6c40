// What an agent may know of Belkan's worlds: the letters, the cone and the sheet.
//
// The cone's 16 cells are numbered like this, for a player who faces up the page:
//
//     9 10 11 12 13 14 15
//        4  5  6  7  8
//           1  2  3
//              0
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace palestra::belkan {

constexpr int cone_size = 16;
// The number of the cone's cell that the player faces.
constexpr int ahead = 2;

// What a cell is made of.
namespace terrain {
constexpr char earth = 'T', stone = 'S', gps = 'K', doorway = 'D';
constexpr char forest = 'B', water = 'A', wall = 'M', precipice = 'P';
constexpr char unknown = '?';
}  // namespace terrain

// What stands on a cell, or is carried.
namespace thing {
constexpr char nothing = '_', player = 'j', king = 'r', wolf = 'l', villager = 'a', door = 'd';
constexpr char bone = '0', bikini = '1', shoes = '2', key = '3', gift = '4';
}  // namespace thing

// What the player does with a step. One whose conditions are not met does nothing.
enum class Action { Idle, Forward, Left, Right, Pickup, Putdown, Push, Pop, Give, Throw };

// Returns an action's name in the protocol.
inline const char* name(Action action) {
  constexpr std::array names{"idle", "forward", "left", "right", "pickup", "putdown", "push", "pop", "give", "throw"};
  return names.at(static_cast<std::size_t>(action));
}

// A point of the compass.
enum class Heading { North, East, South, West };

// Returns the heading after a quarter turn to the left.
constexpr Heading left_of(Heading heading) { return static_cast<Heading>((static_cast<int>(heading) + 3) % 4); }

// Returns the heading after a quarter turn to the right.
constexpr Heading right_of(Heading heading) { return static_cast<Heading>((static_cast<int>(heading) + 1) % 4); }

// A place on the map. Row 0 is in the north and column 0 in the west.
struct Cell {
  int row = 0;
  int column = 0;

  // Returns the cell that lies some steps away along a heading.
  Cell toward(Heading heading, int steps = 1) const {
    constexpr std::array<Cell, 4> units{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    const Cell unit = units.at(static_cast<std::size_t>(heading));
    return {row + steps * unit.row, column + steps * unit.column};
  }

  // Returns the Manhattan distance to another cell.
  int distance(Cell other) const { return std::abs(row - other.row) + std::abs(column - other.column); }

  // Returns the cells that are seen from here, in the order of a View.
  std::array<Cell, cone_size> cone(Heading heading) const {
    std::array<Cell, cone_size> cells;
    for (int depth = 0, i = 0; depth < 4; depth++) {
      for (int side = -depth; side <= depth; side++)
        cells[i++] = toward(heading, depth).toward(right_of(heading), side);
    }
    return cells;
  }

  friend bool operator==(Cell a, Cell b) { return a.row == b.row && a.column == b.column; }
  friend bool operator!=(Cell a, Cell b) { return !(a == b); }
  friend bool operator<(Cell a, Cell b) { return a.row != b.row ? a.row < b.row : a.column < b.column; }
};

// What the player senses at one step.
struct View {
  std::string terrain;  // the terrain on each cell of the cone
  std::string surface;  // what stands on each cell of the cone
  int life = 0;
  char hand = thing::nothing;
  char backpack = thing::nothing;  // the item at its front
  bool collision = false;          // the last step ran into something
  bool reset = false;              // the player died in the last step, and is elsewhere, facing north
  std::optional<Cell> gps;         // where the player is, only right after walking onto a GPS point
  std::vector<Cell> gifts;         // every gift on the ground, oldest first
};

// Some consecutive cells of one row.
struct Run {
  Cell start;
  std::string letters;
};

// The agent's drawing of the map, which is what the referee scores.
class Sheet {
 public:
  Sheet() = default;
  // Makes a sheet on which every cell is unknown.
  Sheet(int rows, int columns)
      : rows_(rows), columns_(columns), letters_(rows, std::string(columns, terrain::unknown)) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.column >= 0 && cell.column < columns_;
  }

  // Returns what is written on a cell. Off the sheet it is unknown.
  char at(Cell cell) const { return contains(cell) ? letters_[cell.row][cell.column] : terrain::unknown; }

  // Writes on a cell. Off the sheet it does nothing.
  void set(Cell cell, char letter) {
    if (!contains(cell) || at(cell) == letter) return;
    const bool known = std::string_view("TSKDBAMP?").find(letter) != std::string_view::npos;
    letters_[cell.row][cell.column] = known ? letter : '#';  // a wrong cell
    changed_.insert(cell);
  }

  // Copies the terrain of a view that was seen from a cell.
  void draw_cone(Cell cell, Heading heading, const std::string& terrain) {
    const auto cells = cell.cone(heading);
    for (int i = 0; i < cone_size; i++) set(cells[i], terrain.at(i));
  }

  // Returns the runs of letters written since the last call. Only the SDK calls it.
  std::vector<Run> take_changes() {
    std::vector<Run> runs;
    for (const Cell cell : changed_) {
      if (changed_.count(cell.toward(Heading::West)) == 0) runs.push_back({cell, ""});
      runs.back().letters += at(cell);
    }
    changed_.clear();
    return runs;
  }

 private:
  int rows_ = 0;
  int columns_ = 0;
  std::vector<std::string> letters_;
  std::set<Cell> changed_;
};

}  // namespace palestra::belkan
