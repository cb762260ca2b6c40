// Package referee is the authority in a match. Play holds the true state in a
// Game, talks to each agent through a Seat, keeps the clocks and returns a Record,
// which Verify can check at any later time.
//
// It knows no game and no transport by name.
package referee

import (
	"fmt"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Game is the state and rules of one match. It must be deterministic: the same
// set-up and actions always lead to the same state. Seats count from 1.
type Game interface {
	// Name returns the game's name in the protocol.
	Name() string
	// Revision returns the revision of the rules that it plays.
	Revision() uint32
	// Seats returns the number of seats.
	Seats() int
	// Brief sets the rules in a start message.
	Brief(start *agentv1.Start)

	// ToAct returns the seat that is to act, or 0 when the game is over. A game
	// of simultaneous moves asks its seats in turn and holds back the effects.
	ToAct() int
	// Observe sets the view of the seat that is to act. It may write over the view
	// that is already there.
	Observe(observation *agentv1.Observation)
	// Apply plays that seat's action. After a *Refusal nothing has changed; any
	// other error means that the match cannot go on.
	Apply(action *agentv1.Action) error

	// Played returns the last action, with only the fields that the rules need. It is valid until
	// the next call.
	Played() *agentv1.Action
	// Annotate adds to an action from Played what the agent has reported, such
	// as its sheet, since the last call. The record may skip it for some steps.
	Annotate(played *agentv1.Action)
	// Check returns a digest of the state. Records hold it, so it must never
	// change within a revision, nor depend on what Annotate reports.
	Check() uint32

	// Result scores the game as it stands, given which seats have failed. It sets
	// the steps, the ending, the winner, and each seat's outcome and metrics.
	Result(failed []bool) *matchv1.Result
}

// StateGame is a game whose states go into its records, so that they can be shown without
// running its rules.
type StateGame interface {
	Game
	// State returns the present state as a record stores it. It must not be changed.
	State() *gamev1.State
	// Expect gives the state that a record has after the next action. A game that is played
	// back takes it as its own. A game that runs its rules compares the two.
	Expect(state *gamev1.State)
}

// Refusal says why an agent's message is not accepted. The agent is told, and is
// asked again.
type Refusal struct{ Reason string }

// Refuse returns a *Refusal with a formatted reason.
func Refuse(format string, args ...any) error { return &Refusal{Reason: fmt.Sprintf(format, args...)} }

func (r *Refusal) Error() string { return r.Reason }

// EndingForfeit is the ending of any game in which an agent failed.
const EndingForfeit = "forfeit"

// The outcomes of a match for a seat.
const (
	OutcomeWin  = "win"
	OutcomeLoss = "loss"
	OutcomeDraw = "draw"
	OutcomeNone = "none" // the game has no winner
)
