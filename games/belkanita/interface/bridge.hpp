// How the main program makes a submission's two agents. The submission's macros are in force
// here, hence the long names.
#pragma once

#include <cstdlib>
#include <new>

#include "comportamientos/comportamiento.hpp"

typedef std::vector<std::vector<unsigned char>> PalestraGrid;

// The map is empty on the levels that give only its size.
struct PalestraMap {
  unsigned int palestra_size;
  PalestraGrid palestra_letters, palestra_heights;
};

Comportamiento* palestra_new_engineer(const PalestraMap& palestra_map);
Comportamiento* palestra_new_technician(const PalestraMap& palestra_map);

// Zeroed memory makes a member that was never set the same in every match.
template <typename PalestraAgent>
Comportamiento* palestra_new(const PalestraMap& palestra_map) {
  void* palestra_memory = std::calloc(1, sizeof(PalestraAgent));
  if (palestra_map.palestra_letters.empty()) return ::new (palestra_memory) PalestraAgent(palestra_map.palestra_size);
  return ::new (palestra_memory) PalestraAgent(palestra_map.palestra_letters, palestra_map.palestra_heights);
}
