// A knight-game agent that looks two plies ahead.

#include <algorithm>
#include <string>
#include <vector>

#include "palestra/palestra.hpp"

using palestra::knights::Move;
using palestra::knights::Position;

constexpr int depth_limit = 2;
constexpr int worst = -1000;

// Says how good a position is for the player to move.
int evaluate(const Position& position) {
  return position.captures(position.player()) - position.captures(position.opponent());
}

// Returns the best score that the player to move can force within some plies.
int search(const Position& position, int depth) {
  if (depth == 0 || position.is_over()) return evaluate(position);
  int best = worst;
  for (const Move move : position.legal_moves()) best = std::max(best, -search(position.apply(move), depth - 1));
  return best;
}

class MyAgent : public palestra::KnightsAgent {
 public:
  using KnightsAgent::KnightsAgent;

  // Chooses a move, within turn.time_left seconds.
  Move act(const Position& position, palestra::Turn& turn) override {
    std::vector<Move> moves = position.legal_moves();
    std::shuffle(moves.begin(), moves.end(), start.random);  // so that ties fall at random
    Move choice;
    int best = worst;
    for (const Move move : moves) {
      const int score = -search(position.apply(move), depth_limit - 1);
      if (score > best) {
        choice = move;
        best = score;
      }
    }
    turn.note = "score " + std::to_string(best);
    return choice;
  }
};

int main(int argc, char** argv) { return palestra::run<MyAgent>(argc, argv, "MyAgent"); }
