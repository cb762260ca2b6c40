// An agent with bad habits, whose notes say what it was told. The starters' tests drive it.

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include "palestra/palestra.hpp"

using namespace palestra::belkan;

const bool printed = static_cast<bool>(std::cout << "noise at load" << std::flush);

void explode(const std::string& how) {
  if (how == "signal") std::raise(SIGSEGV);
  throw std::runtime_error("probe failure");
}

class Probe : public palestra::BelkanAgent {
 public:
  explicit Probe(palestra::Start& match) : BelkanAgent(match) { start.sheet.set({0, 0}, 'T'); }

  Action act(const View& view, palestra::Turn& turn) override {
    std::printf("noise in act\n");
    if (start.options.count("fail") != 0) explode(start.options["fail"]);
    start.sheet.set({1, ++calls_}, 'S');

    std::ostringstream note;
    const auto add = [&note](const auto&... facts) { ((note << std::boolalpha << facts << '|'), ...); };
    add(start.options["word"], start.seat, start.ruleset, start.steps, start.clock.bank);
    add(turn.number, turn.time_left, turn.bank_left, turn.time_used, turn.rejection);
    add(view.terrain, view.surface, view.life, view.hand, view.backpack, view.collision, view.reset);
    if (view.gps) note << view.gps->row << ',' << view.gps->column << '|';
    for (const Cell gift : view.gifts) note << gift.row << ',' << gift.column << '|';
    turn.note = note.str() + std::to_string(std::rand());
    turn.plan = {Action::Forward, Action::Pickup, Action::Left};
    return Action::Throw;
  }

  void end(const palestra::Result& result) override {
    std::cout << "ended " << result.ending << ' ' << result.metrics.at("map_percent") << '\n';
  }

 private:
  int calls_ = 0;
};

int main(int argc, char** argv) { return palestra::run<Probe>(argc, argv, "Probe", "7"); }
