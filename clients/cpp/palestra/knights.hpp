// The rules of the knight game, for an agent to search with.
//
// A square is 8 * y + x, with row 0 at the top. Player 1 has knights 100 to 115,
// and player 2, who moves first, has 200 to 215.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace palestra::knights {

constexpr int per_side = 16;
constexpr int ply_limit = 200;

// The (dx, dy) of each movement.
constexpr std::array<std::pair<int, int>, 8> jumps{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

// Returns where a movement leads from a square, or -1 if that is off the board.
constexpr int jump(int square, int movement) {
  const int x = square % 8 + jumps[movement].first;
  const int y = square / 8 + jumps[movement].second;
  return x >= 0 && x < 8 && y >= 0 && y < 8 ? 8 * y + x : -1;
}

// One knight's jump. The movement is an index into jumps.
struct Move {
  int knight = 0;
  int movement = 0;

  friend bool operator==(Move a, Move b) { return a.knight == b.knight && a.movement == b.movement; }
  friend bool operator!=(Move a, Move b) { return !(a == b); }
};

// The state of a game. It is a small value, and apply returns a new one.
class Position {
 public:
  // Makes the position in which a game begins.
  Position() {
    for (int i = 0; i < per_side; i++) {
      put(100 + i, i);
      put(200 + i, 48 + i);
    }
  }

  // Makes the position with the given knight, or 0, on each square.
  Position(const std::array<int, 64>& board, int ply, std::optional<Move> last_move = {})
      : ply_(ply), last_move_(last_move) {
    for (int square = 0; square < 64; square++) {
      if (board[square] != 0) put(board[square], square);
    }
  }

  // The knight on a square, or 0.
  int at(int square) const { return board_.at(square); }
  // The number of moves that the two players have made.
  int ply() const { return ply_; }
  // The move that led here.
  std::optional<Move> last_move() const { return last_move_; }
  // The player to move: 1 or 2.
  int player() const { return 2 - ply_ % 2; }
  // The player who is not to move.
  int opponent() const { return 3 - player(); }
  // How many knights a player has captured.
  int captures(int player) const { return per_side - counts_.at(2 - player); }
  // Whether a side is wiped out or the ply limit is reached.
  bool is_over() const { return ply_ >= ply_limit || counts_[0] == 0 || counts_[1] == 0; }

  // The player with more captures, or 0. Once the game is over, the winner.
  int leader() const {
    if (counts_[0] == counts_[1]) return 0;
    return counts_[0] > counts_[1] ? 1 : 2;
  }

  // Returns a knight's square, or -1 if it is not on the board.
  int find(int knight) const {
    if (!is_knight(knight)) return -1;
    const int square = squares_[knight / 100 - 1][knight % 100];
    return board_[square] == knight ? square : -1;
  }

  // Returns the moves by knight and then by movement; none once the game is over.
  std::vector<Move> legal_moves() const {
    std::vector<Move> moves;
    if (is_over()) return moves;
    moves.reserve(per_side * jumps.size());
    for (int knight = 100 * player(); knight < 100 * player() + per_side; knight++) {
      const int source = find(knight);
      for (int movement = 0; source >= 0 && movement < 8; movement++) {
        if (is_open(jump(source, movement))) moves.push_back({knight, movement});
      }
    }
    return moves;
  }

  // Returns where a move starts and ends. An illegal one throws std::invalid_argument.
  std::pair<int, int> squares(Move move) const {
    const int source = move.knight / 100 == player() ? find(move.knight) : -1;
    const int target = source >= 0 && move.movement >= 0 && move.movement < 8 ? jump(source, move.movement) : -1;
    if (!is_open(target) || is_over()) {
      throw std::invalid_argument("movement " + std::to_string(move.movement) + " of knight " +
                                  std::to_string(move.knight) + " is not legal on ply " + std::to_string(ply_));
    }
    return {source, target};
  }

  // Returns the position after a move. An illegal one throws std::invalid_argument.
  [[nodiscard]] Position apply(Move move) const {
    const auto [source, target] = squares(move);
    Position after = *this;
    after.remove(source);
    after.remove(target);
    after.put(move.knight, target);
    after.ply_++;
    after.last_move_ = move;
    return after;
  }

 private:
  static bool is_knight(int id) { return id >= 100 && id < 300 && id % 100 < per_side; }

  bool is_open(int square) const { return square >= 0 && board_[square] / 100 != player(); }

  void put(int knight, int square) {
    if (!is_knight(knight)) throw std::invalid_argument(std::to_string(knight) + " is no knight");
    board_[square] = static_cast<std::uint8_t>(knight);
    squares_[knight / 100 - 1][knight % 100] = static_cast<std::uint8_t>(square);
    counts_[knight / 100 - 1]++;
  }

  void remove(int square) {
    if (board_[square] != 0) counts_[board_[square] / 100 - 1]--;
    board_[square] = 0;
  }

  std::array<std::uint8_t, 64> board_{};
  std::array<std::array<std::uint8_t, per_side>, 2> squares_{};  // stale for a captured knight; see find
  std::array<int, 2> counts_{};
  int ply_ = 0;
  std::optional<Move> last_move_;
};

}  // namespace palestra::knights
