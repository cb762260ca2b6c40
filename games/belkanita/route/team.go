package route

import (
	"slices"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Actions are what the two agents do in one step, by role.
type Actions [2]rules.Action

// A Team is both agents, by role, with what they have left.
type Team struct {
	Bodies [2]rules.Body
	Energy [2]int
	// Steps is the number of steps in which they may still act.
	Steps int
}

// NewTeam returns the team at the start of a case that has no random start.
func NewTeam(m *rules.Map, c rules.Case) Team {
	team := Team{Energy: [2]int{c.Energy, c.Energy}, Steps: c.Steps - 1}
	for role, start := range c.Starts {
		team.Bodies[role] = rules.Body{Pose: start, Role: rules.Role(role), Shoes: m.At(start.Cell) == rules.Shoes}
	}
	return team
}

// A Script is a way for both agents, and the team at its end.
type Script struct {
	Actions []Actions
	End     Team
}

// A Search is A* over both agents at once, so that they get out of each other's way.
// It keeps each team that no other on the same poses beats in steps and in both energies.
type Search struct {
	Ground Ground
	// Still marks an agent that only idles.
	Still [2]bool
	// Cost returns what has been spent on the way to a team.
	Cost func(Team) int
	// Estimate returns what remains after a step, or Unreachable to rule the step out.
	// The script is the cheapest if Estimate is never too high.
	Estimate func(Team, Actions) int
	// Done reports whether a step reaches the goal.
	Done func(Team, Actions) bool
	// MaxNodes is the number of teams that the search may hold before it gives up.
	MaxNodes int
}

type node struct {
	team    Team
	actions Actions
	parent  *node
	rival   *node // the node before it on the same poses
}

// Run returns a script from the start to the goal, if it finds one.
func (s Search) Run(start Team) (Script, bool) {
	if s.Estimate(start, Actions{}) >= Unreachable {
		return Script{}, false
	}
	root := &node{team: start}
	newest := map[[2]rules.Body]*node{start.Bodies: root}
	var queue Queue[*node]
	queue.Push(root, 0)
	for nodes := 0; queue.Len() > 0 && nodes < s.MaxNodes; {
		parent, _ := queue.Pop()
		if s.Done(parent.team, parent.actions) {
			return parent.script(), true
		}
		s.eachStep(parent.team, func(team Team, actions Actions) {
			rival := newest[team.Bodies]
			if rival.beats(team) && !s.Done(team, actions) {
				return
			}
			estimate := s.Estimate(team, actions)
			if estimate >= Unreachable {
				return
			}
			child := &node{team, actions, parent, rival}
			newest[team.Bodies] = child
			nodes++
			queue.Push(child, priority(s.Cost(team), estimate, start, team))
		})
	}
	return Script{}, false
}

// priority orders by the estimated total. Among equals, it prefers the team that is
// nearest to the goal, and then the one that has spent least.
func priority(cost, estimate int, start, team Team) int64 {
	const tieBits = 18
	const most = 1<<tieBits - 1
	spent := start.Steps - team.Steps + start.Energy[0] - team.Energy[0] + start.Energy[1] - team.Energy[1]
	return (int64(cost+estimate)<<tieBits+int64(min(estimate, most)))<<tieBits + int64(min(spent, most))
}

// eachStep visits the teams that one step can lead to. The engineer acts first.
func (s Search) eachStep(team Team, visit func(Team, Actions)) {
	if team.Steps <= 0 || team.Energy[rules.Engineer] == 0 || team.Energy[rules.Technician] == 0 {
		return
	}
	team.Steps--
	s.eachAction(team, rules.Engineer, func(half Team, first rules.Action) {
		s.eachAction(half, rules.Technician, func(next Team, second rules.Action) {
			visit(next, Actions{first, second})
		})
	})
}

func (s Search) eachAction(team Team, role rules.Role, visit func(Team, rules.Action)) {
	visit(team, rules.Idle)
	if s.Still[role] {
		return
	}
	for _, action := range motions {
		body, ok := s.Ground.Try(team.Bodies[role], action, team.Bodies[role.Other()].Cell)
		next := team
		next.Bodies[role] = body
		next.Energy[role] -= s.Ground.Map.Cost(team.Bodies[role], action)
		if ok && next.Energy[role] >= 0 {
			visit(next, action)
		}
	}
}

// beats reports whether n or one of its rivals has at least as much left as the team.
func (n *node) beats(team Team) bool {
	for ; n != nil; n = n.rival {
		if n.team.Steps >= team.Steps && n.team.Energy[0] >= team.Energy[0] && n.team.Energy[1] >= team.Energy[1] {
			return true
		}
	}
	return false
}

func (n *node) script() Script {
	script := Script{End: n.team}
	for ; n.parent != nil; n = n.parent {
		script.Actions = append(script.Actions, n.actions)
	}
	slices.Reverse(script.Actions)
	return script
}
