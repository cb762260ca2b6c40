package classic

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
)

// actionCost is the cost of a step or a quarter turn. So a step forward costs 10,
// a turn and a step 20, and an about-turn and a step 30.
const actionCost = 10

// planner runs A* over the poses of a grid. It keeps its tables between searches.
type planner struct {
	rows, columns int
	nodes         []node // one for each pose
	searches      int32
	// open holds the poses still to expand, by cost plus estimate, in actions.
	open [][]belkan.Pose
}

// node is the cheapest way to a pose that a search has found.
type node struct {
	search int32 // what an earlier search left means nothing
	cost   int32
	action belkan.Action // the last on the way
	closed bool
}

func newPlanner(rows, columns int) *planner { return &planner{rows: rows, columns: columns} }

// search returns a cheapest plan that ends facing a cell of the goal, or false
// if there is none. No cell off the grid may be passable.
func (p *planner) search(from belkan.Pose, to goal, passable func(belkan.Cell) bool) ([]belkan.Action, bool) {
	p.clear()
	p.reach(from, 0, belkan.Idle, to)
	// The estimate falls by at most an action's cost, so no pose joins an earlier list.
	for i := 0; i < len(p.open); i++ {
		for len(p.open[i]) > 0 {
			last := len(p.open[i]) - 1
			pose := p.open[i][last]
			p.open[i] = p.open[i][:last]
			n := p.node(pose)
			if n.closed {
				continue
			}
			n.closed = true

			ahead, cost := pose.Ahead(), n.cost+actionCost
			if to.includes(ahead) {
				return p.trace(pose), true
			}
			p.reach(belkan.Pose{Cell: pose.Cell, Heading: pose.Heading.Left()}, cost, belkan.Left, to)
			p.reach(belkan.Pose{Cell: pose.Cell, Heading: pose.Heading.Right()}, cost, belkan.Right, to)
			if passable(ahead) {
				p.reach(belkan.Pose{Cell: ahead, Heading: pose.Heading}, cost, belkan.Forward, to)
			}
		}
	}
	return nil, false
}

func (p *planner) clear() {
	if p.nodes == nil {
		p.nodes = make([]node, 4*p.rows*p.columns)
	}
	p.searches++
	for i := range p.open {
		p.open[i] = p.open[i][:0]
	}
}

func (p *planner) node(pose belkan.Pose) *node {
	return &p.nodes[4*(pose.Row*p.columns+pose.Column)+int(pose.Heading)]
}

// reach opens a pose, unless a way to it is known that costs no more.
func (p *planner) reach(pose belkan.Pose, cost int32, action belkan.Action, to goal) {
	n := p.node(pose)
	if n.search == p.searches && n.cost <= cost {
		return
	}
	*n = node{search: p.searches, cost: cost, action: action}
	i := (int(cost) + to.estimate(pose.Cell)) / actionCost
	for len(p.open) <= i {
		p.open = append(p.open, nil)
	}
	p.open[i] = append(p.open[i], pose)
}

// trace returns the actions that led to a pose, by undoing each in turn.
func (p *planner) trace(pose belkan.Pose) []belkan.Action {
	var plan []belkan.Action
	for n := p.node(pose); n.cost > 0; n = p.node(pose) {
		plan = append(plan, n.action)
		switch n.action {
		case belkan.Left:
			pose.Heading = pose.Heading.Right()
		case belkan.Right:
			pose.Heading = pose.Heading.Left()
		default:
			pose.Cell = pose.Toward(pose.Heading, -1)
		}
	}
	slices.Reverse(plan)
	return plan
}
