// Package world is the true state of a match of Belkanita, as the course's engine
// keeps it. Agents must not link it.
package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// An Agent is the true state of the engineer or the technician.
type Agent struct {
	rules.Body
	Energy int
	// Seconds is the thinking time that it has reported.
	Seconds float64
	// Collided, Fell and Action are about the last step.
	Collided bool
	Fell     bool
	Action   rules.Action
	// Strayed is true if it has ever ended a step where level 0 forbids it to be.
	Strayed bool
	// Sheet, Plan and Route are what it has drawn.
	Sheet *rules.Map
	Plan  rules.Plan
	Route []rules.Cell
}

// A World is a match. Callers read its fields, and change them only through Play.
type World struct {
	Case rules.Case
	// Map has the present heights.
	Map    *rules.Map
	Leak   rules.Cell
	Agents [2]Agent
	// Pipes has, for each cell with a pipe, the bit 1<<heading for each way that it leads.
	Pipes  map[rules.Cell]uint8
	Impact int
	// Steps is the number of the last step that was played.
	Steps int
	// HandOver is the step after which the agents take over, in a match from a position.
	HandOver int
	// Ending is empty until the match is over.
	Ending Ending
	// Printed is what the course's engine would have printed so far, without its report.
	Printed []string

	sheets   sheetScore
	drawn    int  // outputs of the generator that the set-up used
	goalMet  bool // the level's own end has come
	won      bool // and it was a win; levels 0 and 1 do not use this
	called   bool // in the last step, the engineer called the technician
	reshaped bool // in the last step, the engineer dug or raised its cell
	joined   []rules.Cell
}

var courseNames = [2]struct{ lower, title string }{{"ingeniero", "Ingeniero"}, {"tecnico", "Técnico"}}

// A StartError is a start on a cell that the course's engine refuses.
type StartError struct {
	Role    rules.Role
	Cell    rules.Cell
	Terrain rules.Terrain
}

// Printed returns the line with which the course's engine refuses the start.
func (e *StartError) Printed() string { return badPlace(e.Cell, courseNames[e.Role].lower) }

func (e *StartError) Error() string {
	return fmt.Sprintf("the %s cannot start on %c: %s", e.Role, e.Terrain, e.Printed())
}

func badPlace(c rules.Cell, whose string) string {
	return fmt.Sprintf("Posicion (%d,%d) no es de tipo válido para el %s", c.Row, c.Column, whose)
}

// New sets a case up on a copy of a map.
func New(m *rules.Map, c rules.Case) (*World, error) {
	if err := check(m, c); err != nil {
		return nil, err
	}
	w := &World{Case: c, Map: m.Clone(), Pipes: map[rules.Cell]uint8{}, sheets: newSheetScore(m)}
	for _, goal := range c.Goals {
		if !m.At(goal).Open() {
			w.print(badPlace(goal, "objetivo"))
		}
	}
	w.place(newGenerator(c.Seed))
	for role, agent := range w.Agents {
		terrain := m.At(agent.Cell)
		if c.Level == 0 && terrain != rules.Road || c.Level == 1 && !isRoad(terrain) {
			w.print(
				fmt.Sprintf("Error en la colocación del agente %s en el nivel %d", courseNames[role].title, c.Level),
			)
		}
	}
	return w, nil
}

func check(m *rules.Map, c rules.Case) error {
	if err := c.Validate(); err != nil {
		return err
	}
	for role, start := range c.Starts {
		// A start outside the map is accepted, because one of the course's cases has one.
		if m.Has(start.Cell) && !m.At(start.Cell).Open() {
			return &StartError{rules.Role(role), start.Cell, m.At(start.Cell)}
		}
	}
	if len(c.Goals) > 0 && !m.Has(c.Goals[0]) {
		return fmt.Errorf("the leak (-O) is at (%d, %d), outside the map of %d by %[3]d cells",
			c.Goals[0].Row, c.Goals[0].Column, m.Size())
	}
	needsSpot := len(c.Goals) == 0 || slices.ContainsFunc(c.Starts[:], isRandom)
	if needsSpot && !hasOpenCell(m) {
		return errors.New("the map has only P, M and B, so no cell can be drawn for an agent or the leak")
	}
	return nil
}

func isRandom(start rules.Pose) bool { return start.Row == -1 || start.Column == -1 }

func hasOpenCell(m *rules.Map) bool {
	for i := range m.Size() * m.Size() {
		if m.At(rules.Cell{Row: i / m.Size(), Column: i % m.Size()}).Open() {
			return true
		}
	}
	return false
}

// place puts the agents and the leak on the map, with the draws that the course's engine makes.
func (w *World) place(random *generator) {
	for role, start := range w.Case.Starts {
		if isRandom(start) {
			start.Cell = w.spot(random)
		} else {
			random.draw()
			random.draw()
		}
		w.Agents[role] = Agent{
			Body:   rules.Body{Pose: start, Role: rules.Role(role), Shoes: w.Map.At(start.Cell) == rules.Shoes},
			Energy: w.Case.Energy,
			Sheet:  rules.NewMap(w.Map.Size(), rules.Unknown),
		}
	}
	if len(w.Case.Goals) > 0 {
		w.Leak = w.Case.Goals[0]
	} else {
		w.Leak = w.spot(random)
	}
	w.drawn = random.drawn
}

func (w *World) spot(random *generator) rules.Cell {
	for {
		cell := rules.Cell{Row: random.roll(w.Map.Size()), Column: random.roll(w.Map.Size())}
		if w.Map.At(cell).Open() {
			return cell
		}
	}
}

func (w *World) print(line string) { w.Printed = append(w.Printed, line) }
