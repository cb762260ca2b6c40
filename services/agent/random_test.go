package agent_test

import (
	"strings"
	"testing"
	"time"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/agent"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// playAtRandom plays a toy game with the built-in random in every seat.
func playAtRandom(
	t *testing.T,
	kind game.Kind,
	seed uint32,
	wrap func(referee.Game) referee.Game,
) (*referee.Record, error) {
	scenario, err := game.DefaultScenario(kind)
	if err != nil {
		t.Fatal(err)
	}
	series := game.Series{Kind: kind, Scenario: scenario, Seed: seed}
	spec := series.Spec(0, &matchv1.Seat{Agent: "random", Clock: kind.Info().Clock()})
	instance, err := kind.Start(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	defer instance.Close()
	match := referee.Match{Spec: spec, Game: wrap(instance), Now: func() time.Duration { return 0 }}
	for range spec.GetSeats() {
		match.Seats = append(match.Seats, seat.InProcess(agent.BuiltIns(), "random", nil, time.Now))
	}
	return referee.Play(t.Context(), match)
}

func TestRandomPlaysAnyGameThatListsItsMoves(t *testing.T) {
	unchanged := func(g referee.Game) referee.Game { return g }
	apples := map[float64]bool{}
	for seed := range uint32(20) {
		record, err := playAtRandom(t, gametest.Harvest{}, seed, unchanged)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range record.Result.GetSeats() {
			if game.Failed(result) || result.GetRejections() > 0 {
				t.Fatalf("seed %d: %v", seed, result)
			}
			apples[result.GetMetrics()["apples"]] = true
		}
	}
	if len(apples) < 5 {
		t.Errorf("three picks of 1 to 3 gave only the totals %v", apples)
	}
}

// unlisted is a game that does not list its legal moves.
type unlisted struct{ referee.Game }

func (u unlisted) Observe(observation *agentv1.Observation) {
	u.Game.Observe(observation)
	observation.GetCustom().LegalMoves = nil
}

func TestRandomGivesNoResultInAGameThatListsNoMoves(t *testing.T) {
	record, err := playAtRandom(t, gametest.Signal{}, 1, func(g referee.Game) referee.Game { return unlisted{g} })
	if record != nil || err == nil ||
		!strings.Contains(err.Error(), "random cannot play signal, which lists no legal moves") {
		t.Errorf("got the record %v and the error %v", record, err)
	}
}
