// The enums that some submissions borrow from the course's engine.
#ifndef PALESTRA_ENTIDAD_HPP
#define PALESTRA_ENTIDAD_HPP

// The engine's header of this name brings in all these, and the namespace.
#include <cmath>
#include <iostream>
#include <queue>
#include <string>

#include "comportamientos/comportamiento.hpp"

using namespace std;

enum Orientacion { norte, este, sur, oeste };

enum SubTipo { hueso, biquini, zapatillas, llaves, jugador_, lobo, aldeano, puerta, leo, rey, regalo };

#endif
