//go:build unix

package submissions_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

// homework has the habits of real submissions, inside a copy of the course's engine.
var homework = files{
	"Belkan/bin_src/juego.cc":                           "int main() { not ours }",
	"Belkan/include/comportamientos/comportamiento.hpp": "#error the engine's own",
	"Belkan/Comportamientos_Jugador/perro.cpp":          "#error the engine's own",
	"Belkan/Comportamientos_Jugador/Ayuda.h":            "int ayuda();",
	"Belkan/Comportamientos_Jugador/ayuda.cpp":          "#include \"ayuda.h\"\nint ayuda() { return 42; }",
	"Belkan/Comportamientos_Jugador/Jugador.hpp": `#include "comportamientos/comportamiento.hpp"
#include "motorlib/entidad.hpp"
#include "personaje.hpp"
#include "ayuda.h"
#define size fila // espa` + "\xf1" + `ol
class ComportamientoJugador : public Comportamiento {
 public:
  ComportamientoJugador(unsigned int n) : Comportamiento(n) { mapaResultado[0][0] = mapaResultado[0][2] = 'P'; }
  ComportamientoJugador(const ComportamientoJugador& c) : Comportamiento(c) {}
  Action think(const Sensores& s);
  int interact(Action accion, int valor);
  ComportamientoJugador* clone() { return new ComportamientoJugador(*this); }
  int sinReturn() { paso++; }
  int paso;
  Orientacion brujula = norte;
};`,
	"Belkan/Comportamientos_Jugador/JUGADOR.CPP": `#include "../Comportamientos_Jugador/jugador.hpp"
#include <cstdio>
static int antes = printf("before main %d %d %d\n", rand(), getchar(), ayuda());
int ComportamientoJugador::interact(Action, int) { return false; }
Action ComportamientoJugador::think(const Sensores& s) {
  cout << string(s.terreno.begin(), s.terreno.end()) << " " << string(s.superficie.begin(), s.superficie.end()) << " " << s.vida << " "
       << s.objetoActivo << s.mochila << " " << boolalpha << s.colision << " " << s.reset << " " << s.mensajeF << "," << s.mensajeC;
  for (auto r : s.regalos) cout << " " << r.first << "," << r.second;
  cout << "\n";
  if (paso == 1) { mapaResultado[1][0] = 0; mapaResultado[1][1] = 0xff; mapaResultado[1][2] = '"'; mapaResultado[1][3] = 'P'; }
  if (paso == 2) mapaResultado.resize(50);
  if (paso == 150) mapaResultado.at(99);
  int ahora = paso;
  sinReturn();
  return Action(ahora < 12 ? ahora : s.terreno[2] == 'K' || ahora % 5 ? actFORWARD : actTURN_R);
}`,
}

// sensors is an observation as homework prints it.
func sensors(v *agentv1.BelkanView) string {
	gps := "-1,-1"
	if v.GetGps() != nil {
		gps = fmt.Sprintf("%d,%d", v.GetGps().GetRow(), v.GetGps().GetColumn())
	}
	line := fmt.Sprintf(
		"%s %s %d %s%s %t %t %s",
		v.GetTerrain(),
		v.GetSurface(),
		v.GetLife(),
		v.GetHand(),
		v.GetBackpack(),
		v.GetCollision(),
		v.GetReset_(),
		gps,
	)
	parts := []string{line}
	for _, gift := range v.GetGifts() {
		parts = append(parts, fmt.Sprintf("%d,%d", gift.GetRow(), gift.GetColumn()))
	}
	return strings.Join(parts, " ") + "\n"
}

func TestACourseSubmissionPlaysUnchanged(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	tb := newTable(t)
	spec := belkanSpec(t, patient(tb.submit(homework.write(t))), "valley30", 200)
	record, result := tb.play(spec)
	expect(t, result, "crashed", "on turn 151", "std::out_of_range")

	// It has dice of its own, reads no protocol, and senses what a replay shows.
	sensed, played := []string{"before main 1804289383 -1 42\n"}, []string{}
	world, err := builtin.Catalog().Start(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range record.Steps(0) {
		var seen agentv1.Observation
		world.Observe(&seen)
		sensed = append(sensed, sensors(seen.GetBelkan()))
		played = append(played, step.GetAction().GetBelkan().GetAction())
		if err := world.Apply(step.GetAction()); err != nil {
			t.Fatal(err)
		}
	}
	wantLog, actions := strings.Join(sensed, ""), strings.Join(played, " ")
	if !strings.HasPrefix(result.GetLog(), wantLog) {
		t.Errorf("it sensed\n%s\nwant\n%s", result.GetLog(), wantLog)
	}
	if strings.Count(wantLog, "-1,-1") == record.Len() || !strings.Contains(wantLog, "true false") ||
		!strings.Contains(wantLog, "false true") {
		t.Errorf("the walk should meet a GPS point, a collision and a death:\n%s", wantLog)
	}
	want := "forward left right idle pickup putdown push pop give throw idle idle "
	if !strings.HasPrefix(actions, want) {
		t.Errorf("it played %.100s", actions)
	}
	// Three cells are right, and three garbage bytes are wrong.
	if got, want := result.GetMetrics()["map_percent"], 100*3.0/(900+2*3); got != want {
		t.Errorf("its sheet scores %v, want %v", got, want)
	}
}

func TestALaterEditionIsNamed(t *testing.T) {
	slow(t)
	need.Program(t, "g++")
	later := files{"jugador.cpp": `#include "comportamientos/comportamiento.hpp"
struct ComportamientoJugador : Comportamiento { using Comportamiento::Comportamiento; Action think(Sensores s) { return actWALK; } };`}
	_, result := newTable(t).play(belkanSpec(t, patient(later.write(t)), "valley30", 1))
	expect(t, result, "build_failed", "it uses actWALK, so it seems to be for a later edition", "jugador.cpp:2:")
}
