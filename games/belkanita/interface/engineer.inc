// This follows ingeniero.cpp, and hands its class to the main program.
#include <bridge.hpp>

Comportamiento* palestra_new_engineer(const PalestraMap& palestra_map) {
  return palestra_new<ComportamientoIngeniero>(palestra_map);
}
