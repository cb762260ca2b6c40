// Package knights is all that Palestra knows of the knight game above its rules, which
// are in referee/knights.
package knights

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// openingPlies is the length of a random opening.
const openingPlies = 4

// Kind is the knight game.
type Kind struct{}

// Info implements game.Kind.
func (Kind) Info() game.Info {
	return game.Info{
		Name:         knightsgame.Name,
		Summary:      "Two armies of chess knights, and the side that captures more wins.",
		Revision:     new(knightsgame.Game).Revision(),
		Seats:        2,
		Mode:         game.Versus,
		Open:         true,
		MoveSeconds:  5,
		Metrics:      []game.Metric{{Name: "captures", Noun: game.Noun{One: "capture", Many: "captures"}}},
		Scenario:     game.Noun{One: "scenario", Many: "scenarios"},
		Turn:         game.Noun{One: "ply", Many: "plies"},
		Endings:      map[string]string{"wipeout": "by a wipeout", "ply_limit": "on captures"},
		SampleAgents: []string{"random", "greedy", "master:level=4", "master:level=6", "master:level=8"},
	}
}

// Plan implements game.Kind. The game has no settings, and so one scenario.
func (k Kind) Plan(game.Request) ([]game.Plan, error) {
	return game.Ready(k, game.Scenario{Spec: specWith(nil)}), nil
}

// SetUp implements game.Kind. The only chance in the game is its opening.
func (Kind) SetUp(_ game.Scenario, random game.Randomness) *matchv1.Spec {
	if random.UsualStart {
		return specWith(nil)
	}
	return specWith(drawOpening(random.Seed))
}

func specWith(opening []*agentv1.KnightsMove) *matchv1.Spec {
	return &matchv1.Spec{Setup: &matchv1.Spec_Knights{Knights: &matchv1.KnightsSetup{Opening: opening}}}
}

func drawOpening(seed uint32) []*agentv1.KnightsMove {
	position := rules.Start()
	opening := make([]*agentv1.KnightsMove, openingPlies)
	for ply := range opening {
		legal := position.AppendMoves(nil)
		move := legal[int(game.DeriveSeed(seed, "opening", ply))%len(legal)]
		position.Apply(move)
		opening[ply] = knightswire.Message(move)
	}
	return opening
}

// Inspect implements game.Kind.
func (Kind) Inspect(spec *matchv1.Spec) error {
	_, err := knightsgame.New(spec.GetKnights())
	return err
}

// Describe implements game.Kind.
func (Kind) Describe(spec *matchv1.Spec) game.Facts {
	return game.Facts{MaxTurns: rules.PlyLimit, OpeningTurns: len(spec.GetKnights().GetOpening())}
}

// Start implements game.Kind.
func (Kind) Start(_ context.Context, spec *matchv1.Spec) (game.Instance, error) {
	state, err := knightsgame.New(spec.GetKnights())
	if err != nil {
		return nil, err
	}
	return instance{state}, nil
}

// instance is one knight game.
type instance struct{ *knightsgame.Game }

// Close implements game.Instance. The game holds only memory.
func (instance) Close() {}
