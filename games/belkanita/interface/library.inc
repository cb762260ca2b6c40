// What the course's engine gives a submission to link with.

Comportamiento::Comportamiento(unsigned int size)
    : Comportamiento(PalestraGrid(size, vector<unsigned char>(size, '?')),
                     PalestraGrid(size, vector<unsigned char>(size, 0))) {}

Comportamiento::Comportamiento(PalestraGrid letters, PalestraGrid heights)
    : mapaResultado(std::move(letters)), mapaCotas(std::move(heights)) {
  for (const auto& row : mapaResultado) {
    mapaEntidades.emplace_back(row.size(), '?');
    mapaTuberias.emplace_back(row.size(), 0);
  }
}

// As in the course's engine, a copy has no mapaTuberias.
Comportamiento::Comportamiento(const Comportamiento& other)
    : mapaResultado(other.mapaResultado),
      mapaEntidades(other.mapaEntidades),
      mapaCotas(other.mapaCotas),
      listaPlanCasillas(other.listaPlanCasillas),
      listaCanalizacionTuberias(other.listaCanalizacionTuberias) {}

Comportamiento::~Comportamiento() = default;
Comportamiento* Comportamiento::clone() { return new Comportamiento(*this); }
Action Comportamiento::think(Sensores) { return IDLE; }
int Comportamiento::interact(Action, int) { return 0; }

// The course's dice are glibc's. On any other system, these take the place of its own.
#ifndef __GLIBC__
namespace {
constexpr int long_lag = 31, short_lag = 3;
unsigned int dice[long_lag];
int next_die = -1;
}  // namespace

extern "C" void srand(unsigned int seed) {
  dice[0] = seed == 0 ? 1 : seed;
  for (int i = 1; i < long_lag; i++) dice[i] = static_cast<unsigned int>(dice[i - 1] * 16807ULL % 2147483647);
  next_die = 0;
  for (int i = 0; i < 10 * long_lag; i++) rand();
}

extern "C" int rand() {
  if (next_die < 0) srand(1);
  unsigned int& front = dice[(next_die + short_lag) % long_lag];
  front += dice[next_die];
  next_die = (next_die + 1) % long_lag;
  return static_cast<int>(front >> 1);
}
#endif

int aleatorio(int top) { return static_cast<int>((top + 1.0) * rand() / 2147483648.0); }
