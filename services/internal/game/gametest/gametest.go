// Package gametest has two toy games, which only tests use. They have shapes that the
// built-in games lack: a team of two, and three rivals.
package gametest

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Catalog returns the toy games.
func Catalog() game.Catalog { return game.Catalog{Signal{}, Harvest{}} }

// maxRounds bounds the one setting of both games.
const maxRounds = 1000

// planRounds reads the setting "rounds", and plans the one scenario that it gives.
func planRounds(kind game.Kind, request game.Request) ([]game.Plan, error) {
	settings := struct {
		Rounds int `yaml:"rounds"`
	}{Rounds: 3}
	if err := request.Settings.Decode(&settings); err != nil {
		return nil, err
	}
	setup := &matchv1.CustomSetup{
		Game:     kind.Info().Name,
		Scenario: fmt.Sprint("rounds", settings.Rounds),
		Settings: &structpb.Struct{Fields: map[string]*structpb.Value{
			"rounds": structpb.NewNumberValue(float64(settings.Rounds)),
		}},
	}
	scenario := game.CustomScenario(setup)
	if err := checkRounds(scenario.Spec); err != nil {
		return nil, request.Settings.Errorf("rounds", "%w", err)
	}
	return game.Ready(kind, scenario), nil
}

func roundsOf(spec *matchv1.Spec) int {
	return int(spec.GetCustom().GetSettings().GetFields()["rounds"].GetNumberValue())
}

func checkRounds(spec *matchv1.Spec) error {
	if rounds := roundsOf(spec); rounds < 1 || rounds > maxRounds {
		return fmt.Errorf("a match must have from 1 to %d rounds, not %d", maxRounds, rounds)
	}
	return nil
}

// drawDigits returns some digits that follow from a spec's seed and secret.
func drawDigits(spec *matchv1.Spec, count int) []int {
	setup := spec.GetCustom()
	key := sha256.Sum256(fmt.Append(nil, setup.GetSeed(), setup.GetSecret()))
	random := rand.New(rand.NewChaCha8(key))
	digits := make([]int, count)
	for i := range digits {
		digits[i] = random.IntN(10)
	}
	return digits
}

// turnTaking is what both games' matches share: the seats act in order, and each move is
// a whole number.
type turnTaking struct {
	info  game.Info
	setup *matchv1.CustomSetup
	turns int // the length of the match
	moves []int
}

func (t *turnTaking) Name() string             { return t.info.Name }
func (t *turnTaking) Revision() uint32         { return t.info.Revision }
func (t *turnTaking) Seats() int               { return t.info.Seats }
func (t *turnTaking) Annotate(*agentv1.Action) {}
func (t *turnTaking) Close()                   {}

func (t *turnTaking) Brief(start *agentv1.Start) {
	start.Rules = &agentv1.Start_Custom{Custom: &agentv1.CustomRules{Settings: t.setup.GetSettings()}}
}

func (t *turnTaking) ToAct() int {
	if len(t.moves) == t.turns {
		return 0
	}
	return 1 + len(t.moves)%t.info.Seats
}

func (t *turnTaking) Played() *agentv1.Action {
	last := structpb.NewNumberValue(float64(t.moves[len(t.moves)-1]))
	return &agentv1.Action{Move: &agentv1.Action_Custom{Custom: &agentv1.CustomMove{Move: last}}}
}

func (t *turnTaking) Check() uint32 {
	return crc32.ChecksumIEEE(fmt.Append(nil, t.setup.GetSeed(), t.setup.GetSecret(), t.moves))
}

// show sets an observation's view and legal moves.
func show(observation *agentv1.Observation, view map[string]any, legal []int) {
	value, _ := structpb.NewValue(view) // it holds only numbers and lists of them
	custom := &agentv1.CustomView{View: value}
	for _, move := range legal {
		custom.LegalMoves = append(custom.LegalMoves, structpb.NewNumberValue(float64(move)))
	}
	observation.View = &agentv1.Observation_Custom{Custom: custom}
}

// play adds an action's move to the match, if it is one of the legal ones.
func (t *turnTaking) play(action *agentv1.Action, legal []int) error {
	written := action.GetCustom().GetMove().AsInterface()
	i := slices.IndexFunc(legal, func(move int) bool { return written == any(float64(move)) })
	if i < 0 {
		return referee.Refuse("the move must be one of %v", legal)
	}
	t.moves = append(t.moves, legal[i])
	return nil
}

// newResult returns a result with no seats yet.
func (t *turnTaking) newResult(failed []bool) *matchv1.Result {
	result := &matchv1.Result{Steps: uint32(len(t.moves)), Ending: "last_round"}
	if slices.Contains(failed, true) {
		result.Ending = referee.EndingForfeit
	}
	return result
}
