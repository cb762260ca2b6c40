package agent

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/arena"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/knightsarena"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

// knightPlayer returns the agent of a spec such as "master:level=3".
func knightPlayer(t *testing.T, spec string) arena.Player {
	t.Helper()
	name, list, _ := strings.Cut(spec, ":")
	definition, err := sdk.Find(BuiltIns(), name, sdk.Knights)
	if err != nil {
		t.Fatal(err)
	}
	options := sdk.Options{}
	for option := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		key, value, _ := strings.Cut(option, "=")
		options[key] = value
	}
	return arena.Player{Definition: definition, With: options}
}

func beginKnights(t *testing.T, spec string, now func() time.Time) (sdk.Agent, error) {
	t.Helper()
	p := knightPlayer(t, spec)
	return p.Begin(sdk.Start{Game: sdk.Knights, Options: p.With, Rand: sdk.NewRand(1), Now: now})
}

// Marks depend on these agents, so a change that alters one of their moves is a fault.
// Each plays itself, which takes the stronger ones through long, level endings.
func TestRepeatableKnightAgentsKeepTheirMoves(t *testing.T) {
	for _, pin := range []struct {
		spec, moves string
		heavy       bool
	}{
		{"master:level=1", "3fe41cc63c08", false},
		{"master:level=2", "fd715ec42202", false},
		{"master:level=3", "e2812604ba1c", false},
		{"master:level=4", "064626f28f8a", false},
		{"master:level=5", "0327051ec25e", false},
		{"master:level=6", "3e752fac74db", true},
		{"master:level=7", "a566f083b6d9", true},
		{"master:level=8", "5a7a17a96f1d", true},
		{"master:nodes=1", "e3c389f59199", true},
		{"master:nodes=2000", "870b16393552", true},
		{"mcts:iterations=500", "69eef03e3670", true},
		{"mcts:iterations=100,threads=3,c=0.5", "934bc9487b8e", false},
		{"mcts:iterations=200,captures=true,draws=true,reuse=true,solver=true", "bd6be1f3dd09", true},
	} {
		if pin.heavy && testing.Short() {
			continue
		}
		p, hash := knightPlayer(t, pin.spec), sha256.New()
		for n := range 4 {
			for _, step := range arena.Play(t, knightstest.PairedSpec(1, n, p.Seat(), p.Seat()), p, p).Steps(0) {
				move := step.GetAction().GetKnights()
				fmt.Fprintln(hash, move.GetKnightId(), move.GetMovement())
			}
		}
		if got := fmt.Sprintf("%.6x", hash.Sum(nil)); got != pin.moves {
			t.Errorf("the moves of %s hash to %s, not %s", pin.spec, got, pin.moves)
		}
	}
}

// A fused multiply-add rounds once where plain amd64 rounds twice, and once in a long
// while that would change a move.
func TestKnightAgentsRoundAlikeOnARM(t *testing.T) {
	need.Long(t)
	build := exec.CommandContext(
		t.Context(),
		"go",
		"build",
		"-gcflags=-S",
		"./internal/knights/mcts",
		"./internal/knights/master",
	)
	build.Env = append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(assembly), "FMULD") {
		t.Fatalf("no assembly: %v: %.1000s", err, assembly)
	}
	for _, line := range regexp.MustCompile(`.*\tFN?M(ADD|SUB)[SD]\t.*`).FindAllString(string(assembly), -1) {
		t.Errorf("wrap the product in a conversion: %s", line)
	}
}

var searchers = []string{
	"mcts",
	"mcts:threads=3",
	"mcts:captures=true,reuse=true,solver=true",
	"master",
	"master:threads=3",
}

func TestKnightSearchesAnswerInTime(t *testing.T) {
	note := regexp.MustCompile(`^(\d+ of \d+ visits, win rate \d+%|evaluation [+-]\d+\.\d\d, depth \d+, \d+ nodes)$`)
	for _, spec := range searchers {
		for _, left := range []time.Duration{0, 40 * time.Millisecond} {
			var elapsed atomic.Int64 // a millisecond passes at each look at the clock
			a, err := beginKnights(
				t,
				spec,
				func() time.Time { return time.Unix(0, elapsed.Add(int64(time.Millisecond))) },
			)
			if err != nil {
				t.Fatal(err)
			}
			position := knights.Start()
			action := a.Act(t.Context(), &sdk.Observation{Knights: &position, TimeLeft: left})
			if err := position.Check(action.Knights); err != nil || !note.MatchString(action.Note) {
				t.Errorf("%s with %v: %v, with the note %q", spec, left, err, action.Note)
			}
			if took := time.Duration(elapsed.Load()); left > 0 && (took > left || took < left/2) {
				t.Errorf("%s took %v of %v", spec, took, left)
			}
		}
	}
}

func TestKnightSearchesStopWhenTheMatchEnds(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	for _, spec := range append([]string{"mcts:iterations=1000000000", "master:nodes=2000000000"}, searchers...) {
		a, err := beginKnights(t, spec, time.Now)
		if err != nil {
			t.Fatal(err)
		}
		position := knightsarena.Scatter(sdk.NewRand(1), 16, 16, 200)
		err = position.Check(a.Act(ended, &sdk.Observation{Knights: position, TimeLeft: 24 * time.Hour}).Knights)
		if err != nil {
			t.Errorf("%s: %v", spec, err)
		}
	}
}

func TestKnightAgentsRefuseBadOptions(t *testing.T) {
	for spec, want := range map[string]string{
		"mcts:c=NaN":               "c must be a number from 0 to 100",
		"mcts:iterations=0":        "iterations must be a whole number from 1 to",
		"mcts:threads=65":          "threads must be a whole number from 1 to 64",
		"mcts:solver=maybe":        "solver must be true or false",
		"master:level=9":           "level must be a whole number from 1 to 8",
		"master:nodes=-1":          "nodes must be a whole number from 1 to",
		"master:level=1,nodes=5":   "give level or nodes, not both",
		"master:nodes=5,threads=2": "leave out threads",
	} {
		if _, err := beginKnights(t, spec, time.Now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", spec, err, want)
		}
	}
}
