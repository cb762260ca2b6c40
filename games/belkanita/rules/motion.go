package rules

// A Body is what decides where an agent can go.
type Body struct {
	Pose
	Role  Role
	Shoes bool
}

// An Outcome is how a Walk or a Jump ends.
type Outcome int

// The outcomes. After a collision or a fall the agent is still on its cell.
const (
	Enters Outcome = iota
	Collides
	Falls
)

// Target returns the cell that a Walk or a Jump aims at. The technician cannot
// jump, and pays for a Jump by the slope to the cell ahead.
func (b Body) Target(action Action) Cell {
	if action == Jump && b.Role == Engineer {
		return b.Ahead().Toward(b.Heading)
	}
	return b.Ahead()
}

// Rise returns how much higher than the agent the target of a Walk or a Jump is.
func (m *Map) Rise(from Body, action Action) int {
	return m.Height(from.Target(action)) - m.Height(from.Cell)
}

// Reach returns the greatest difference of height that the agent can take.
func (b Body) Reach() int {
	if b.Role == Engineer && b.Shoes {
		return 2
	}
	return 1
}

// Walk returns what becomes of a step forward while the other agent is on a cell.
// Tried is true if neither height nor the other agent stopped it: that is all that
// levels 2 and 3 ask for.
func (m *Map) Walk(b Body, other Cell) (outcome Outcome, tried bool) {
	target := b.Ahead()
	slope := slopeOutcome(m.Rise(b, Walk), b.Reach())
	// The engineer meets the other agent before the slope, and the technician after it.
	switch {
	case target == other && (b.Role == Engineer || slope == Enters):
		return Collides, false
	case slope != Enters:
		return slope, false
	}
	return terrainOutcome(m.At(target), b), true
}

// Jump returns what becomes of the engineer's jump while the technician is on a cell.
func (m *Map) Jump(b Body, other Cell) Outcome {
	for _, cell := range [2]Cell{b.Ahead(), b.Target(Jump)} {
		if outcome := terrainOutcome(m.At(cell), b); outcome != Enters {
			return outcome
		}
		if cell == other {
			return Collides
		}
	}
	return slopeOutcome(m.Rise(b, Jump), b.Reach())
}

func slopeOutcome(rise, reach int) Outcome {
	switch {
	case rise > reach:
		return Collides
	case rise < -reach:
		return Falls
	}
	return Enters
}

func terrainOutcome(terrain Terrain, b Body) Outcome {
	entersForest := b.Role == Technician && b.Shoes
	switch {
	case terrain == Wall, terrain == Forest && !entersForest:
		return Collides
	case terrain == Precipice:
		return Falls
	}
	return Enters
}
