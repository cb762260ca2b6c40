// Package match offers Belkanita on Palestra's game SDK: its settings, its metrics, its
// frames and its own agent. The rules themselves are in packages rules and world.
package match

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/games/belkanita/player"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// Definition returns the game.
func Definition() game.Definition { return game.Define(begin, player.Master()) }

// match is one match. Its one seat chooses for both agents, so a turn is a step.
type match struct {
	world *world.World
	// startMap and startCase are as they were at the start, with every random place drawn.
	startMap  *rules.Map
	startCase rules.Case
	moves     []rules.Move
	picture   *picture
}

func begin(start game.Start, s settings) (*match, error) {
	m, c, err := s.resolve(start)
	if err != nil {
		return nil, err
	}
	w, err := world.New(m, c)
	if err != nil {
		return nil, err
	}
	w.HandOver = start.History
	for role, agent := range w.Agents {
		c.Starts[role] = agent.Pose
	}
	c.Goals = []rules.Cell{w.Leak}
	return &match{world: w, startMap: m, startCase: c, moves: usefulMoves(), picture: newPicture(w)}, nil
}

// usefulMoves returns the pairs of actions of which each can have an effect.
func usefulMoves() []rules.Move {
	pair := func(engineer, technician rules.Action) rules.Move {
		return rules.Move{Engineer: rules.Choice{Action: engineer}, Technician: rules.Choice{Action: technician}}
	}
	var moves []rules.Move
	shared := []rules.Action{rules.Idle, rules.Walk, rules.TurnRight, rules.TurnLeft}
	for _, engineer := range append(shared, rules.Jump, rules.Come, rules.Dig, rules.Raise) {
		for _, technician := range shared {
			moves = append(moves, pair(engineer, technician))
		}
	}
	return append(moves, pair(rules.Install, rules.Install))
}

// ToAct implements game.Game.
func (m *match) ToAct() int {
	if m.world.Ending != "" {
		return 0
	}
	return 1
}

// View implements game.Game.
func (m *match) View() any { return m.world.View() }

// LegalMoves implements game.Game. Check accepts any other pair of actions too.
func (m *match) LegalMoves() []rules.Move { return m.moves }

// Check implements game.Checker. As in the course, an action that cannot work is still played.
func (m *match) Check(move rules.Move) error {
	for _, choice := range []rules.Choice{move.Engineer, move.Technician} {
		if choice.Seconds < 0 {
			return errors.New("seconds must not be negative")
		}
		for _, stroke := range choice.Draw {
			if i := strings.IndexFunc(stroke.Letters, func(r rune) bool { return r <= ' ' || r > '~' }); i >= 0 {
				return fmt.Errorf("a sheet takes only visible ASCII characters, and not %.1q", stroke.Letters[i:])
			}
		}
	}
	return nil
}

// Apply implements game.Game.
func (m *match) Apply(move rules.Move, _ *rand.Rand) {
	m.world.Play(move)
	m.picture.update(move)
}

// Frame implements game.Drawer.
func (m *match) Frame() game.Frame { return m.picture.frame() }
