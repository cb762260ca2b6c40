#include "tecnico.hpp"

Action ComportamientoTecnico::think(Sensores sensors) { return play(1, sensors); }
