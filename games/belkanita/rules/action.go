package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A Role is one of the two agents.
type Role int

// The roles, in the order in which they act.
const (
	Engineer Role = iota
	Technician
)

// Other returns the other agent.
func (r Role) Other() Role { return 1 - r }

func (r Role) String() string { return [...]string{"engineer", "technician"}[r] }

// An Action is what an agent does in a step. In JSON it is its name.
type Action int

// The actions. Push does nothing and costs 1. It also stands for any value outside
// the course's enum, which the course's engine treats alike.
const (
	Idle Action = iota
	Walk
	Jump
	TurnRight
	TurnLeft
	Come
	Install
	Dig
	Raise
	Push
)

var actionNames = []string{"IDLE", "WALK", "JUMP", "TURN_SR", "TURN_SL", "COME", "INSTALL", "DIG", "RAISE", "PUSH"}

// String returns the course's name for the action.
func (a Action) String() string { return actionNames[a] }

// MarshalText implements encoding.TextMarshaler.
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Action) UnmarshalText(name []byte) error {
	index := slices.Index(actionNames, string(name))
	if index < 0 {
		return fmt.Errorf("there is no action %.20q; the actions are %s", name, strings.Join(actionNames, ", "))
	}
	*a = Action(index)
	return nil
}

// A tariff is a price that depends on the terrain. A plant is priced as a road.
type tariff struct{ water, grass, path, road, forest, base, other int }

func (t *tariff) on(terrain Terrain) int {
	switch terrain {
	case Water:
		return t.water
	case Grass:
		return t.grass
	case Path:
		return t.path
	case Road, Plant:
		return t.road
	case Forest:
		return t.forest
	case Base:
		return t.base
	}
	return t.other
}

var energyTariffs = [Push + 1]tariff{
	Walk:      {60, 6, 3, 1, 1, 1, 1},
	Jump:      {90, 10, 4, 3, 3, 3, 3},
	TurnRight: {5, 2, 1, 1, 1, 1, 1},
	TurnLeft:  {5, 2, 1, 1, 1, 1, 1},
	Install:   {60, 45, 25, 15, 35, 1, 30},
	Raise:     {70, 55, 30, 10, 45, 1, 40},
	Dig:       {75, 65, 40, 25, 50, 1, 50},
	Push:      {1, 1, 1, 1, 1, 1, 1},
}

var impactTariffs = [Push + 1]tariff{
	Install: {50, 45, 25, 15, 30, 30, 30},
	Raise:   {1_000_000, 55, 30, 10, 40, 40, 40},
	Dig:     {1_000_000, 65, 40, 25, 50, 50, 50},
}

// Impact returns the ecological impact of an action that works on a terrain. An
// Install has that of each of its two cells.
func Impact(action Action, terrain Terrain) int { return impactTariffs[action].on(terrain) }

// Cost returns the energy that an agent pays for an action, whether or not it works.
func (m *Map) Cost(from Body, action Action) int {
	terrain := m.At(from.Cell)
	cost := energyTariffs[action].on(terrain)
	rough := terrain == Water || terrain == Grass || terrain == Path
	if action == Jump || action == Walk && rough {
		switch rise := m.Rise(from, action); {
		case rise > 0:
			cost += 5
		case rise < 0:
			cost -= 2
		}
	}
	return cost
}

// What resting gives, and the energy that it cannot pass.
const (
	Recharge  = 10
	MaxEnergy = 3_000_000
)

// Recharges reports whether Idle gives an agent energy on a terrain.
func Recharges(level int, role Role, terrain Terrain) bool {
	if level == 1 && role == Engineer {
		return true
	}
	return (level == 1 || level == 6) && terrain == Base
}

// CanReshape reports whether a cell may be dug (op -1) or raised (op +1).
func (m *Map) CanReshape(c Cell, op int) bool {
	if !m.Has(c) || m.At(c) == Water {
		return false
	}
	return op == -1 && m.Height(c) > 1 || op == 1 && m.Height(c) < MaxHeight
}

// CanInstall reports whether the two agents stand so that they can join their cells.
func (m *Map) CanInstall(engineer, technician Pose) bool {
	return engineer.Faces(technician) && !engineer.Heading.Diagonal() &&
		Flows(m.Height(technician.Cell), m.Height(engineer.Cell))
}

// Flows reports whether a pipe may run from one height to the next: level, or down by 1.
func Flows(from, to int) bool { return from == to || from == to+1 }
