package master

import (
	"github.com/palestra-arena/palestra/games/belkanita/pipeline"
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// knowledge is all that the views have told.
type knowledge struct {
	level       int
	leak        rules.Cell
	impactLimit int
	// known is the map, with Unknown for the cells that nobody has seen.
	known *rules.Map
	team  route.Team
	// step is the number of the step that is being chosen.
	step int
	// discoveries counts the cells that have been seen.
	discoveries int
}

func newKnowledge(briefing *rules.Briefing) (*knowledge, error) {
	known, err := briefing.Map()
	if err != nil {
		return nil, err
	}
	k := &knowledge{level: briefing.Level, impactLimit: briefing.ImpactLimit, known: known}
	if briefing.Leak != nil {
		k.leak = *briefing.Leak
	}
	return k, nil
}

// observe takes in a view, and returns the cells that are new, to be drawn on a sheet.
func (k *knowledge) observe(view rules.View) []rules.Stroke {
	k.step++
	k.team.Steps = view.StepsLeft
	var strokes []rules.Stroke
	for role, sensors := range [2]rules.Sensors{view.Engineer, view.Technician} {
		for i, cell := range sensors.Cone() {
			if k.known.At(cell) == rules.Unknown {
				k.known.Set(cell, rules.Terrain(sensors.Terrain[i]), int(sensors.Heights[i]-'0'))
				k.discoveries++
				strokes = append(strokes, rules.Stroke{Cell: cell, Letters: sensors.Terrain[i : i+1]})
			}
		}
		shoes := k.team.Bodies[role].Shoes || k.known.At(sensors.Cell) == rules.Shoes
		k.team.Bodies[role] = rules.Body{Pose: sensors.Pose, Role: rules.Role(role), Shoes: shoes}
		k.team.Energy[role] = sensors.Energy
	}
	return strokes
}

// site returns the task of levels 5 and 6. The engine forgives a last Install that reaches
// the limit on impact, but the handout does not.
func (k *knowledge) site() pipeline.Site {
	return pipeline.Site{Map: k.known, Leak: k.leak, MaxImpact: k.impactLimit - 1}
}

// border is the width of the precipice round the course's maps and the generated ones.
const border = 3

// prior returns how likely a cell that nobody has seen is to be of any use.
func (k *knowledge) prior(c rules.Cell) float64 {
	if min(c.Row, c.Column) < border || max(c.Row, c.Column) >= k.known.Size()-border {
		return 0.01
	}
	return 1
}

// neighbours counts the cells round one that have been seen, and those whose terrain is wanted.
func (k *knowledge) neighbours(c rules.Cell, wanted func(rules.Terrain) bool) (seen, matching int) {
	for heading := range rules.Heading(8) {
		if terrain := k.known.At(c.Toward(heading)); terrain != rules.Unknown {
			seen++
			if wanted(terrain) {
				matching++
			}
		}
	}
	return seen, matching
}
