// Package game is the Go SDK for writing a game that Palestra referees. A game is one type with
// the methods of Game. The SDK seeds its random numbers, refuses illegal moves, shortens its frames
// and reports its panics.
//
// This package needs only the standard library. Package stdiogame runs a game as a program, and
// package grpcgame serves it over gRPC.
package game

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/palestra-arena/palestra/clients/go/agent"
)

// Game is the state of one match. Move is any type that encoding/json can read and write. Equal
// starts and equal moves must give equal states.
//
// A game may also be a Checker, a Drawer or a Copier.
type Game[Move any] interface {
	// ToAct returns the seat that is to act, from 1, or 0 if the match is over.
	ToAct() int
	// View returns what that seat is shown, as any value that encoding/json can write.
	View() any
	// LegalMoves returns the moves that the seat may make. Only a Checker may return none.
	LegalMoves() []Move
	// Apply plays a legal move. All chance must come from random, which the game must not keep.
	Apply(move Move, random *rand.Rand)
	// Result says how the seats stand. It is called after every move.
	Result() Result
}

// Checker is a game that decides by itself which moves to accept. Any other game accepts exactly
// its LegalMoves.
type Checker[Move any] interface {
	// Check returns an error that tells the agent why a move is refused. It must change nothing.
	Check(move Move) error
}

// Drawer is a game that can be watched.
type Drawer interface {
	// Frame draws the whole state. The SDK sends only what has changed in a large grid.
	Frame() Frame
}

// Copier is a game whose state agents may search, if its game.yaml says that it is open. G is the
// game's own type. The state goes to agents through encoding/json, so its fields must be exported.
type Copier[G any] interface {
	// Copy returns a state that shares nothing that Apply changes.
	Copy() G
}

// Start is how a match begins.
type Start struct {
	Seats int
	// Rand is the generator that Apply gets too. It is seeded from Secret, or else from Seed.
	Rand *rand.Rand
	// Seed is below 2^31, so an agent could search for it. Prefer Rand.
	Seed uint32
	// Secret is 64 hexadecimal digits in a hidden case, and otherwise empty.
	Secret string
	// History is how many moves the referee plays before the agents take over. A game that tells
	// something only in its first view should tell it again then.
	History int

	open bool // whether agents get snapshots
}

// Result is how the seats stand.
type Result struct {
	// Ending says why the match is over, in lower case with underscores. It is read only at the end.
	Ending string
	// Ranks has each seat's place, from 1. Equal ranks are a draw. It is read only at the end, and a
	// team has none.
	Ranks []int
	// Metrics has each seat's scores so far, by name. Before the end, nil leaves them as they were.
	Metrics []map[string]float64
	// Report is the game's own account of the match, which `palestra play --report` prints. It is
	// read only at the end, and may hold ThinkSeconds.
	Report string
}

// ThinkSeconds stands in a Report for the time that the agents were charged. A game is not told
// that time, since its states must not depend on it.
const ThinkSeconds = "{think_seconds}"

// Definition is a game as a program offers it.
type Definition struct {
	// Agents are the game's own agents. The program plays as one when it is started with the
	// arguments "--agent NAME". Define adds mcts to those of a Copier.
	Agents []agent.Definition

	begin func(start Start, settings []byte) (match, error)
}

// Define returns the definition of a game. The function begin returns the first state of a match,
// or says what is wrong with its settings, which encoding/json has read into a Settings. It may be
// called from several goroutines at once.
func Define[Settings, Move any, G Game[Move]](
	begin func(Start, Settings) (G, error), agents ...agent.Definition,
) Definition {
	var state G
	if _, ok := any(state).(Copier[G]); ok {
		agents = append(slices.Clone(agents), mctsDefinition[Move, G]())
	}
	return Definition{
		Agents: agents,
		begin: func(start Start, text []byte) (match, error) {
			var settings Settings
			if err := decodeSettings(text, &settings); err != nil {
				return nil, err
			}
			state, err := begin(start, settings)
			if err != nil {
				return nil, err
			}
			return &typedMatch[Move, G]{game: state, start: start}, nil
		},
	}
}

// newRand returns a generator whose outputs tell nothing of the secret.
func newRand(seed uint32, secret string) *rand.Rand {
	if secret == "" {
		secret = fmt.Sprint(seed)
	}
	return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(secret))))
}
