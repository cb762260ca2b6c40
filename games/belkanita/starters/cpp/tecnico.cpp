#include "tecnico.hpp"

#include <string>

#include "motorlib/util.h"

// Draws the cell that it stands on, walks on if that is safe, and otherwise turns.
Action ComportamientoTecnico::think(Sensores sensors) {
  const int row = sensors.posF, column = sensors.posC, size = mapaResultado.size();
  if (row < 0 || row >= size || column < 0 || column >= size) return IDLE;
  mapaResultado[row][column] = sensors.superficie[0];

  const int ahead = 2;  // the place in the cone of the cell in front
  const bool easy = string("CSDXU").find(sensors.superficie[ahead]) != string::npos;
  const bool level = abs(sensors.cota[ahead] - sensors.cota[0]) <= 1;
  if (easy && level && sensors.agentes[ahead] == '_') return WALK;
  return aleatorio(1) == 0 ? TURN_SR : TURN_SL;
}
