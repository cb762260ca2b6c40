#ifndef JUGADOR_H
#define JUGADOR_H

#include "comportamientos/comportamiento.hpp"

class ComportamientoJugador : public Comportamiento {
 public:
  ComportamientoJugador(unsigned int size) : Comportamiento(size) {}
  Action think(Sensores sensores);
  int interact(Action, int) { return 0; }
  ComportamientoJugador *clone() { return new ComportamientoJugador(*this); }

 private:
  int row = -1, column = -1, heading = 0;
  unsigned dice = 1;
  Action last = actIDLE;
};

#endif
