// Package testmap makes small maps and cases for tests, and plays scripts on them.
package testmap

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
	"github.com/palestra-arena/palestra/games/belkanita/world"
)

// Parse returns a map from rows of letters and of heights, with spaces between the rows.
// Precipices make it square.
func Parse(t testing.TB, letters, heights string) *rules.Map {
	t.Helper()
	rows, digits := strings.Fields(letters), strings.Fields(heights)
	if len(letters) != len(heights) {
		t.Fatal("the letters and the heights differ in number")
	}
	m := rules.NewMap(max(len(rows), len(rows[0])), rules.Precipice)
	for row, text := range rows {
		for column, letter := range []byte(text) {
			m.Set(rules.Cell{Row: row, Column: column}, rules.Terrain(letter), int(digits[row][column]-'0'))
		}
	}
	return m
}

// Case returns the case of a command line. Its leak is at (0, 0) unless the line has one.
func Case(t testing.TB, line string) rules.Case {
	t.Helper()
	c := rules.DefaultCase()
	if err := c.Parse(line + " -O 0 0"); err != nil {
		t.Fatal(err)
	}
	c.Goals = c.Goals[:1]
	return c
}

// Random returns a map that is dense in every terrain and in cliffs, and has no border.
func Random(random *rand.Rand, size int) *rules.Map {
	const letters = "CCCCCCSSSHHHADXUBMP"
	heights := [...]int{1, 2, 2, 2, 2, 3, 3, 4}
	m := rules.NewMap(size, rules.Precipice)
	for cell := range m.Cells() {
		m.Set(cell, rules.Terrain(letters[random.IntN(len(letters))]), heights[random.IntN(len(heights))])
	}
	return m
}

// RandomCase puts the agents and the leak on any open cells, which may be the same.
// The case may have no solution.
func RandomCase(random *rand.Rand, m *rules.Map, level int) rules.Case {
	spot := func() rules.Cell {
		for {
			if cell := (rules.Cell{Row: random.IntN(m.Size()), Column: random.IntN(m.Size())}); m.At(cell).Open() {
				return cell
			}
		}
	}
	c := rules.DefaultCase()
	c.Level = level
	for role := range c.Starts {
		c.Starts[role] = rules.Pose{Cell: spot(), Heading: rules.Heading(random.IntN(8))}
	}
	c.Goals = []rules.Cell{spot()}
	return c
}

// Play returns the world after a script. It fails the test if an agent collides or falls,
// or if the match ends before the script does.
func Play(t testing.TB, m *rules.Map, c rules.Case, script []route.Actions) *world.World {
	t.Helper()
	w, err := world.New(m, c)
	if err != nil {
		t.Fatal(err)
	}
	for _, actions := range script {
		if w.Ending != "" {
			t.Fatalf("%s: step %d of %d ends the match with %s, on\n%s", c, w.Steps, len(script), w.Ending, m)
		}
		w.Play(rules.Move{
			Engineer:   rules.Choice{Action: actions[rules.Engineer]},
			Technician: rules.Choice{Action: actions[rules.Technician]},
		})
		for _, agent := range w.Agents {
			if agent.Collided || agent.Fell {
				t.Fatalf("%s: the %s collides or falls in step %d, on\n%s", c, agent.Role, w.Steps, m)
			}
		}
	}
	return w
}
