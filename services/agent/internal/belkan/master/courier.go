// Package master is Belkan's `master`. At each step it works out where it is
// (bearings.go), and follows the route of its errand (steer.go). When that is done,
// or has lost its point, it chooses another (errand.go): a round of gifts and kings
// (tour.go), a look at unseen ground (sights.go), a tool to fetch or drop (kit.go),
// or setting its things down before it dies (life.go).
//
// It uses only whole numbers, and neither dice nor the clock, so a world gets the
// same actions from it on every machine.
package master

import (
	"context"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// Master defines the agent.
func Master() agent.Definition {
	return agent.Definition{
		Name: "master", Version: "1", Games: []string{agent.Belkan},
		Summary: "plans rounds of gifts with the tools worth carrying, and maps on the way",
		New: func(start agent.Start) (agent.Agent, error) {
			return &courier{rules: start.Belkan.Ruleset, steps: start.Belkan.Steps, bearings: newBearings(start.Belkan.Sheet)}, nil
		},
	}
}

type courier struct {
	rules       belkan.Ruleset
	step, steps int
	seen        *belkan.Observation
	bearings
	pack route.Pack

	errand   errand
	route    route.Route
	cleared  belkan.Cell // where it last picked something up
	rerouted bool        // in this step

	kit       kit
	traffic   traffic
	distances distances
	// dying is whether life is running out, and resigned whether it means to end it.
	dying, resigned bool
	leaps           int // since the last mission
	reviewAt        int

	// here is flooded from the player whenever an errand is chosen; scratch is for any use.
	here, scratch route.Flood
	finder        route.Finder
}

// Act implements agent.Agent.
func (c *courier) Act(_ context.Context, obs *agent.Observation) agent.Action {
	before := c.errand.purpose
	c.step, c.seen, c.rerouted = obs.Turn, obs.Belkan, false
	c.observe()
	answer := agent.Action{Belkan: c.steer()}
	c.body.Do(answer.Belkan)
	if c.rerouted {
		answer.Plan = c.route.Actions()
	}
	if c.errand.purpose != before {
		answer.Note = string(c.errand.purpose)
	}
	if c.step == c.steps {
		c.finishSheet(c.rules)
	}
	return answer
}

// observe brings all that it knows up to date.
func (c *courier) observe() {
	before := c.chart()
	c.update(c.seen)
	ground := c.chart()
	if ground != before || c.seen.Reset {
		// What was in the old frame of reference means nothing in the new.
		c.traffic.bars.liftAll(before)
		c.traffic = traffic{}
		c.errand, c.route, c.kit.surveyAt = errand{}, nil, 0
	}
	if c.seen.Reset {
		c.dying, c.resigned = false, false
	}
	c.traffic.watch(ground, c.pose, c.seen, c.step)
	c.pack = route.PackOf(&c.body)
	if c.body.Last == belkan.Pickup {
		c.cleared = c.pose.Ahead()
	}
	c.checkLife()
	if c.justDelivered() {
		c.leaps = 0
	}
	if c.step >= c.reviewAt {
		ground.Review()
		c.reviewAt = c.step + max(reviewSteps, len(ground.Grounds())/reviewCellsPerStep)
	}
}

func (c *courier) stepsLeft() int { return c.steps - c.step + 1 }
