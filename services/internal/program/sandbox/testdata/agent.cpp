// Plays the first legal move. It builds in a fraction of the starter's time.
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main() {
  static char line[1 << 16];
  while (std::fgets(line, sizeof line, stdin)) {
    const char* turn = std::strstr(line, "\"turn\":");
    const char* moves = std::strstr(line, "\"legal_moves\":");
    if (std::strstr(line, "\"start\":")) {
      std::puts("{\"ready\":{}}");
    } else if (turn && moves) {
      const char* move = std::strchr(moves, '{');
      const int length = static_cast<int>(std::strcspn(move, "}")) + 1;
      std::printf("{\"action\":{\"turn\":%d,\"knights\":%.*s}}\n", std::atoi(std::strchr(turn, ':') + 1), length, move);
    }
    std::fflush(stdout);
  }
}
