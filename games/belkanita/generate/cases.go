package generate

import (
	"math/rand/v2"

	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// sizes are the widths of the cases' maps, within the range of the course's own.
var sizes = [...]int{30, 30, 40, 50, 50, 75}

// Case returns a map and a case on it, for a level from 0 to rules.LastLevel. A solver
// that knows the map has solved the case by the handout's rules. On levels 0 and 6, where
// the agents must explore, it did so with a small part of the steps and the energy.
func Case(seed uint64, level int) (*rules.Map, rules.Case) {
	random := rand.New(rand.NewPCG(seed, uint64(level)))
	for {
		m := Map(random.Uint64(), sizes[random.IntN(len(sizes))])
		if c, ok := caseOn(random, m, level); ok {
			return m, c
		}
	}
}

// caseOn draws cases until one is good. It gives up on a map that seems to have none.
func caseOn(random *rand.Rand, m *rules.Map, level int) (rules.Case, bool) {
	places := m.Find(rules.Road)
	if level >= 1 {
		places = append(places, m.Find(rules.Path)...)
	}
	if level >= 2 {
		places = append(places, m.Find(rules.Grass)...)
	}
	const attempts = 20
	for range attempts {
		c := rules.DefaultCase()
		c.Level = level
		order := random.Perm(len(places))
		for role := range c.Starts {
			c.Starts[role] = rules.Pose{Cell: places[order[role]], Heading: rules.Heading(random.IntN(8))}
		}
		if level >= 2 {
			c.Goals = []rules.Cell{places[order[2]]}
		}
		if level >= 4 && !setLimits(random, m, &c) {
			continue
		}
		if isGood(m, c) {
			return c, true
		}
	}
	return rules.Case{}, false
}

// The range of a pipe's entries that makes a fair case.
const (
	shortestPipe = 6
	longestPipe  = 30
)

// setLimits sets the limit on impact a little above the least that any pipe has, so that
// it often rules the shortest pipe out. It returns false if there is no pipe.
func setLimits(random *rand.Rand, m *rules.Map, c *rules.Case) bool {
	const mostImpact = 2500
	least := pipeline.Site{Map: m, Leak: c.Goals[0], MaxImpact: mostImpact}.Prospects()(c.Goals[0]).Whole
	if least == route.Unreachable {
		return false
	}
	c.ImpactLimit = least + least*(5+random.IntN(35))/100
	if c.Level == 6 {
		c.Energy += 2 * c.ImpactLimit
	}
	return true
}

// isGood reports whether a case can be solved, and is not trivial.
func isGood(m *rules.Map, c rules.Case) bool {
	team := route.NewTeam(m, c)
	switch c.Level {
	case 0:
		team.Steps /= 10
		script, ok := route.Ground{Map: m, Price: route.Price{Step: 1}, RoadsOnly: true}.ToPlants(team)
		return ok && len(script.Actions) >= m.Size()/3
	case 1:
		return true
	case 2, 3:
		_, ok := optimum.Of(m, c)
		return ok && distance(c.Starts[c.Level-2].Cell, c.Goals[0]) >= m.Size()/3
	}
	site := pipeline.Site{Map: m, Leak: c.Goals[0], MaxImpact: c.ImpactLimit - 1}
	if entries := len(site.Shortest()); entries < shortestPipe || entries > longestPipe {
		return false
	}
	if c.Level == 4 {
		return true
	}
	if c.Level == 6 {
		team.Steps /= 5
		team.Energy = [2]int{c.Energy / 2, c.Energy / 2}
	}
	_, ok := site.Lay(team)
	return ok
}
