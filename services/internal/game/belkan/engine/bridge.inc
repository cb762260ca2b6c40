// This follows a submission's own source, and hands its class to adapter.cpp. The
// submission's macros are in force here, hence the long names.

Comportamiento* palestra_new_player(unsigned int palestra_size) {
  // Zeroed memory makes a member that was never set the same in every match.
  return ::new (std::calloc(1, sizeof(ComportamientoJugador))) ComportamientoJugador(palestra_size);
}

// The call is on the class itself, since a think(const Sensores&) overrides nothing.
int palestra_think(Comportamiento* palestra_player, Sensores& palestra_sensors) {
  return static_cast<ComportamientoJugador*>(palestra_player)->think(palestra_sensors);
}
