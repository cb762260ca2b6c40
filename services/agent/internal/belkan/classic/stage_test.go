package classic_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

// stage is a world where nothing moves but the player, so that a test can set a
// scene. It is drawn as rows of letters: terrain, a thing on earth (a door on a
// doorway), '.' for earth, and '^' for the player, who faces north.
type stage struct {
	t       *testing.T
	agent   agent.Agent
	sheet   *belkan.Sheet
	terrain *belkan.Sheet
	things  map[belkan.Cell]belkan.Thing
	belkan.Pose
	seen     belkan.Observation
	backpack []belkan.Thing
	turn     int
	last     agent.Action
}

const stageSteps = 1000

func newStage(t *testing.T, d agent.Definition, seed uint32, rows ...string) *stage {
	t.Helper()
	s := &stage{
		t: t, sheet: belkan.NewSheet(100, 100), terrain: belkan.NewSheet(len(rows), len(rows[0])),
		things: map[belkan.Cell]belkan.Thing{}, seen: belkan.Observation{Life: belkan.FullLife, Hand: belkan.Nothing},
	}
	for r, row := range rows {
		for c, letter := range []byte(row) {
			cell, ground := belkan.Cell{Row: r, Column: c}, belkan.Earth
			switch {
			case belkan.Terrain(letter).Valid():
				ground = belkan.Terrain(letter)
			case letter == '^':
				s.Cell = cell
			case letter == 'd':
				s.things[cell], ground = belkan.Door, belkan.Doorway
			case letter != '.':
				s.things[cell] = belkan.Thing(letter)
			}
			s.terrain.Set(cell, ground)
		}
	}
	var err error
	s.agent, err = d.Begin(agent.Start{
		Game: agent.Belkan, Rand: agent.NewRand(seed),
		Belkan: &agent.BelkanStart{Ruleset: belkan.Missions, Steps: stageSteps, Sheet: s.sheet},
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// located gives the next observation the player's position.
func (s *stage) located() *stage {
	s.seen.HasGPS, s.seen.GPS = true, s.Cell
	return s
}

func (s *stage) holding(item belkan.Thing) *stage {
	s.seen.Hand = item
	return s
}

// play plays some steps and returns the actions' names.
func (s *stage) play(steps int) string {
	names := make([]string, steps)
	for i := range names {
		s.look()
		s.turn++
		s.last = s.agent.Act(s.t.Context(), &agent.Observation{Turn: s.turn, Belkan: &s.seen})
		s.seen.HasGPS, s.seen.Reset = false, false
		s.perform(s.last.Belkan)
		names[i] = s.last.Belkan.String()
	}
	return strings.Join(names, " ")
}

// expect fails the test unless the agent's next actions are the given ones.
func (s *stage) expect(actions string) {
	s.t.Helper()
	if got := s.play(len(strings.Fields(actions))); got != actions {
		s.t.Fatalf("it did %q, want %q", got, actions)
	}
}

func (s *stage) look() {
	for i, c := range s.Cone() {
		s.seen.Terrain[i], s.seen.Surface[i] = belkan.Precipice, belkan.Nothing
		if s.terrain.Contains(c) {
			s.seen.Terrain[i] = s.terrain.At(c)
		}
		if thing, ok := s.things[c]; ok {
			s.seen.Surface[i] = thing
		}
	}
	s.seen.Gifts = nil
	for c, thing := range s.things {
		if thing == belkan.Gift {
			s.seen.Gifts = append(s.seen.Gifts, c)
		}
	}
}

func (s *stage) perform(action belkan.Action) {
	switch action {
	case belkan.Forward:
		ground := s.seen.Terrain[belkan.ConeAhead]
		if s.things[s.Ahead()] != 0 || ground == belkan.Wall || ground == belkan.Precipice {
			s.t.Fatalf("step %d walks from %v into something", s.turn, s.Pose)
		}
		if s.Cell = s.Ahead(); ground == belkan.GPS {
			s.located()
		}
	case belkan.Left:
		s.Heading = s.Heading.Left()
	case belkan.Right:
		s.Heading = s.Heading.Right()
	case belkan.Pickup:
		s.seen.Hand = s.things[s.Ahead()]
		delete(s.things, s.Ahead())
	case belkan.Push:
		s.backpack, s.seen.Hand = append(s.backpack, s.seen.Hand), belkan.Nothing
	case belkan.Pop:
		s.seen.Hand, s.backpack = s.backpack[0], s.backpack[1:]
	case belkan.Throw:
		s.seen.Hand = belkan.Nothing
	case belkan.Give:
		if s.seen.Hand != belkan.Gift {
			delete(s.things, s.Ahead())
		}
		if s.seen.Hand != belkan.Key {
			s.seen.Hand = belkan.Nothing
		}
	}
}

// die moves the player as a death does.
func (s *stage) die(to belkan.Cell) {
	s.Pose, s.backpack = belkan.Pose{Cell: to}, nil
	s.seen.Reset, s.seen.HasGPS, s.seen.Hand = true, false, belkan.Nothing
}
