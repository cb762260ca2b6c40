// The random numbers of the course's engine.
#ifndef UTIL_H
#define UTIL_H

#include <cstdlib>

// Returns a number from 0 to top, from the next output of rand().
int aleatorio(int top);

#endif
