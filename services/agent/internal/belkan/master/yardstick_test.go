package master_test

import (
	"math/rand/v2"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
)

// allSeeing is a yardstick, not a bound: a courier that knows the whole world, crosses
// water, forest and doors without tools, meets no wolves, carries up to five gifts,
// and always takes the shortest way to the nearest gift or king that is of use.
type allSeeing struct {
	terrain *world.Map
	dice    *rand.Rand
	things  map[belkan.Cell]belkan.Thing
	pose    belkan.Pose
	carried int
}

// allSeeingMissions returns its mean over four set-ups.
func allSeeingMissions(terrain *world.Map) float64 {
	const setUps = 4
	rows, columns := terrain.Size()
	missions := 0
	for seed := range uint32(setUps) {
		a := allSeeing{terrain: terrain, dice: agent.NewRand(seed), things: map[belkan.Cell]belkan.Thing{}}
		for range (rows + columns) / 20 {
			a.things[a.spot()] = belkan.King
			a.things[a.spot()] = belkan.Gift
		}
		a.pose.Cell = a.spot()
		for steps := a.walk(); steps < belkan.Steps; steps += a.walk() {
			if a.things[a.pose.Ahead()] == belkan.Gift {
				steps += min(1+a.carried, 2) // push, if need be, and pick up
				a.carried++
				delete(a.things, a.pose.Ahead())
				continue
			}
			steps += 2*a.carried - 1 // give, with a pop between
			for ; a.carried > 0; a.carried-- {
				missions++
				a.things[a.spot()] = belkan.Gift
			}
		}
	}
	return float64(missions) / setUps
}

func (a *allSeeing) spot() belkan.Cell {
	rows, columns := a.terrain.Size()
	for {
		c := belkan.Cell{Row: a.dice.IntN(rows), Column: a.dice.IntN(columns)}
		if t := a.terrain.At(c); (t == belkan.Earth || t == belkan.Stone) && a.things[c] == 0 {
			return c
		}
	}
}

// walk goes to face the next gift or king, and returns the steps that it took: a whole
// match, if there is none.
func (a *allSeeing) walk() int {
	rows, columns := a.terrain.Size()
	steps := make([]int16, 4*rows*columns) // plus one
	stepsTo := func(p belkan.Pose) *int16 { return &steps[4*(p.Row*columns+p.Column)+int(p.Heading)] }
	*stepsTo(a.pose) = 1
	for queue := []belkan.Pose{a.pose}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if thing := a.things[p.Ahead()]; thing == belkan.Gift && a.carried < 5 ||
			thing == belkan.King && a.carried > 0 {
			a.pose = p
			return int(*stepsTo(p)) - 1
		}
		for _, next := range [...]belkan.Pose{
			{Cell: p.Ahead(), Heading: p.Heading}, {Cell: p.Cell, Heading: p.Heading.Left()}, {Cell: p.Cell, Heading: p.Heading.Right()},
		} {
			if t := a.terrain.At(next.Cell); t != belkan.Wall && t != belkan.Precipice && *stepsTo(next) == 0 {
				*stepsTo(next) = *stepsTo(p) + 1
				queue = append(queue, next)
			}
		}
	}
	return belkan.Steps
}
