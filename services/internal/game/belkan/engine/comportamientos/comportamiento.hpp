// What a submission for the Belkan course expects of its engine. The names are the
// course's.
#ifndef PALESTRA_COMPORTAMIENTO_HPP
#define PALESTRA_COMPORTAMIENTO_HPP

// Old standard libraries brought in more than was asked for, and submissions lean on it.
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>
#include <vector>

enum Action {
  actFORWARD,
  actTURN_L,
  actTURN_R,
  actIDLE,
  actPICKUP,
  actPUTDOWN,
  actPUSH,
  actPOP,
  actGIVE,
  actTHROW,
  actBITE
};

struct Sensores {
  std::vector<unsigned char> terreno, superficie;
  std::vector<std::pair<int, int>> regalos, lobos;
  int vida = 0;
  int mensajeF = -1, mensajeC = -1;
  int fil = -1, col = -1;
  unsigned char objetoActivo = '_', mochila = '_';
  bool colision = false, reset = false;
  double tiempo = 0;
};

class Comportamiento {
 public:
  Comportamiento(unsigned int size);
  Comportamiento(const Comportamiento& other);
  ~Comportamiento();

  virtual Action think(Sensores sensores);
  virtual int interact(Action accion, int valor);
  Comportamiento* clone();

  std::vector<std::vector<unsigned char>> getMapaResultado();
  std::vector<std::vector<unsigned char>> getMapaEntidades();

  std::vector<std::vector<unsigned char>> mapaResultado, mapaEntidades;
};

#endif
