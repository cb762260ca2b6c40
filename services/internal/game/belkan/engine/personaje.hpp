// Some submissions include the engine's header of this name, and use nothing of it.
#include "comportamientos/comportamiento.hpp"
