// The main program of a course submission. It speaks JSON lines for the submission's two
// agents, and calls them in the order in which the course's engine does.
#include <ctime>
#include <optional>
#include <string>

#include "bridge.hpp"
#include "drawings.hpp"
#include "motorlib/util.h"
#include "palestra/detail/crash.hpp"
#include "palestra/detail/json.hpp"
#include "palestra/detail/streams.hpp"
//
#include "library.inc"

namespace course {

using palestra::detail::Json;

constexpr double thinking_seconds = 300;

// Takes the protocol's streams aside before any of the submission's code runs, even its
// static constructors. What it prints goes to its log, and it reads nothing.
struct Referee {
  Referee() : streams(palestra::detail::referee_streams()) {
#ifndef _WIN32
    static char line[BUFSIZ];
    std::setvbuf(stdout, line, _IOLBF, sizeof line);  // so that a crash loses no whole line
#endif
    palestra::detail::report_crashes();
  }
  palestra::detail::Streams streams;
};
const Referee referee __attribute__((init_priority(101)));

struct Cell {
  explicit Cell(const Json& json)
      : row(json.present ? json["row"].integer() : -1), column(json.present ? json["column"].integer() : -1) {}
  int row, column;
};

std::vector<unsigned char> bytes(const std::string& text, char zero) {
  std::vector<unsigned char> row;
  for (const char c : text) row.push_back(c - zero);
  return row;
}

bool has_ahead(const Json& agent, const Json& other) {
  constexpr int rows[] = {-1, -1, 0, 1, 1, 1, 0, -1}, columns[] = {0, 1, 1, 1, 0, -1, -1, -1};
  const int heading = agent["heading"].integer();
  return Cell(other).row - Cell(agent).row == rows[heading] &&
         Cell(other).column - Cell(agent).column == columns[heading];
}

// Writes a cell of one of an agent's grids, which the agent may have resized.
unsigned char& cell_of(PalestraGrid& grid, Cell cell) {
  static unsigned char nowhere;
  const auto row = static_cast<std::size_t>(cell.row), column = static_cast<std::size_t>(cell.column);
  return row < grid.size() && column < grid[row].size() ? grid[row][column] : nowhere;
}

const char* action_name(int action) {
  constexpr const char* names[] = {"WALK", "JUMP",    "TURN_SR", "COME",  "IDLE",
                                   "PUSH", "INSTALL", "DIG",     "RAISE", "TURN_SL"};
  return action >= WALK && action <= TURN_SL ? names[action] : "PUSH";  // any other value acts as PUSH does
}

struct Agent {
  const char* role;
  Comportamiento* behaviour;
  Drawings drawings;
  double seconds = 0;
};

class Match {
 public:
  explicit Match(const Json& briefing) : briefing_(briefing), level_(briefing["level"].integer()) {
    PalestraMap map{static_cast<unsigned int>(briefing["size"].integer()), {}, {}};
    for (const Json& row : briefing["terrain"].items) map.palestra_letters.push_back(bytes(row.text, 0));
    for (const Json& row : briefing["heights"].items) map.palestra_heights.push_back(bytes(row.text, '0'));
    srand(briefing["seed"].integer());
    for (int i = 0; i < briefing["drawn"].integer(); i++) rand();
    agents_.push_back({"engineer", palestra_new_engineer(map), Drawings(map)});
    agents_.push_back({"technician", palestra_new_technician(map), Drawings(map)});
  }

  // Returns the move for a view, as JSON.
  std::string answer(const Json& view) {
    write_maps(view);
    std::string actions[2], extras[2];
    for (int i = 0; i < 2; i++) actions[i] = think(agents_[i], view);
    for (int i = 0; i < 2; i++) {
      Agent& agent = agents_[i];
      extras[i] = agent.drawings.changes(*agent.behaviour, level_ == 4 && i == 0);
      // The time is reported only once it decides the match, so that equal matches have equal records.
      if (agent.seconds > thinking_seconds) extras[i] += ",\"seconds\":" + std::to_string(long(agent.seconds) + 1);
    }
    if (extras[0].empty() && extras[1].empty()) return '"' + actions[0] + ' ' + actions[1] + '"';
    return "{\"engineer\":{\"action\":\"" + actions[0] + '"' + extras[0] +  //
           "},\"technician\":{\"action\":\"" + actions[1] + '"' + extras[1] + "}}";
  }

 private:
  // Makes the engine's own writes to the agents' grids.
  void write_maps(const Json& view) {
    if (view["reshaped"].present) {
      cell_of(agents_[0].behaviour->mapaCotas, Cell(view["reshaped"])) = view["engineer"]["heights"].text[0] - '0';
    }
    if (!view["joined"].present) return;
    // Neither agent has moved or turned since, so each still faces along the new pipe.
    for (const Agent& end : agents_) {
      const Json& pose = view[end.role];
      for (Agent& agent : agents_) cell_of(agent.behaviour->mapaTuberias, Cell(pose)) |= 1 << pose["heading"].integer();
    }
  }

  const char* think(Agent& agent, const Json& view) const {
    if (view[agent.role]["out_of_time"].present) return "IDLE";
    Sensores sensors = sense(agent, view);
    const std::clock_t before = std::clock();
    const int action = agent.behaviour->think(std::move(sensors));
    // Submissions tell their first call by a time of exactly 0, so every call takes some.
    agent.seconds += std::max<double>(std::clock() - before, 1) / CLOCKS_PER_SEC;
    return action_name(action);
  }

  Sensores sense(const Agent& agent, const Json& view) const {
    const Json& own = view[agent.role];
    Sensores s{};
    s.nivel = level_;
    s.vida = view["steps_left"].integer();
    s.energia = own["energy"].integer();
    s.choque = own["collided"].present;
    s.posF = Cell(own).row;
    s.posC = Cell(own).column;
    s.rumbo = static_cast<Orientacion>(own["heading"].integer());
    s.tiempo = agent.seconds;
    s.superficie = bytes(own["terrain"].text, 0);
    s.agentes = bytes(own["agents"].text, 0);
    s.cota = bytes(own["heights"].text, '0');
    s.venpaca = own["called"].present;
    s.GotoF = Cell(own["called"]).row;
    s.GotoC = Cell(own["called"]).column;
    const bool knows_leak = level_ != 6 || &agent == &agents_[0] || s.venpaca;
    s.BelPosF = knows_leak ? Cell(briefing_["leak"]).row : -1;
    s.BelPosC = knows_leak ? Cell(briefing_["leak"]).column : -1;
    s.enfrente = has_ahead(view["engineer"], view["technician"]) && has_ahead(view["technician"], view["engineer"]);
    s.ecologico = view["impact"].integer();
    s.max_ecologico = briefing_["impact_limit"].integer();
    return s;
  }

  const Json briefing_;
  const int level_;
  std::vector<Agent> agents_;
};

// Answers the referee for one match, and returns the exit status.
int converse(const palestra::detail::Streams& streams) {
  std::optional<Match> match;
  for (std::string line; streams.receive(line);) {
    const Json message = Json::parse(line);
    if (message["start"].present) streams.send("{\"ready\":{}}");
    if (message["rejection"].present) {  // the agents cannot be asked twice for one step
      std::fprintf(stderr, "its drawings were refused: %s\n", message["rejection"]["reason"].text.c_str());
      return 1;
    }
    const Json& observation = message["observation"];
    if (!observation.present) continue;
    const Json& view = observation["custom"]["view"];
    if (!match && !view["briefing"].present) {
      std::fputs("this submission is for Belkan 2025/26, and plays no other game\n", stderr);
      return 1;
    }
    if (!match) match.emplace(view["briefing"]);
    streams.send("{\"action\":{\"turn\":" + std::to_string(observation["turn"].integer()) +
                 ",\"custom\":{\"move\":" + match->answer(view) + "}}}");
  }
  return 0;
}

}  // namespace course

// Started by hand, as in a debugger, it starts a match of its own.
int main(int argc, char** argv) {
  if (course::referee.streams.is_open()) return course::converse(course::referee.streams);
  return palestra::detail::play_under_child("belkanita", {argv + 1, argv + argc}, course::converse);
}
