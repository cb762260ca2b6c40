package master_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/master"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// play returns the world at the end of a match. It fails the test if an agent collides or
// falls, which master never does, even in a case that it cannot solve.
func play(t testing.TB, m *rules.Map, c rules.Case) *world.World {
	t.Helper()
	w, err := world.New(m, c)
	if err != nil {
		t.Fatal(err)
	}
	agent, err := master.New(w.View().Briefing)
	if err != nil {
		t.Fatal(err)
	}
	for w.Ending == "" {
		w.Play(agent.Act(w.View()))
		for _, a := range w.Agents {
			if a.Collided || a.Fell {
				t.Fatalf("%s: in step %d the %s collides or falls at %v", c, w.Steps, a.Role, a.Pose)
			}
		}
	}
	return w
}

// shortfall is the honest verdict. On level 0 it also asks that the agents kept to the roads.
func shortfall(w *world.World) error {
	if err := w.Shortfall(); err != nil {
		return fmt.Errorf("%w (%s)", err, w.Ending)
	}
	if w.Case.Level == 0 && (w.Agents[rules.Engineer].Strayed || w.Agents[rules.Technician].Strayed) {
		return errors.New("an agent left the roads")
	}
	return nil
}

// measure returns what the course grades a match by. Level 0 has no measure, so it gives the steps.
func measure(w *world.World) float64 {
	switch w.Case.Level {
	case 1:
		roads, _ := w.MapScores()
		return roads
	case 3:
		return float64(w.EnergyUsed(rules.Technician))
	case 4:
		return float64(len(w.Agents[rules.Engineer].Plan))
	}
	return float64(w.Steps)
}
