// An agent's side of one match, apart from any transport.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "../agent.hpp"
#include "json.hpp"

namespace palestra::detail {

inline Start read_start(const Json& json) {
  const Json& clock = json["clock"];
  const Json& rules = json["belkan"];
  Start start;
  start.match_id = json["match_id"].text;
  start.seat = json["seat"].integer();
  start.clock = {clock["move_seconds"].number, clock["bank_seconds"].number, clock["increment_seconds"].number};
  for (const Json& option : json["options"].items) start.options[option.key] = option.text;
  start.seed = static_cast<unsigned>(json["seed"].number);
  start.random.seed(start.seed);
  start.ruleset = rules["ruleset"].text;
  start.steps = rules["steps"].integer();
  start.sheet = belkan::Sheet(rules["sheet_rows"].integer(), rules["sheet_columns"].integer());
  start.game = json["game"].text;
  start.seats = json["seats"].integer();
  start.settings = json["custom"]["settings"];
  return start;
}

inline knights::Position read_position(const Json& json) {
  std::array<int, 64> board{};
  for (std::size_t square = 0; square < board.size(); square++)
    board[square] = json["board"].items.at(square).integer();
  std::optional<knights::Move> last_move;
  if (const Json& last = json["last_move"]; last.present) {
    last_move = knights::Move{last["knight_id"].integer(), last["movement"].integer()};
  }
  return {board, json["ply"].integer(), last_move};
}

inline belkan::View read_view(const Json& json) {
  const auto read_cell = [](const Json& cell) { return belkan::Cell{cell["row"].integer(), cell["column"].integer()}; };
  belkan::View view;
  view.terrain = json["terrain"].text;
  view.surface = json["surface"].text;
  view.life = json["life"].integer();
  view.hand = json["hand"].text.at(0);
  view.backpack = json["backpack"].text.at(0);
  view.collision = json["collision"].number != 0;
  view.reset = json["reset"].number != 0;
  if (json["gps"].present) view.gps = read_cell(json["gps"]);
  for (const Json& gift : json["gifts"].items) view.gifts.push_back(read_cell(gift));
  return view;
}

inline Result read_result(const Json& json) {
  Result result{json["ending"].text, json["outcome"].text, json["status"].text, json["cause"].text, {}};
  for (const Json& metric : json["metrics"].items) result.metrics[metric.key] = metric.number;
  return result;
}

// Turns the referee's messages into calls of an agent, and its answers into messages.
class Session {
 public:
  using Factory = std::function<std::unique_ptr<Agent>(Start&)>;

  Session(std::string game, const std::string& name, const std::string& version, Factory make_agent)
      : game_(std::move(game)),
        ready_(R"({"ready":{"name":)" + quote(name) + R"(,"version":)" + quote(version) + "}}"),
        make_agent_(std::move(make_agent)) {}

  // Returns the answer to a message, or "" if it needs none.
  std::string answer(const Json& message) {
    if (const Json& start = message["start"]; start.present) return begin(start);
    if (!agent_) throw ProtocolError("the first message must be start");
    if (const Json& observation = message["observation"]; observation.present) {
      // A turn is repeated after a reconnection, but the agent has taken that step already.
      if (observation["turn"].integer() == observation_["turn"].integer()) return action_;
      observation_ = observation;
      drawn_.clear();
      return act(observation["time_left_seconds"].number, "");
    }
    if (const Json& rejection = message["rejection"]; rejection.present) {
      return act(rejection["time_left_seconds"].number, rejection["reason"].text);
    }
    if (const Json& end = message["end"]; end.present) agent_->end(read_result(end));
    return "";
  }

 private:
  static constexpr std::size_t max_note = 200;
  static constexpr std::size_t max_plan = 2000;

  std::string begin(const Json& start) {
    const bool plays_any = game_ == GameAgent::game;
    if (plays_any ? !start["custom"].present : start["game"].text != game_) {
      throw ProtocolError("this agent plays " + (plays_any ? "custom games" : game_) + ", not " + start["game"].text);
    }
    if (start["resumed"].number != 0 && agent_ && start["match_id"].text == start_.match_id) return ready_;
    agent_.reset();
    observation_ = {};
    start_ = read_start(start);
    std::srand(start_.seed);
    agent_ = make_agent_(start_);
    return ready_;
  }

  std::string act(double time_left, const std::string& rejection) {
    Turn turn;
    turn.number = observation_["turn"].integer();
    turn.time_left = time_left;
    turn.bank_left = observation_["bank_left_seconds"].number;
    turn.time_used = observation_["time_used_seconds"].number;
    turn.rejection = rejection;

    const std::string move = choose(turn);
    action_ = R"({"action":{"turn":)" + std::to_string(observation_["turn"].integer()) + R"(,"note":)" +
              quote(turn.note.substr(0, max_note)) + "," + move + "}}";
    return action_;
  }

  // Asks the agent, and returns its move as a member of an action.
  std::string choose(Turn& turn) {
    if (auto* agent = dynamic_cast<GameAgent*>(agent_.get())) {
      const Json& custom = observation_["custom"];
      return R"("custom":{"move":)" + agent->act({custom["view"], custom["legal_moves"].items}, turn).dump() + "}";
    }
    if (auto* agent = dynamic_cast<KnightsAgent*>(agent_.get())) {
      return R"("knights":)" + write_move(agent->act(read_position(observation_["knights"]), turn));
    }
    const belkan::Action step = dynamic_cast<BelkanAgent&>(*agent_).act(read_view(observation_["belkan"]), turn);
    return R"("belkan":)" + write_step(step, turn);
  }

  static std::string write_move(knights::Move move) {
    return R"({"knight_id":)" + std::to_string(move.knight) + R"(,"movement":)" + std::to_string(move.movement) + "}";
  }

  std::string write_step(belkan::Action action, const Turn& turn) {
    using belkan::Action;
    for (const belkan::Run& run : start_.sheet.take_changes()) {
      if (!drawn_.empty()) drawn_ += ',';
      drawn_ += R"({"row":)" + std::to_string(run.start.row) + R"(,"column":)" + std::to_string(run.start.column) +
                R"(,"letters":)" + quote(run.letters) + "}";
    }
    std::string plan;
    for (const Action step : turn.plan) {
      if (step == Action::Forward || step == Action::Left || step == Action::Right) plan += name(step)[0];
    }
    return R"({"action":)" + quote(name(action)) + R"(,"sheet":[)" + drawn_ + R"(],"plan":)" +
           quote(plan.substr(0, max_plan)) + "}";
  }

  std::string game_;
  std::string ready_;
  Factory make_agent_;
  Start start_;
  std::unique_ptr<Agent> agent_;
  Json observation_;
  std::string action_;
  std::string drawn_;  // changes to the sheet, kept until a new turn shows that the referee took them
};

}  // namespace palestra::detail
