#include "ingeniero.hpp"

struct ComportamientoTecnico : Puppet {
  using Puppet::Puppet;
  Action think(Sensores sensors);
};
