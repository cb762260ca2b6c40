// An agent that plays a legal move at random.

#include <stdexcept>
#include <string>
#include <vector>

#include "palestra/palestra.hpp"

using palestra::Json;

class MyAgent : public palestra::GameAgent {
 public:
  using GameAgent::GameAgent;

  // Chooses a move, within turn.time_left seconds. The game shows you observation.view.
  Json act(const palestra::Observation& observation, palestra::Turn& turn) override {
    const std::vector<Json>& moves = observation.legal_moves;
    if (moves.empty()) throw std::logic_error("no moves are listed: work one out from " + observation.view.dump());
    turn.note = "one of " + std::to_string(moves.size()) + " moves";
    return moves[start.random() % moves.size()];
  }
};

int main(int argc, char** argv) { return palestra::run<MyAgent>(argc, argv, "MyAgent"); }
