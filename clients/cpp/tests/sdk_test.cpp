// The SDK's JSON, and its rules against games and traces from the courses' own
// programs. The argument is the corpus's folder.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "palestra/belkan.hpp"
#include "palestra/detail/json.hpp"
#include "palestra/knights.hpp"

namespace {

using namespace palestra::belkan;
using namespace palestra::detail;
using namespace palestra::knights;

void check(bool condition, int line = __builtin_LINE()) {
  if (condition) return;
  std::cerr << __FILE__ << ':' << line << ": check failed\n";
  std::exit(1);
}

template <typename Error, typename Function>
bool throws(Function function) {
  try {
    function();
  } catch (const Error&) {
    return true;
  }
  return false;
}

int perft(const Position& position, int depth) {
  int count = 0;
  for (const Move move : position.legal_moves()) count += depth == 1 ? 1 : perft(position.apply(move), depth - 1);
  return count;
}

void test_games_of_the_course(const std::string& corpus) {
  std::ifstream file(corpus + "/knights/games.jsonl");
  check(file.is_open());
  for (std::string line; std::getline(file, line);) {
    const Json game = Json::parse(line);
    Position position;
    for (const Json& move : game["moves"].items) {
      check(static_cast<int>(position.legal_moves().size()) == game["legal_counts"].items.at(position.ply()).integer());
      position = position.apply({move.items[0].integer(), move.items[1].integer()});
    }
    check(position.is_over() && position.legal_moves().empty());
    check(position.captures(1) == game["captures"].items[0].integer());
    check(position.captures(2) == game["captures"].items[1].integer());
    check(position.leader() == game["winner"].integer());
  }
}

void test_perft(const std::string& corpus) {
  std::ifstream file(corpus + "/knights/perft.json");
  const Json all = Json::parse(std::string(std::istreambuf_iterator<char>(file), {}));
  std::vector<Json> cases = all["positions"].items;
  cases.push_back(all["start"]);
  for (const Json& one : cases) {
    std::array<int, 64> board{};
    for (int i = 0; i < 64; i++) board[i] = one["state"]["ids"].items.at(i / 8).items.at(i % 8).integer();
    check(perft(Position(board, one["ply"].integer()), 3) == one["counts"].items[2].integer());
  }
}

void test_illegal_moves_are_refused() {
  for (const Move move : std::vector<Move>{{100, 0}, {0, 0}, {216, 3}, {200, 0}, {208, 2}, {200, 8}, {200, -1}}) {
    check(throws<std::invalid_argument>([move] { return Position().apply(move); }));
  }
}

void test_cones_of_the_course_draw_the_map(const std::string& corpus) {
  std::ifstream map(corpus + "/belkan/maps/grove24.map");
  const std::vector<std::string> words(std::istream_iterator<std::string>(map), {});
  std::FILE* trace = popen(("gzip -dc '" + corpus + "/belkan/traces/grove24-seed1-missions.trace.gz'").c_str(), "r");
  Sheet sheet(24, 24);
  std::size_t drawn = 0;
  for (std::array<char, 1000> line{}; std::fgets(line.data(), line.size(), trace) != nullptr;) {
    std::istringstream text(line.data());
    const std::vector<std::string> step(std::istream_iterator<std::string>(text), {});
    if (step.at(0) != "step") continue;
    const auto heading = static_cast<Heading>(std::string("NESW").find(step[15]));
    sheet.draw_cone({std::stoi(step[13]), std::stoi(step[14])}, heading, step[9]);
    for (const Run& run : sheet.take_changes()) {
      check(run.letters == words.at(2 + run.start.row).substr(run.start.column, run.letters.size()));
      drawn += run.letters.size();
    }
  }
  check(pclose(trace) == 0 && drawn > 300);
  check(left_of(Heading::North) == Heading::West && Cell{5, 5}.distance({7, 2}) == 5);
}

void test_changes_are_runs_within_rows() {
  Sheet sheet(3, 3);
  sheet.set({1, 0}, '\xf1');
  sheet.set({0, 2}, 'S');
  for (const Cell cell : {Cell{0, 1}, Cell{-1, 0}, Cell{0, 3}}) sheet.set(cell, 'T');
  const std::vector<Run> runs = sheet.take_changes();
  check(runs.size() == 2 && runs[0].start == Cell{0, 1} && runs[0].letters == "TS" && runs[1].letters == "#");
  sheet.set({0, 1}, 'T');
  check(sheet.take_changes().empty());
}

void test_json() {
  const std::string source = R"( {"a": [1, -2.5e-1, true, null, {}], "b": "\"\\\n\u00f1\u20ac\ud83d\ude00"})";
  const Json json = Json::parse(source);
  check(json["a"].items.size() == 5 && json["a"].items[1].number == -0.25 && !json["a"].items[3].present);
  check(json["b"].text == "\"\\\nñ€😀" && !json["c"]["d"].present);

  std::vector<std::string> bad{"[1,]", "{1:2}", "1 2", "1-", R"("\x")", R"("\u12")", std::string(100000, '[')};
  for (std::size_t length = 0; length < source.size(); length++) bad.push_back(source.substr(0, length));
  for (const std::string& text : bad) check(throws<ProtocolError>([&text] { Json::parse(text); }));

  check(quote("\"\\\nñ€😀") == R"("\"\\ ñ€😀")");
  check(quote("a\xf1o \xed\xa0\x80 \xe0\x80\x80 \xe2\x82") == R"("a?o ??? ??? ??")");
}

}  // namespace

int main(int argc, char** argv) {
  check(argc == 2);
  test_games_of_the_course(argv[1]);
  test_perft(argv[1]);
  test_illegal_moves_are_refused();
  test_cones_of_the_course_draw_the_map(argv[1]);
  test_changes_are_runs_within_rows();
  test_json();
  std::cout << "ok\n";
}
