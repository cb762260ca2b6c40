package protocol

import "time"

// The limits of a game's definition.
const (
	MaxSeats = 16
	MaxTurns = 100_000
	// MaxTextBytes bounds a summary, a label or a scenario's name.
	MaxTextBytes = 200

	maxAddressBytes  = 270
	maxMetrics       = 16
	maxAgents        = 32
	maxSettingsBytes = 512 << 10
	maxAnswerTime    = 10 * time.Minute
)

// The limits of a game's messages.
const (
	// maxViewBytes bounds all that an agent is sent in a turn: view, legal moves and snapshot.
	maxViewBytes  = 512 << 10
	maxFrameBytes = 1 << 20
	// maxDepth bounds the nesting of a view, a move or a setting.
	maxDepth = 24
	// maxCauseBytes bounds the game's own words in an error.
	maxCauseBytes = 1000

	// startupTime is added to the time for the first answer.
	startupTime = 20 * time.Second
)

// The budgets of a record. Its states lose their views and legal moves once they pass
// viewBudget together, and their frames once they pass frameBudget. What is left of a state
// cannot be dropped, so past stateLimit the match cannot go on.
const (
	viewBudget  = 4 << 20
	frameBudget = 16 << 20
	stateLimit  = 24 << 20

	// moveBudget is shared evenly among a match's turns, and moveReserve among its seats, so that
	// no agent can fill a record. What a move has over its turn's share comes from the reserve.
	moveBudget   = 8 << 20
	moveReserve  = 4 << 20
	maxMoveBytes = 256 << 10
)
