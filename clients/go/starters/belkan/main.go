// A Belkan agent that wanders, and draws what it sees once it knows where it is.
package main

import (
	"context"
	"slices"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
	"github.com/palestra-arena/palestra/referee/belkan"
)

var safe = []belkan.Terrain{belkan.Earth, belkan.Stone, belkan.GPS, belkan.Doorway}

// myAgent keeps track of its place by counting its steps from the last GPS point.
type myAgent struct {
	start      agent.Start
	pose       belkan.Pose
	located    bool // whether the pose's cell is known; its heading always is
	lastAction belkan.Action
}

// Act takes one step.
func (a *myAgent) Act(_ context.Context, obs *agent.Observation) agent.Action {
	a.locate(obs.Belkan)
	if a.located {
		a.start.Belkan.Sheet.SetCone(a.pose, obs.Belkan.Terrain)
	}
	a.lastAction = a.choose(obs.Belkan)
	return agent.Action{Belkan: a.lastAction}
}

// locate works out where the last action has left the player.
func (a *myAgent) locate(view *belkan.Observation) {
	switch {
	case view.Reset:
		a.located, a.pose.Heading = false, belkan.North
	case a.lastAction == belkan.Left:
		a.pose.Heading = a.pose.Heading.Left()
	case a.lastAction == belkan.Right:
		a.pose.Heading = a.pose.Heading.Right()
	case a.lastAction == belkan.Forward && !view.Collision:
		a.pose.Cell = a.pose.Ahead()
	}
	if view.HasGPS {
		a.located, a.pose.Cell = true, view.GPS
	}
}

// choose walks on while the way is clear, and turns now and then.
func (a *myAgent) choose(view *belkan.Observation) belkan.Action {
	open := slices.Contains(safe, view.Terrain[belkan.ConeAhead]) && view.Surface[belkan.ConeAhead] == belkan.Nothing
	switch {
	case open && a.start.Rand.Float64() < 0.9:
		return belkan.Forward
	case a.start.Rand.IntN(2) == 0:
		return belkan.Left
	default:
		return belkan.Right
	}
}

func main() {
	stdioagent.Main(agent.Definition{
		Name:  "MyAgent",
		Games: []string{agent.Belkan},
		New:   func(start agent.Start) (agent.Agent, error) { return &myAgent{start: start}, nil },
	})
}
