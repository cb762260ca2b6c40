#pragma once

#include "comportamientos/comportamiento.hpp"

// The engineer.
class ComportamientoIngeniero : public Comportamiento {
 public:
  // For levels 0, 1 and 6, where the map is unknown.
  explicit ComportamientoIngeniero(unsigned int size) : Comportamiento(size) {}
  // For levels 2 to 5, which give mapaResultado and mapaCotas.
  ComportamientoIngeniero(vector<vector<unsigned char>> letters, vector<vector<unsigned char>> heights)
      : Comportamiento(letters, heights) {}

  Action think(Sensores sensors) override;
};
