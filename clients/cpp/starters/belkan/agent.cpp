// A Belkan agent that wanders, and draws what it sees once it knows where it is.

#include <optional>

#include "palestra/palestra.hpp"

using namespace palestra::belkan;

bool is_safe(char letter) {
  return letter == terrain::earth || letter == terrain::stone || letter == terrain::gps || letter == terrain::doorway;
}

// Keeps track of its place by counting its steps from the last GPS point.
class MyAgent : public palestra::BelkanAgent {
 public:
  using BelkanAgent::BelkanAgent;

  // Takes one step.
  Action act(const View& view, palestra::Turn& /*turn*/) override {
    locate(view);
    if (cell) start.sheet.draw_cone(*cell, heading, view.terrain);
    last_action = choose(view);
    return last_action;
  }

 private:
  // Works out where the last action has left the player.
  void locate(const View& view) {
    if (view.reset) {
      cell.reset();
      heading = Heading::North;
    } else if (last_action == Action::Left) {
      heading = left_of(heading);
    } else if (last_action == Action::Right) {
      heading = right_of(heading);
    } else if (last_action == Action::Forward && cell && !view.collision) {
      cell = cell->toward(heading);
    }
    if (view.gps) cell = view.gps;
  }

  // Walks on while the way is clear, and turns now and then.
  Action choose(const View& view) {
    const bool clear = is_safe(view.terrain[ahead]) && view.surface[ahead] == thing::nothing;
    if (clear && start.random() % 10 != 0) return Action::Forward;
    return start.random() % 2 == 0 ? Action::Left : Action::Right;
  }

  std::optional<Cell> cell;
  Heading heading = Heading::North;
  Action last_action = Action::Idle;
};

int main(int argc, char** argv) { return palestra::run<MyAgent>(argc, argv, "MyAgent"); }
