package master

import (
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"
)

// A viewpoint's rate is the interest of its cell for each rateSteps steps that it takes to get there
// and look around.
const rateSteps = 64

func rate(interest, distance int) int {
	return interest * rateSteps * route.Step / (distance + lookCost)
}

// minExploreRate returns the rate at which exploring is worth more than delivering.
// Deliveries show most of a map for nothing, so it starts high, and falls as the
// match runs out and leaves them less chance to. It is 0 if there are no deliveries.
func (p *player) minExploreRate() int {
	if p.rules == belkan.Mapping {
		return 0
	}
	// The price rises with the cube of the time.
	price := earlyPrice + (latePrice-earlyPrice)*p.step/p.steps*p.step/p.steps*p.step/p.steps
	if p.lowOnLife() {
		price = lowLifePrice
	}
	return max(1, p.chart().Size()*chart.MaxUncertainty*rateSteps/(100*price))
}

// exploreIfWorthwhile explores if that is worth more than delivering.
func (p *player) exploreIfWorthwhile() bool { return p.goToViewpoint(p.minExploreRate()) }

// explore goes to see whatever is left.
func (p *player) explore() bool { return p.goToViewpoint(0) }

// goToViewpoint goes to the viewpoint with the best rate, unless that rate is below least.
func (p *player) goToViewpoint(least int) bool {
	known := p.chart()
	interests, grounds := known.Interests(), known.Grounds()
	best, bestRate := -1, least-1
	for _, i := range p.here.Reached() {
		interest, distance := int(interests[i]), p.here.At(int(i))
		if interest == 0 || grounds[i] == chart.Item {
			continue
		}
		if r := rate(interest, distance); r > bestRate {
			best = int(i)
			bestRate = r
		} else if rate(chart.MaxInterest, distance) <= bestRate {
			break
		}
	}
	switch {
	case best < 0:
		return false
	case known.Cell(best) == p.pose.Cell:
		return p.act(exploring, p.lookAround())
	default:
		return p.begin(exploring, route.Goal{Cell: known.Cell(best)})
	}
}

// lookAround returns the turn toward the side with more to show. If neither has
// any, the rest is behind, and Right leads there.
func (p *player) lookAround() belkan.Action {
	uncertainty := func(h belkan.Heading) int {
		return p.chart().UncertaintyInView(belkan.Pose{Cell: p.pose.Cell, Heading: h})
	}
	if uncertainty(p.pose.Heading.Left()) > uncertainty(p.pose.Heading.Right()) {
		return belkan.Left
	}
	return belkan.Right
}
