// A light Belkan player: it wanders, and draws the cell that it stands on.
#include "../Comportamientos_Jugador/jugador.hpp"

Action ComportamientoJugador::think(Sensores sensores) {
  if (sensores.reset) {
    row = -1;
    heading = 0;
  } else if (last == actTURN_L || last == actTURN_R) {
    heading = (heading + (last == actTURN_R ? 1 : 3)) % 4;
  } else if (last == actFORWARD && !sensores.colision && row >= 0) {
    row += (heading == 2) - (heading == 0);
    column += (heading == 1) - (heading == 3);
  }
  if (sensores.mensajeF >= 0 && !sensores.reset) {
    row = sensores.mensajeF;
    column = sensores.mensajeC;
  }
  if (row >= 0) mapaResultado[row][column] = sensores.terreno[0];
  mapaResultado[0][0] = 'P';

  dice = dice * 1103515245 + 12345;
  unsigned char ahead = sensores.terreno[2];
  bool clear = (ahead == 'T' || ahead == 'S' || ahead == 'K') && sensores.superficie[2] == '_';
  if (clear && (dice >> 16) % 10 != 0) return last = actFORWARD;
  return last = (dice >> 20) % 2 ? actTURN_L : actTURN_R;
}
