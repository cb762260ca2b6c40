package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// A sight's rate is the interest of a cell for each rateSteps steps that it takes to
// get there and look around.
const rateSteps = 64

func rate(interest, distance int) int {
	return interest * rateSteps * route.Step / (distance + lookCost)
}

// leastSight returns the rate at which exploring is worth more than delivering.
// Deliveries show most of a map for nothing, so it starts high, and falls as the
// match runs out and leaves them less chance to. It is 0 if there are no deliveries.
func (c *courier) leastSight() int {
	if c.rules == belkan.Mapping {
		return 0
	}
	// The price rises with the cube of the time.
	price := earlyPrice + (latePrice-earlyPrice)*c.step/c.steps*c.step/c.steps*c.step/c.steps
	if c.frail() {
		price = frailPrice
	}
	return max(1, c.chart().Size()*chart.FullDoubt*rateSteps/(100*price))
}

// sightsee explores if that is worth more than delivering.
func (c *courier) sightsee() bool { return c.goLook(c.leastSight()) }

// explore goes to see whatever is left.
func (c *courier) explore() bool { return c.goLook(0) }

// goLook goes to the sight with the best rate, unless that is below least.
func (c *courier) goLook(least int) bool {
	ground := c.chart()
	interests, grounds := ground.Interests(), ground.Grounds()
	best, bestRate := -1, least-1
	for _, i := range c.here.Reached() {
		interest, distance := int(interests[i]), c.here.At(int(i))
		if interest == 0 || grounds[i] == chart.Item {
			continue
		}
		if r := rate(interest, distance); r > bestRate {
			best, bestRate = int(i), r
		} else if rate(chart.FullInterest, distance) <= bestRate {
			break
		}
	}
	switch {
	case best < 0:
		return false
	case ground.Cell(best) == c.pose.Cell:
		return c.act(exploring, c.lookAround())
	default:
		return c.begin(exploring, route.Goal{Cell: ground.Cell(best)})
	}
}

// lookAround returns the turn toward the side with more to show. If neither has
// any, the rest is behind, and Right leads there.
func (c *courier) lookAround() belkan.Action {
	doubt := func(h belkan.Heading) int { return c.chart().DoubtInView(belkan.Pose{Cell: c.pose.Cell, Heading: h}) }
	if doubt(c.pose.Heading.Left()) > doubt(c.pose.Heading.Right()) {
		return belkan.Left
	}
	return belkan.Right
}
