package pipeline

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// build returns the script that lays the entries in their order, or else the entry that
// the team could not join. For each pair of cells the engineer can take either one, so
// it keeps the best script for both choices, and goes on from both.
func build(ground route.Ground, team route.Team, entries rules.Plan) (script route.Script, stuck *rules.Entry) {
	if len(entries) < 2 {
		return route.Script{}, &entries[0]
	}
	ground.Map = ground.Map.Clone()
	cheaper := func(a, b route.Script) int { return ground.Spent(team, a.End) - ground.Spent(team, b.End) }
	scripts := []route.Script{{End: team}}
	for i := 1; i < len(entries); i++ {
		behind, ahead := entries[i-1], entries[i]
		if i > 1 {
			behind.Op = 0 // It was reshaped for the pair before.
		}
		var next []route.Script
		for _, posts := range [...][2]rules.Entry{{ahead, behind}, {behind, ahead}} {
			var options []route.Script
			for _, script := range scripts {
				if longer, ok := join(ground, script, posts); ok {
					options = append(options, longer)
				}
			}
			if len(options) > 0 {
				next = append(next, slices.MinFunc(options, cheaper))
			}
		}
		if len(next) == 0 {
			return route.Script{}, &entries[i]
		}
		scripts = next
		reshape(ground.Map, behind)
		reshape(ground.Map, ahead)
	}
	return slices.MinFunc(scripts, cheaper), nil
}

func reshape(m *rules.Map, e rules.Entry) { m.Set(e.Cell, m.At(e.Cell), m.Height(e.Cell)+e.Op) }

// join extends a script by one Install, with each role on its post. The engineer first
// reshapes whichever of the two cells needs it. The ground's map is left as it was.
func join(ground route.Ground, script route.Script, posts [2]rules.Entry) (route.Script, bool) {
	own, other := posts[rules.Engineer], posts[rules.Technician]
	if !rules.Flows(ground.Map.Height(other.Cell)+other.Op, ground.Map.Height(own.Cell)+own.Op) {
		return script, false
	}
	if own.Op != 0 || other.Op != 0 {
		ground.Map = ground.Map.Clone()
	}
	c := crew{ground, route.Script{Actions: slices.Clip(script.Actions), End: script.End}}
	meeting := [2][]rules.Pose{facing(own.Cell, other.Cell), facing(other.Cell, own.Cell)}
	if other.Op != 0 {
		// Meanwhile the technician comes near.
		arrived := c.meet([2][]rules.Pose{route.AnyHeading(other.Cell), around(other.Cell)}) ||
			c.meet([2][]rules.Pose{route.AnyHeading(other.Cell), nil})
		if !arrived || !c.reshape(other) {
			return script, false
		}
	}
	ok := c.meet(meeting) && c.reshape(own) && c.work(route.Actions{rules.Install, rules.Install})
	return c.script, ok
}

// A crew is a script in the making. Each method reports whether the team can do it.
type crew struct {
	ground route.Ground
	script route.Script
}

func (c *crew) meet(goals [2][]rules.Pose) bool {
	way, ok := c.ground.Meet(c.script.End, goals)
	if ok {
		c.script = route.Script{Actions: append(c.script.Actions, way.Actions...), End: way.End}
	}
	return ok
}

func (c *crew) reshape(e rules.Entry) bool {
	if e.Op == 0 {
		return true
	}
	reshape(c.ground.Map, e)
	return c.work(route.Actions{reshapeAction(e.Op), rules.Idle})
}

func (c *crew) work(actions route.Actions) bool {
	team := &c.script.End
	for role, action := range actions {
		team.Energy[role] -= c.ground.Map.Cost(team.Bodies[role], action)
	}
	team.Steps--
	c.script.Actions = append(c.script.Actions, actions)
	return team.Steps >= 0 && team.Energy[0] > 0 && team.Energy[1] > 0
}

// facing returns the pose on a cell that has a neighbour ahead.
func facing(cell, neighbour rules.Cell) []rules.Pose {
	return slices.DeleteFunc(route.AnyHeading(cell), func(p rules.Pose) bool { return p.Ahead() != neighbour })
}

// around returns the poses on a cell's eight neighbours.
func around(cell rules.Cell) []rules.Pose {
	var poses []rules.Pose
	for _, pose := range route.AnyHeading(cell) {
		poses = append(poses, route.AnyHeading(pose.Ahead())...)
	}
	return poses
}
