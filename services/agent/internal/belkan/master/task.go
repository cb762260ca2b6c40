package master

import (
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// purpose is the reason for a task. It is shown as a note in replays.
type purpose string

const (
	locating   purpose = "to a GPS point"
	collecting purpose = "to a gift"
	delivering purpose = "to a king"
	exploring  purpose = "exploring"
	equipping  purpose = "fetching a tool"
	unloading  purpose = "dropping what is not worth carrying"
	stashing   purpose = "setting things down before dying"
	restarting purpose = "stuck: starting a new life"
	yielding   purpose = "giving way"
	waiting    purpose = "nothing to do"
)

// task is what the player is doing now. A task with no route is only its goal's action.
type task struct {
	purpose purpose
	goal    route.Goal
	until   int // the step at which waiting ends

	// These are from when the task began: what stood on the goal's cell, that cell's interest, and the
	// count of opportunities.
	thing                   belkan.Thing
	interest, opportunities int
}

// choose begins the most urgent task that can be done.
func (p *player) choose() {
	p.route = nil
	p.placeGifts()
	if p.deliverHere() {
		return
	}
	p.here.From(p.chart(), p.inventory.Tools(), p.pose.Cell)
	if p.ending() {
		first(p.stash, p.dieOnPurpose, p.explore, p.wait)
		return
	}
	p.chooseLoadout()
	first(p.work, p.workWithOtherTools, p.makeRoom, p.explore, p.giveWay, p.wait)
}

func (p *player) work() bool {
	return first(p.locate, p.unload, p.equip, p.exploreIfWorthwhile, p.tour)
}

// workWithOtherTools chooses the tools again ahead of time, when work has just run out.
func (p *player) workWithOtherTools() bool {
	if p.loadout.chosenAt == p.step || p.task.purpose == exploring {
		return false
	}
	p.loadout.nextChoiceAt = p.step
	p.chooseLoadout()
	return p.work()
}

// first tries tasks in turn until one begins.
func first(tasks ...func() bool) bool {
	return slices.ContainsFunc(tasks, func(begin func() bool) bool { return begin() })
}

// begin starts a task if there is a route to its goal.
func (p *player) begin(why purpose, goal route.Goal) bool {
	if !p.findRoute(goal) {
		return false
	}
	p.adopt(why, goal)
	return true
}

func (p *player) adopt(why purpose, goal route.Goal) {
	p.task = task{
		purpose: why, goal: goal, opportunities: p.opportunities(),
		thing: p.chart().ThingAt(goal.Cell), interest: p.chart().Interest(goal.Cell),
	}
}

// act makes a task of one action, where the player stands.
func (p *player) act(why purpose, action belkan.Action) bool {
	p.route = nil
	p.adopt(why, route.Goal{Cell: p.pose.Cell, Action: action})
	return true
}

// outdated reports whether the task should be chosen again.
func (p *player) outdated() bool {
	e, known := &p.task, p.chart()
	switch {
	case known.ThingAt(e.goal.Cell) != e.thing, p.opportunities() != e.opportunities:
		return true
	case p.ending() && len(p.inventory.Items()) > 0:
		return e.purpose != stashing && (e.purpose != delivering || len(p.traffic.wolves) > 0)
	case e.purpose == exploring:
		return known.Interest(e.goal.Cell)*100 <= e.interest*spentPercent
	default:
		return false
	}
}

// opportunities counts the known things that may call for another task.
func (p *player) opportunities() int {
	count := 0
	for _, l := range p.chart().Landmarks() {
		missingTool := route.ToolOf(l.Thing)&p.loadout.useful&^p.inventory.Tools() != 0
		if l.Thing == belkan.King || l.Thing == belkan.Gift || missingTool {
			count++
		}
	}
	if !p.located() {
		count += len(p.chart().GPSPoints())
	}
	return count
}

// locate goes to the nearest GPS point, if the player is lost.
func (p *player) locate() bool {
	if p.located() {
		return false
	}
	known := p.chart()
	point, ok := nearest(known.GPSPoints(), func(cell belkan.Cell) int { return p.here.At(known.Index(cell)) })
	return ok && p.begin(locating, route.Goal{Cell: point})
}

// nearest returns the cell of least distance, unless all are Far.
func nearest(cells []belkan.Cell, distance func(belkan.Cell) int) (best belkan.Cell, ok bool) {
	least := route.Far
	for _, cell := range cells {
		if d := distance(cell); d < least {
			best, least = cell, d
		}
	}
	return best, least < route.Far
}
