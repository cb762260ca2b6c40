// The classes that agents derive from, and what they are told. Times are in seconds.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "belkan.hpp"
#include "json.hpp"
#include "knights.hpp"

namespace palestra {

// A time control. A limit of 0 does not apply.
struct Clock {
  double move = 0;       // the limit for each turn
  double bank = 0;       // the limit for all turns together
  double increment = 0;  // added to the bank after each turn
};

// All that an agent is told before its first turn.
struct Start {
  std::string match_id;
  int seat = 0;  // from 1; in knights, the player
  Clock clock;
  std::map<std::string, std::string> options;
  unsigned seed = 0;
  std::mt19937 random;  // this match's own generator; std::rand is seeded too
  std::string ruleset;  // in Belkan, "missions" or "mapping"
  int steps = 0;        // in Belkan, the length of the match
  belkan::Sheet sheet;  // in Belkan, where the agent draws its map; changes go out with each action
  std::string game;     // the game's name
  int seats = 0;        // how many the match has
  Json settings;        // in a custom game, its settings for this match
};

// What a seat sees on its turn in a custom game.
struct Observation {
  Json view;                      // what the game shows to this seat
  std::vector<Json> legal_moves;  // empty if the game does not list them
};

// One request for an action.
struct Turn {
  int number = 0;        // from 1
  double time_left = 0;  // until this turn is lost: the move limit or the bank, whichever is less
  double bank_left = 0;
  double time_used = 0;
  std::string rejection;             // why the last answer to this turn was refused, if it was
  std::string note;                  // set it to show a short remark in replays
  std::vector<belkan::Action> plan;  // in Belkan, set it to show in replays what the agent means to do next
};

// How a match went for an agent.
struct Result {
  std::string ending;   // the game's own word, such as "wipeout", or "forfeit" if an agent failed
  std::string outcome;  // "win", "loss", "draw" or "none"
  std::string status;   // "ok", or how the agent failed
  std::string cause;    // the failure in plain words
  std::map<std::string, double> metrics;
};

// What the agents of every game share. One is made for each match.
class Agent {
 public:
  // Sets the agent up. This is not on the match's clock.
  explicit Agent(Start& match) : start(match) {}
  virtual ~Agent() = default;

  // Hears how the match ended.
  virtual void end(const Result& /*result*/) {}

  Start& start;
};

// An agent for the knight game.
class KnightsAgent : public Agent {
 public:
  static constexpr const char* game = "knights";
  using Agent::Agent;

  // Chooses one of position.legal_moves().
  virtual knights::Move act(const knights::Position& position, Turn& turn) = 0;
};

// An agent for Belkan's worlds.
class BelkanAgent : public Agent {
 public:
  static constexpr const char* game = "belkan";
  using Agent::Agent;

  // Chooses what to do with one step.
  virtual belkan::Action act(const belkan::View& view, Turn& turn) = 0;
};

// An agent for a custom game: any game whose views and moves are JSON.
class GameAgent : public Agent {
 public:
  static constexpr const char* game = "*";  // it stands for every custom game
  using Agent::Agent;

  // Chooses a move: one of observation.legal_moves, or any other JSON value.
  virtual Json act(const Observation& observation, Turn& turn) = 0;
};

}  // namespace palestra
