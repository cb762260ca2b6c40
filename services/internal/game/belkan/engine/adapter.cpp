// The main program of a Belkan course submission: it speaks JSON lines for the
// submission's class. It is compiled once, with optimisation, for all submissions.
//
// It reads only Palestra's own compact lines, so finding a key is parsing enough.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>

#include "comportamientos/comportamiento.hpp"
#include "palestra/detail/crash.hpp"
#include "palestra/detail/streams.hpp"

// These two are in bridge.inc.
Comportamiento* palestra_new_player(unsigned int size);
int palestra_think(Comportamiento* player, Sensores& sensors);

namespace {

using Row = std::vector<unsigned char>;
using Sheet = std::vector<Row>;

using palestra::detail::Streams;

// Takes the protocol's streams aside before any of the submission's code runs, even
// its static constructors. What it prints goes to its log, and it reads nothing.
struct Referee {
  Referee() : streams(palestra::detail::referee_streams()) {
#ifndef _WIN32
    static char line[BUFSIZ];
    std::setvbuf(stdout, line, _IOLBF, sizeof line);  // so that a crash loses no whole line
#endif
    palestra::detail::report_crashes();
  }
  Streams streams;
};
const Referee referee __attribute__((init_priority(101)));

// Finds the values in a line. They must be asked for in the line's order, which is the schema's.
class Fields {
 public:
  explicit Fields(const std::string& line) : line_(line) {}

  // Returns the text after the next key with this name, or null if there is none.
  const char* find(const char* key) {
    const size_t length = std::strlen(key);
    for (size_t colon = line_.find(':', at_); colon != std::string::npos; colon = line_.find(':', colon + 1)) {
      if (colon < length + 2 || line_[colon - length - 2] != '"') continue;
      if (line_.compare(colon - length - 1, length, key) != 0) continue;
      at_ = colon + 1;
      return line_.c_str() + at_;
    }
    return nullptr;
  }

  int number(const char* key) { return std::atoi(find(key)); }

  // Returns a string's first letter.
  const char* letters(const char* key) { return find(key) + 1; }

 private:
  const std::string& line_;
  size_t at_ = 0;
};

// Reads a decimal without strtod, which follows any locale that the submission sets.
double decimal(const char* text) {
  double value = 0, scale = 1;
  bool fraction = false;
  for (; *text == '.' || (*text >= '0' && *text <= '9'); text++) {
    if (*text == '.') {
      fraction = true;
      continue;
    }
    value = value * 10 + (*text - '0');
    if (fraction) scale *= 10;
  }
  return value / scale;
}

void assign_letters(Row& row, const char* text) { row.assign(text, std::strchr(text, '"')); }

// Reads the rest of an observation, after its turn.
Sensores sense(Fields& fields) {
  Sensores s;
  s.tiempo = decimal(fields.find("time_used_seconds"));
  assign_letters(s.terreno, fields.letters("terrain"));
  assign_letters(s.superficie, fields.letters("surface"));
  s.vida = fields.number("life");
  s.objetoActivo = *fields.letters("hand");
  s.mochila = *fields.letters("backpack");
  s.colision = *fields.find("collision") == 't';
  s.reset = *fields.find("reset") == 't';
  if (fields.find("gps") != nullptr) {
    s.mensajeF = fields.number("row");
    s.mensajeC = fields.number("column");
  }
  // The cells that are left are the gifts.
  while (const char* row = fields.find("row")) s.regalos.emplace_back(std::atoi(row), fields.number("column"));
  return s;
}

// Any byte that JSON would not carry as it is becomes one that is just as wrong.
char letter(unsigned char c) { return c > ' ' && c < 127 && c != '"' && c != '\\' ? static_cast<char>(c) : '#'; }

// Appends a run for each row in which the sheet differs from what the referee was told.
void append_changes(std::string& out, const Sheet& sheet, Sheet& told) {
  const char* comma = "";
  for (size_t r = 0; r < std::min(sheet.size(), told.size()); r++) {
    const Row& now = sheet[r];
    Row& before = told[r];
    size_t begin = 0, end = std::min(now.size(), before.size());
    if (end == 0 || std::memcmp(now.data(), before.data(), end) == 0) continue;
    while (now[begin] == before[begin]) begin++;
    while (now[end - 1] == before[end - 1]) end--;
    out.append(comma).append("{\"row\":").append(std::to_string(r));
    out.append(",\"column\":").append(std::to_string(begin)).append(",\"letters\":\"");
    for (size_t c = begin; c < end; c++) {
      before[c] = now[c];
      out += letter(now[c]);
    }
    out += "\"}";
    comma = ",";
  }
}

const char* action_name(int action) {
  static const char* const names[] = {"forward", "left", "right", "idle", "pickup",
                                      "putdown", "push", "pop",   "give", "throw"};
  return action >= actFORWARD && action <= actTHROW ? names[action] : "idle";
}

bool is(const std::string& line, const char* opening) { return line.compare(0, std::strlen(opening), opening) == 0; }

// Answers the referee for one match, and returns the exit status.
int converse(const Streams& streams) {
  std::string line, answer;
  if (!streams.receive(line)) return 0;
  if (Fields(line).find("sheet_rows") == nullptr) {
    std::fputs("a jugador.cpp plays only Belkan\n", stderr);
    return 1;
  }
  // rand() stays unseeded, as in the course's engine.
  const int size = std::max(Fields(line).number("sheet_rows"), Fields(line).number("sheet_columns"));
  Comportamiento* player = palestra_new_player(size);
  Sheet told(size, Row(size, '?'));
  streams.send("{\"ready\":{}}");

  while (streams.receive(line)) {
    if (!is(line, "{\"observation\":")) continue;
    Fields fields(line);
    const int turn = fields.number("turn");
    Sensores sensors = sense(fields);
    const int action = palestra_think(player, sensors);
    answer.assign("{\"action\":{\"turn\":").append(std::to_string(turn));
    answer.append(",\"belkan\":{\"action\":\"").append(action_name(action)).append("\",\"sheet\":[");
    append_changes(answer, player->mapaResultado, told);
    streams.send(answer.append("]}}}"));
  }
  return 0;
}

}  // namespace

Comportamiento::Comportamiento(unsigned int size) : mapaResultado(size, Row(size, '?')), mapaEntidades(mapaResultado) {}
Comportamiento::Comportamiento(const Comportamiento&) = default;
Comportamiento::~Comportamiento() = default;
Action Comportamiento::think(Sensores) { return actIDLE; }
int Comportamiento::interact(Action, int) { return 0; }
Comportamiento* Comportamiento::clone() { return new Comportamiento(*this); }
Sheet Comportamiento::getMapaResultado() { return mapaResultado; }
Sheet Comportamiento::getMapaEntidades() { return mapaEntidades; }

// Started by hand, as in a debugger, it starts a match of its own.
int main(int argc, char** argv) {
  if (referee.streams.is_open()) return converse(referee.streams);
  return palestra::detail::play_under_child("belkan", {argv + 1, argv + argc}, converse);
}
