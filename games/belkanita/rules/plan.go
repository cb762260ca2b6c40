package rules

import (
	"errors"
	"fmt"
)

// An Entry is one cell of a plan. Op is -1 to dig the cell, +1 to raise it, or 0.
type Entry struct {
	Cell
	Op int `json:"op"`
}

// A Plan is a pipe from the leak to a plant.
type Plan []Entry

// Impact returns the ecological impact that building the plan would have.
func (p Plan) Impact(m *Map) int {
	impact := 0
	for i, entry := range p {
		terrain := m.At(entry.Cell)
		switch entry.Op {
		case -1:
			impact += Impact(Dig, terrain)
		case 1:
			impact += Impact(Raise, terrain)
		}
		if i > 0 {
			impact += Impact(Install, m.At(p[i-1].Cell)) + Impact(Install, terrain)
		}
	}
	return impact
}

// Validate says why the course's engine rejects the plan, or returns nil.
func (p Plan) Validate(m *Map, leak Cell, impactLimit int) error {
	switch {
	case len(p) == 0:
		return errors.New("the plan is empty")
	case p[0].Cell != leak:
		return p.fault(0, "is not on the leak")
	case m.At(p[len(p)-1].Cell) != Plant:
		return p.fault(len(p)-1, "is the last, and is not on a plant")
	}
	for i, entry := range p {
		before := p[max(i-1, 0)]
		from, to := m.Height(before.Cell)+before.Op, m.Height(entry.Cell)+entry.Op
		switch {
		case !m.Has(entry.Cell):
			return p.fault(i, "is outside the map")
		case m.At(entry.Cell) == Forest:
			return p.fault(i, "is in the forest")
		case m.At(entry.Cell) == Water && entry.Op != 0:
			return p.fault(i, "digs or raises water")
		case distance(entry.Row, before.Row)+distance(entry.Column, before.Column) > 1:
			return p.fault(i, "is not next to the entry before it")
		case !Flows(from, to):
			return p.fault(i, fmt.Sprintf("takes the pipe from height %d to height %d", from, to))
		}
	}
	if impact := p.Impact(m); impact > impactLimit {
		return fmt.Errorf("the plan's impact is %d, and the limit is %d", impact, impactLimit)
	}
	return nil
}

// Buildable says why the agents could not build a plan that Validate accepts, or
// returns nil. The course's engine does not ask this.
func (p Plan) Buildable(m *Map) error {
	seen := make(map[Cell]bool, len(p))
	for i, entry := range p {
		switch {
		case m.At(entry.Cell) == Wall:
			return p.fault(i, "is on a wall")
		case m.At(entry.Cell) == Precipice:
			return p.fault(i, "is on a precipice")
		case entry.Op != 0 && !m.CanReshape(entry.Cell, entry.Op):
			return p.fault(i, fmt.Sprintf("has the op %d, which neither DIG nor RAISE can carry out there", entry.Op))
		case seen[entry.Cell]:
			return p.fault(i, "repeats a cell")
		}
		seen[entry.Cell] = true
	}
	return nil
}

func (p Plan) fault(index int, what string) error {
	return fmt.Errorf("entry %d of the plan, at (%d, %d), %s", index+1, p[index].Row, p[index].Column, what)
}

func distance(a, b int) int { return max(a-b, b-a) }
