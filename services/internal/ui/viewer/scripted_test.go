package viewer_test

import (
	"context"
	"math/rand/v2"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// scripted gives a game frames: the one at index n after n steps, and none past the last.
type scripted struct {
	game.Kind
	frames []*gamev1.Frame
}

func withFrames(kind game.Kind, frames ...string) scripted {
	s := scripted{Kind: kind}
	for _, text := range frames {
		frame := new(gamev1.Frame)
		must(0, protojson.Unmarshal([]byte(text), frame))
		s.frames = append(s.frames, frame)
	}
	return s
}

func (s scripted) Start(ctx context.Context, spec *matchv1.Spec) (game.Instance, error) {
	match, err := s.Kind.Start(ctx, spec)
	return &scriptedMatch{Instance: match, frames: s.frames}, err
}

type scriptedMatch struct {
	game.Instance
	frames []*gamev1.Frame
	steps  int
}

func (m *scriptedMatch) Apply(action *agentv1.Action) error {
	err := m.Instance.Apply(action)
	if err == nil {
		m.steps++
	}
	return err
}

func (m *scriptedMatch) Frame() *gamev1.Frame {
	if m.steps >= len(m.frames) {
		return nil
	}
	return m.frames[m.steps]
}

// terrain is the cells of a survey, with the red part of their colours.
var terrain = map[rune]int{'g': 0x78, 'w': 0x28, 'r': 0xc8, '?': 0xa0}

// survey returns the frames of a large match: a map of 100 by 100 with two panels. In each
// step two tokens move with their areas and lines, and some cells of each grid change.
func survey(kind game.Kind, steps int) scripted {
	const side, changes = 100, 16
	random := rand.New(rand.NewPCG(1, 2))
	legend := map[string]*gamev1.Look{
		"g": {Color: "#78c850", Label: "Grass"},
		"w": {Color: "#2878f0", Label: "Water"},
		"r": {Color: "#c8a078", Label: "Road"},
		"?": {Color: "#a0a0a0", Label: "Unknown"},
	}
	s := scripted{Kind: kind}
	for step := range steps + 1 {
		var grids []*gamev1.Grid
		for _, title := range []string{"The world", "First sheet", "Second sheet"} {
			grid := new(gamev1.Grid)
			if step == 0 {
				grid = &gamev1.Grid{Title: title, Legend: legend}
				for range side {
					grid.Rows = append(grid.Rows, strings.Repeat("?", side))
				}
			}
			for range changes {
				change := &gamev1.Change{Row: random.Uint32N(side), Column: random.Uint32N(side)}
				change.Cell = string("gwr"[random.IntN(3)])
				grid.Changes = append(grid.Changes, change)
			}
			grids = append(grids, grid)
		}
		addWalker(grids[0], "Engineer", "crimson", 10, float64(step%90))
		addWalker(grids[0], "Technician", "gold", 20, float64(step/3%90))
		s.frames = append(s.frames, &gamev1.Frame{Grid: grids[0], Panels: grids[1:]})
	}
	return s
}

func addWalker(grid *gamev1.Grid, name, color string, row, column float64) {
	token := &gamev1.Token{Id: name, Label: name, Color: color, Row: row, Column: column, Heading: new(90.0)}
	cone := &gamev1.Area{Color: color, Label: name + "'s cone"}
	for i := range 16 {
		cone.Cells = append(cone.Cells, &gamev1.Point{Row: row - 1 + float64(i/4), Column: column + float64(i%4)})
	}
	plan := &gamev1.Line{Color: color, Dashed: true, Label: name + "'s plan"}
	plan.Points = []*gamev1.Point{{Row: row, Column: column}, {Row: row, Column: 95}, {Row: 30, Column: 95}}
	grid.Tokens = append(grid.Tokens, token)
	grid.Areas = append(grid.Areas, cone)
	grid.Lines = append(grid.Lines, plan)
}
