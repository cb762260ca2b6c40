// Package agent is the Go SDK for writing Palestra agents. An agent is one
// method, Act, and a Definition says how to make one for each match.
//
// This package needs only the standard library. Package grpcagent serves
// definitions over gRPC.
package agent

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/knights"
)

// The games that have types of their own, as Start and Definition name them.
const (
	Knights = "knights"
	Belkan  = "belkan"
)

// Agent plays one seat of one match.
type Agent interface {
	// Act answers an observation. The context ends when the match does; a long
	// search should watch it as well as the time left.
	Act(ctx context.Context, obs *Observation) Action
}

// Func is an Agent that is only a function.
type Func func(ctx context.Context, obs *Observation) Action

// Act calls f.
func (f Func) Act(ctx context.Context, obs *Observation) Action { return f(ctx, obs) }

// Ender is an Agent that wants to hear how its match ended.
type Ender interface {
	End(result Result)
}

// Start is all that an agent is told before its first turn.
type Start struct {
	MatchID string
	Game    string
	Seat    int // from 1; in knights, the player
	Seats   int // how many the match has
	Clock   Clock
	Options Options
	// Rand is the agent's own random number generator, seeded by the referee. An agent that uses no
	// other one, and does not watch the clock, plays the same match every time.
	Rand *rand.Rand
	// Now tells the time.
	Now func() time.Time
	// Belkan is set in Belkan matches.
	Belkan *BelkanStart
	// Custom is set in the matches of a custom game.
	Custom *CustomStart
}

// BelkanStart is the part of Start that is Belkan's own.
type BelkanStart struct {
	Ruleset belkan.Ruleset
	Steps   int
	// Sheet is where the agent draws its map. Changes go to the referee with
	// each action.
	Sheet *belkan.Sheet
}

// Clock is a time control. A limit of 0 does not apply.
type Clock struct {
	Move      time.Duration // for each turn
	Bank      time.Duration // for all turns together
	Increment time.Duration // added to the bank after each turn
}

// Observation is what an agent sees on its turn. It is valid until Act returns.
type Observation struct {
	Turn     int           // from 1
	TimeLeft time.Duration // until this turn is lost: the move limit or the bank, whichever is less
	BankLeft time.Duration // 0 if there is no bank
	TimeUsed time.Duration
	// Rejection says why the last action for this turn was refused. It is empty
	// the first time that a turn is asked for.
	Rejection string

	Knights *knights.Position   // set in knights
	Belkan  *belkan.Observation // set in Belkan
	Custom  *CustomView         // set in a custom game
}

// Action is an agent's answer. Only the fields of the game in play are read.
type Action struct {
	Knights knights.Move
	Belkan  belkan.Action
	// Move is the move in a custom game: any value that json.Marshal can write.
	Move any
	// Plan is what a Belkan agent means to do after this action, for replays. It
	// stands for as long as the agent follows it, so it need be given only once.
	Plan []belkan.Action
	// Note is a short remark for replays.
	Note string
}

// Result is how a match went for an agent.
type Result struct {
	Ending  string // the game's own word, such as "wipeout", or "forfeit"
	Outcome string // "win", "loss", "draw" or "none"
	Status  string // "ok", or how the agent failed
	Cause   string // the failure in plain words
	Metrics map[string]float64
}

// NewRand returns the random number generator that an agent gets for a seed.
func NewRand(seed uint32) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0x9e3779b97f4a7c15)) }
