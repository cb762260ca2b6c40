// Write agents for Palestra's games: derive from KnightsAgent, BelkanAgent or, for any other game,
// GameAgent. Write its act method, and call palestra::run<YourAgent>(argc, argv) from main.
//
// It needs C++17 and nothing else.
#pragma once

#include <cstdio>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "agent.hpp"
#include "belkan.hpp"
#include "detail/crash.hpp"
#include "detail/session.hpp"
#include "detail/streams.hpp"
#include "knights.hpp"

namespace palestra {
namespace detail {

// Made before the agent's own globals, whose constructors may print.
inline const Streams from_referee = referee_streams();

// Answers the referee until it closes either stream.
inline int converse(Session& session, const Streams& streams) {
  try {
    for (std::string line; streams.receive(line);) {
      const std::string answer = session.answer(Json::parse(line));
      if (!answer.empty() && !streams.send(answer)) break;
    }
  } catch (const ProtocolError& error) {  // any other is left uncaught, which keeps its stack
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}

// Plays an untimed match under a referee that is our child.
inline int play_directly(Session& session, std::string game, std::vector<std::string> arguments) {
  const bool only_flags = arguments.empty() || arguments[0][0] == '-';
  if (game == GameAgent::game) {
    if (only_flags) {
      std::cerr << "give the game's folder or name as the first argument, and then any opponents\n";
      return 1;
    }
    game = arguments[0];
    arguments.erase(arguments.begin());
  } else if (game == KnightsAgent::game && only_flags) {
    arguments.insert(arguments.begin(), "greedy");
  }
  return play_under_child(game, arguments, [&](const Streams& streams) { return converse(session, streams); });
}

}  // namespace detail

// Plays with a new MyAgent for each match, and returns the exit status for main.
//
// Started by a referee, it speaks on stdin and stdout, and what the agent prints
// goes to stderr. Run directly, it starts an untimed match and passes its
// arguments on to `palestra play`. For a GameAgent, the first is the game's folder or name.
template <typename MyAgent>
int run(int argc, char** argv, const std::string& name = "", const std::string& version = "") {
  detail::report_crashes();
  detail::Session session(MyAgent::game, name, version, [](Start& start) { return std::make_unique<MyAgent>(start); });
  if (detail::from_referee.is_open()) return detail::converse(session, detail::from_referee);
  if (!detail::environment("PALESTRA_LISTEN").empty()) {
    std::cerr << "a C++ agent does not serve gRPC itself: pass its folder to `palestra agent serve`\n";
    return 1;
  }
  return detail::play_directly(session, MyAgent::game, {argv + 1, argv + argc});
}

}  // namespace palestra
