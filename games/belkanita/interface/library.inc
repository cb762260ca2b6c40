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

// The course's random numbers are glibc's. On any other system, these functions replace its own.
#ifndef __GLIBC__
namespace {
constexpr int long_lag = 31, short_lag = 3;
unsigned int rand_state[long_lag];
int rand_next = -1;
}  // namespace

extern "C" void srand(unsigned int seed) {
  rand_state[0] = seed == 0 ? 1 : seed;
  for (int i = 1; i < long_lag; i++) {
    rand_state[i] = static_cast<unsigned int>(rand_state[i - 1] * 16807ULL % 2147483647);
  }
  rand_next = 0;
  for (int i = 0; i < 10 * long_lag; i++) rand();
}

extern "C" int rand() {
  if (rand_next < 0) srand(1);
  unsigned int& front = rand_state[(rand_next + short_lag) % long_lag];
  front += rand_state[rand_next];
  rand_next = (rand_next + 1) % long_lag;
  return static_cast<int>(front >> 1);
}
#endif

int aleatorio(int top) { return static_cast<int>((top + 1.0) * rand() / 2147483648.0); }
