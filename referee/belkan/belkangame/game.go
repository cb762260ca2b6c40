// Package belkangame is a Belkan match as a referee.Game.
package belkangame

import (
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkanwire"
	"github.com/palestra-arena/palestra/referee/belkan/world"
)

const (
	// Name is the game's name in the protocol.
	Name = "belkan"
	// MaxSteps is the length of the longest match.
	MaxSteps = 200_000
	// MaxSeed is the highest seed of the course's random number generator.
	MaxSeed = 1<<31 - 1

	// minSheetSide hides the size of every course map from the agent.
	minSheetSide = 100
)

// Game is one Belkan match, with one seat.
type Game struct {
	world  *world.World
	rules  belkan.Ruleset
	steps  int
	seen   *belkan.Observation
	last   belkan.Action
	played *agentv1.Action
	mapSum uint32

	sheet              *belkan.Sheet // the part of the agent's that lies on the map
	plan, recordedPlan plan

	// percent is the sheet's score, or nil if the sheet has changed since. A learning agent asks
	// for the result at every step, and scoring the sheet takes far longer than a step does.
	percent *float64
}

// New sets up a match.
func New(setup *matchv1.BelkanSetup) (*Game, error) {
	if setup.GetSteps() < 1 || setup.GetSteps() > MaxSteps {
		return nil, fmt.Errorf("a match must have from 1 to %d steps, not %d", MaxSteps, setup.GetSteps())
	}
	terrain, err := world.NewMap(setup.GetMapRows())
	if err != nil {
		return nil, err
	}
	dice, err := newDice(setup)
	if err != nil {
		return nil, err
	}
	g := &Game{
		rules: belkan.Ruleset(setup.GetRuleset()), steps: int(setup.GetSteps()),
		played: &agentv1.Action{Move: &agentv1.Action_Belkan{Belkan: new(agentv1.BelkanMove)}},
		sheet:  belkan.NewSheet(terrain.Size()),
		mapSum: crc32.ChecksumIEEE([]byte(strings.Join(setup.GetMapRows(), "\n"))),
	}
	if g.world, err = world.New(terrain, g.rules, dice); err != nil {
		return nil, err
	}
	g.seen = g.world.Look()
	return g, nil
}

func newDice(setup *matchv1.BelkanSetup) (world.Dice, error) {
	switch dice := setup.GetDice().(type) {
	case *matchv1.BelkanSetup_CourseSeed:
		if dice.CourseSeed > MaxSeed {
			return nil, fmt.Errorf("the seed must be from 0 to %d, not %d", MaxSeed, dice.CourseSeed)
		}
		return world.CourseDice(dice.CourseSeed), nil
	case *matchv1.BelkanSetup_SecretKey:
		key, err := hex.DecodeString(dice.SecretKey)
		if err != nil || len(key) != 32 {
			return nil, errors.New("the secret key must be 64 hexadecimal digits")
		}
		return world.SecretDice([32]byte(key)), nil
	}
	return nil, errors.New("the set-up has no dice: give it a course seed or a secret key")
}

// World returns the true state, as it is when the agent is to act: the others
// have already moved. It must not be changed.
func (g *Game) World() *world.World { return g.world }

// Seen returns the latest observation. It is valid until the next Apply.
func (g *Game) Seen() *belkan.Observation { return g.seen }

// Sheet returns the part of the agent's sheet that lies on the map. Only Apply may draw on it.
func (g *Game) Sheet() *belkan.Sheet { return g.sheet }

// Plan returns what is left of the agent's plan, as the letters f, l and r.
func (g *Game) Plan() string { return string(g.plan) }

// Name implements referee.Game.
func (*Game) Name() string { return Name }

// Revision implements referee.Game.
func (*Game) Revision() uint32 { return 1 }

// Seats implements referee.Game.
func (*Game) Seats() int { return 1 }

// Brief implements referee.Game.
func (g *Game) Brief(start *agentv1.Start) {
	rows, columns := g.sheet.Size()
	start.Rules = &agentv1.Start_Belkan{Belkan: &agentv1.BelkanRules{
		Ruleset: string(g.rules), Steps: uint32(g.steps),
		SheetRows: uint32(max(minSheetSide, rows)), SheetColumns: uint32(max(minSheetSide, columns)),
	}}
}

// ToAct implements referee.Game.
func (g *Game) ToAct() int {
	if g.world.Steps() == g.steps {
		return 0
	}
	return 1
}

// Observe implements referee.Game.
func (g *Game) Observe(observation *agentv1.Observation) {
	if observation.GetBelkan() == nil {
		observation.View = &agentv1.Observation_Belkan{Belkan: new(agentv1.BelkanView)}
	}
	belkanwire.WriteView(g.seen, observation.GetBelkan())
}

// Apply implements referee.Game.
func (g *Game) Apply(action *agentv1.Action) error {
	move := action.GetBelkan()
	if move == nil {
		return referee.Refuse("this match is belkan, and the action has no belkan move")
	}
	step, err := belkan.ParseAction(move.GetAction())
	if err != nil {
		return &referee.Refusal{Reason: err.Error()}
	}

	g.last = step
	for _, run := range move.GetSheet() {
		g.sheet.SetRun(belkanwire.Run(run))
		g.percent = nil
	}
	g.plan = g.plan.after(step)
	g.recordedPlan = g.recordedPlan.after(step)
	if move.GetPlan() != "" {
		g.plan = newPlan(move.GetPlan())
	}
	if err := g.world.Act(step); err != nil {
		return fmt.Errorf("step %d: %w", g.world.Steps(), err)
	}
	if g.ToAct() != 0 {
		g.seen = g.world.Look()
	}
	return nil
}

// Played implements referee.Game.
func (g *Game) Played() *agentv1.Action {
	g.played.Note = ""
	*g.played.GetBelkan() = agentv1.BelkanMove{Action: g.last.String()}
	return g.played
}

// Annotate implements referee.Game.
func (g *Game) Annotate(played *agentv1.Action) {
	move := played.GetBelkan()
	move.Sheet = append(move.Sheet, belkanwire.Runs(g.sheet.Changes())...)
	if g.plan != g.recordedPlan && g.plan != "" {
		move.Plan = string(g.plan)
		g.recordedPlan = g.plan
	}
}

// Check implements referee.Game. It is FNV-1a over whole numbers.
func (g *Game) Check() uint32 {
	player, sum := g.world.Player(), g.mapSum
	for _, n := range [...]int{
		int(g.last), player.Row, player.Column, int(player.Heading),
		g.world.Life(), int(g.world.Hand()), g.world.Missions(), g.world.Deaths(),
	} {
		sum = (sum ^ uint32(n)) * 16777619
	}
	return sum
}

// Result implements referee.Game. An agent that fails keeps its scores so far.
func (g *Game) Result(failed []bool) *matchv1.Result {
	if g.percent == nil {
		g.percent = new(g.world.Map().Percent(g.sheet, g.rules))
	}
	result := &matchv1.Result{Steps: uint32(g.world.Steps()), Ending: "step_limit", Seats: []*matchv1.SeatResult{{
		Outcome: referee.OutcomeNone,
		Metrics: map[string]float64{
			"map_percent": *g.percent,
			"missions":    float64(g.world.Missions()),
			"deaths":      float64(g.world.Deaths()),
		},
	}}}
	if g.world.Deaths() > 0 {
		result.Seats[0].Deaths = map[string]uint32{}
		for cause, count := range g.world.DeathsByCause() {
			result.Seats[0].Deaths[string(cause)] = uint32(count)
		}
	}
	if failed[0] {
		result.Ending = referee.EndingForfeit
	}
	return result
}
