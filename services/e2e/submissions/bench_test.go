//go:build unix

package submissions_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/cpuused"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/internal/game/knights/controller"
)

const trivialPython = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        print('{"ready":{}}', flush=True)
    elif seen := message.get("observation"):
        action = "forward" if seen["belkan"]["terrain"][2] in "TSK" and seen["belkan"]["surface"][2] == "_" else "right"
        print(json.dumps({"action": {"turn": seen["turn"], "belkan": {"action": action}}}), flush=True)
`

const trivialJugador = `#include "comportamientos/comportamiento.hpp"
struct ComportamientoJugador : Comportamiento {
  ComportamientoJugador(unsigned int size) : Comportamiento(size) {}
  Action think(Sensores s) {
    return (s.terreno[2] == 'T' || s.terreno[2] == 'S' || s.terreno[2] == 'K') && s.superficie[2] == '_' ? actFORWARD : actTURN_R;
  }
};`

// BenchmarkLocalStep compares the CPU time of a step with a sandboxed agent, on both sides, to that
// of a round trip over two bare pipes. A match has a map of 100×100, and its agent is already built.
func BenchmarkLocalStep(b *testing.B) {
	agents := map[string]files{"python": {"agent.py": trivialPython}, "jugador": {"jugador.cpp": trivialJugador}}
	for name, agent := range agents {
		b.Run(name, func(b *testing.B) {
			tb := newTable(b)
			spec := belkanSpec(b, patient(tb.submit(agent.write(b))), "realm100", belkan.Steps)
			if err := tb.host.Build(b.Context(), spec.GetSeats()[0], nil); err != nil {
				b.Fatal(err)
			}
			var refereed, bare time.Duration
			for b.Loop() {
				refereed += cpuused.By(func() {
					_, result := tb.play(spec)
					expect(b, result, "ok", "", "")
				})
				bare += cpuused.By(func() { echoThroughCat(b, belkan.Steps) })
			}
			steps := float64(b.N * belkan.Steps)
			b.ReportMetric(float64(refereed.Microseconds())/steps, "step-cpu-µs")
			b.ReportMetric(float64(bare.Microseconds())/steps, "pipes-cpu-µs")
			b.ReportMetric(float64(refereed)/float64(bare), "step/pipes")
		})
	}
}

// echoThroughCat makes round trips to cat over blocking pipes, with lines as long as an observation.
func echoThroughCat(b *testing.B, trips int) {
	pipe := func() (reader, writer *os.File) {
		var ends [2]int
		if err := syscall.Pipe(ends[:]); err != nil {
			b.Fatal(err)
		}
		syscall.CloseOnExec(ends[0])
		syscall.CloseOnExec(ends[1])
		return os.NewFile(uintptr(ends[0]), "reader"), os.NewFile(uintptr(ends[1]), "writer")
	}
	catIn, toCat := pipe()
	fromCat, catOut := pipe()
	cat := exec.Command("cat")
	cat.Stdin = catIn
	cat.Stdout = catOut
	if err := cat.Start(); err != nil {
		b.Fatal(err)
	}
	line := make([]byte, 250)
	for range trips {
		_, _ = toCat.Write(line)
		if _, err := fromCat.Read(line); err != nil {
			b.Fatal(err)
		}
	}
	for _, end := range []*os.File{catIn, toCat, fromCat, catOut} {
		end.Close()
	}
	if err := cat.Wait(); err != nil {
		b.Fatal(err)
	}
}

// firstMove is a controller that does next to nothing: it plays its first legal move.
const firstMove = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char** argv) {
  static const int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};
  int mine[64] = {0}, id, x, y, n;
  const char* at = strchr(strstr(argv[argc - 1], "\"my_knights_dict"), '{') + 1;
  for (; sscanf(at, " \"%d\": [%d, %d]%n", &id, &x, &y, &n) == 3; at += n + 1) mine[8 * y + x] = id;
  for (int i = 0; i < 64 * 8; i++) {
    x = i / 8 % 8 + dx[i % 8], y = i / 64 + dy[i % 8];
    if (mine[i / 8] && x >= 0 && x < 8 && y >= 0 && y < 8 && !mine[8 * y + x])
      return printf("{\"knight_id\": %d, \"knight_movement\": %d}\n", mine[i / 8], i % 8) < 0;
  }
}`

// BenchmarkController sets a whole game's time, for each of a controller's moves, against
// that of only starting the controller and reading its output. They alternate, so that
// both meet the same load.
func BenchmarkController(b *testing.B) {
	program := filepath.Join(b.TempDir(), "first")
	source := filepath.Join(files{"first.c": firstMove}.write(b), "first.c")
	if output, err := exec.Command(need.Program(b, "gcc"), "-O2", "-o", program, source).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	state, start := controller.State{ToMove: 2, TimeLess: 5}, knights.Start()
	for square := range state.Board {
		state.Board[square] = start.At(knights.Square(square))
	}
	tb, argument := newTable(b), state.String()
	var refereed, bare time.Duration
	var moves int
	for b.Loop() {
		began := time.Now()
		record, result := tb.play(knightsSpec(patient("controller:" + program)))
		refereed += time.Since(began)
		expect(b, result, "ok", "", "")

		began = time.Now()
		for range (record.Len() + 1) / 2 {
			if _, err := exec.Command(program, argument).Output(); err != nil {
				b.Fatal(err)
			}
			moves++
		}
		bare += time.Since(began)
	}
	b.ReportMetric(float64(refereed.Microseconds())/float64(moves), "µs/move")
	b.ReportMetric(float64(bare.Microseconds())/float64(moves), "µs/start")
	b.ReportMetric(float64(refereed)/float64(bare), "move/start")
}
