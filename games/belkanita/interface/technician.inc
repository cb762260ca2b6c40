// This follows tecnico.cpp, and hands its class to the main program.
#include <bridge.hpp>

Comportamiento* palestra_new_technician(const PalestraMap& palestra_map) {
  return palestra_new<ComportamientoTecnico>(palestra_map);
}
