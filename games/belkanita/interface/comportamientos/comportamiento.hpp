// The types that the course's submissions are written against. Submissions rely on every
// name here, on the order of the fields and enumerators, and on the open namespace.
#ifndef COMPORTAMIENTO_H
#define COMPORTAMIENTO_H

#include <list>
#include <vector>

using namespace std;

enum Orientacion { norte, noreste, este, sureste, sur, suroeste, oeste, noroeste };

enum Action { WALK, JUMP, TURN_SR, COME, IDLE, PUSH, INSTALL, DIG, RAISE, TURN_SL };

struct Paso {
  int fil, col, op;
};

typedef list<Paso> ListaCasillasPlan;

struct ubicacion {
  int f, c;
  Orientacion brujula;

  bool operator==(const ubicacion& other) const { return f == other.f && c == other.c && brujula == other.brujula; }
};

struct Sensores {
  int nivel, vida, energia;
  bool choque, reset;
  int posF, posC;
  Orientacion rumbo;
  double tiempo;
  vector<unsigned char> superficie, agentes, cota;
  int BelPosF, BelPosC;
  bool venpaca, enfrente;
  int GotoF, GotoC, ecologico, max_ecologico;
};

class Comportamiento {
 public:
  // Levels 0, 1 and 6 give only the map's size. The others give its letters and heights.
  Comportamiento(unsigned int size);
  Comportamiento(vector<vector<unsigned char>> letters, vector<vector<unsigned char>> heights);
  Comportamiento(const Comportamiento& other);
  virtual ~Comportamiento();

  Comportamiento* clone();
  virtual Action think(Sensores sensors);
  virtual int interact(Action action, int value);

  vector<vector<unsigned char>> getMapaResultado() { return mapaResultado; }
  vector<vector<unsigned char>> getMapaEntidades() { return mapaEntidades; }
  vector<vector<unsigned char>> getMapaCotas() { return mapaCotas; }
  vector<vector<unsigned char>> getMapaTuberias() { return mapaTuberias; }
  ListaCasillasPlan getMapaPlan() { return listaPlanCasillas; }
  ListaCasillasPlan getCanalizacionPlan() { return listaCanalizacionTuberias; }

  vector<vector<unsigned char>> mapaResultado, mapaEntidades, mapaCotas, mapaTuberias;
  ListaCasillasPlan listaPlanCasillas, listaCanalizacionTuberias;
};

#endif
