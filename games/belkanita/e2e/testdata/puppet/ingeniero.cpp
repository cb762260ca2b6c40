#include "ingeniero.hpp"

#include <csignal>
#include <ctime>
#include <iostream>
#include <sstream>

static const Script* script;
static size_t next_call;

void Puppet::roll() { cout << "@dice " << rand() << " " << aleatorio(999) << endl; }

static string observation(const Sensores& s) {
  ostringstream text;
  for (int number : {s.nivel, s.vida, s.energia, +s.choque, +s.reset, s.posF, s.posC, +s.rumbo, s.BelPosF, s.BelPosC,
                     +s.venpaca, s.GotoF, s.GotoC, +s.enfrente, s.ecologico, s.max_ecologico}) {
    text << number << " ";
  }
  text << string(s.superficie.begin(), s.superficie.end()) << " " << string(s.agentes.begin(), s.agentes.end()) << " ";
  for (int height : s.cota) text << height;
  return text.str();
}

// Lists the cells that differ from those of another grid, or from 0 if that is empty.
static string changes(const Grid& now, const Grid& before) {
  ostringstream text;
  for (size_t r = 0; r < now.size(); r++) {
    for (size_t c = 0; c < now.size(); c++) {
      if (now[r][c] != (before.empty() ? 0 : before[r][c])) text << " " << r << "," << c << "," << +now[r][c];
    }
  }
  return text.str();
}

// In a match that no trace has, its energy says how it is to fail.
static void fail(int energy) {
  if (energy == 1) raise(SIGSEGV);
  while (energy == 2 && clock() < 30 * CLOCKS_PER_SEC) continue;
  exit(0);
}

Action Puppet::play(int role, const Sensores& sensors) {
  if (!script && !scripts.count(observation(sensors))) fail(sensors.energia);
  if (!script) script = &scripts.at(observation(sensors));
  const char who = "it"[role];
  cout << "@" << who << " " << observation(sensors) << "\n";
  cout << "@pipes " << who << changes(mapaTuberias, {}) << "\n";
  if (!first_heights.empty()) cout << "@heights " << who << changes(mapaCotas, first_heights) << "\n";
  if ((sensors.tiempo == 0) != (calls++ == 0)) cout << "@tiempo " << sensors.tiempo << " in call " << calls << "\n";

  const vector<string>& sheet = script->sheets[role];
  for (size_t r = 0; r < sheet.size(); r++) mapaResultado[r].assign(sheet[r].begin(), sheet[r].end());
  const Call& call = script->calls.at(next_call++);
  listaCanalizacionTuberias = call.plan;
  return Action(call.action);
}

Action ComportamientoIngeniero::think(Sensores sensors) { return play(0, sensors); }
