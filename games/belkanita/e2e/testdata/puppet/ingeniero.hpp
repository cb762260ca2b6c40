// A submission that repeats the calls of a trace, and prints what it is told in the trace's format.
#include <map>
#include <string>

#include "comportamientos/comportamiento.hpp"
#include "motorlib/util.h"

typedef vector<vector<unsigned char>> Grid;

struct Call {
  int action;
  ListaCasillasPlan plan;
};

struct Script {
  vector<Call> calls;  // of both agents, in the engine's order
  vector<string> sheets[2];
};

// The test adds these to tecnico.cpp. Each is under the first observation of its match.
extern map<string, Script> scripts;

class Puppet : public Comportamiento {
 public:
  Puppet(unsigned int size) : Comportamiento(size) { roll(); }
  Puppet(Grid letters, Grid heights) : Comportamiento(letters, heights), first_heights(heights) { roll(); }
  Action play(int role, const Sensores& sensors);

 private:
  void roll();
  Grid first_heights;
  int calls;  // never set, so it relies on zeroed memory
};

struct ComportamientoIngeniero : Puppet {
  using Puppet::Puppet;
  Action think(Sensores sensors);
};
