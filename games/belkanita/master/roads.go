package master

import (
	"github.com/palestra-arena/palestra/games/belkanita/route"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// A plantHunt plays level 0. The agents explore along the roads until each has a way to
// a plant of its own. They leave the roads only if those lead to no such pair.
type plantHunt struct {
	*explorer
	agent   *Agent
	checked int // the discoveries at the last look for plants
}

func newPlantHunt(a *Agent) *plantHunt {
	h := &plantHunt{explorer: newExplorer(a.knowledge, route.Price{Step: huntStepPrice, Energy: 1}), agent: a}
	h.ground.RoadsOnly = true
	h.worth = func(_ rules.Role, cell rules.Cell) float64 {
		if _, roads := h.neighbours(cell, isRoad); roads > 0 {
			return 1
		}
		return huntOffRoad
	}
	return h
}

func isRoad(t rules.Terrain) bool { return t == rules.Road || t == rules.Shoes || t == rules.Plant }

func (h *plantHunt) choose() route.Actions {
	if len(h.agent.script) > 0 {
		return h.agent.follow()
	}
	stuck := h.stuck()
	if h.discoveries > h.checked && (stuck || h.step%lookEvery == 1) {
		h.checked = h.discoveries
		if script, ok := h.ground.ToPlants(h.team); ok {
			h.agent.script = script.Actions
			return h.agent.follow()
		}
	}
	if stuck && h.ground.RoadsOnly {
		h.ground.RoadsOnly = false
		h.checked = 0
		h.restart()
	}
	return h.explore()
}

// lookEvery is the number of steps between two looks for a way to the plants, or for a pipe.
const lookEvery = 4

// A survey plays level 1: it sees as many roads and paths as the energy allows.
type survey struct {
	*explorer
	// unearned is what the engine has given the engineer for idling away from a base.
	// The handout has no such gift, so the engineer does not spend it.
	unearned int
}

func newSurvey(k *knowledge) *survey {
	s := &survey{explorer: newExplorer(k, route.Price{Step: surveyStepPrice, Energy: 1})}
	s.worth = func(_ rules.Role, cell rules.Cell) float64 {
		seen, roads := k.neighbours(cell, func(t rules.Terrain) bool { return t == rules.Road || t == rules.Path })
		worth := surveyOffRoad
		if roads > 0 {
			worth = 1
		}
		return worth * (1 + surveyGapBonus*float64(seen))
	}
	s.refill = func(role rules.Role) int { return s.reserve[role] + min(energyPerStep*k.team.Steps, fullTank) }
	return s
}

// An agent on level 1 rests until it has energyPerStep for each step that is left, or a fullTank.
const (
	energyPerStep = 2
	fullTank      = 2000
)

func (s *survey) choose() route.Actions {
	s.reserve[rules.Engineer] = s.unearned
	actions := s.explore()
	if actions[rules.Engineer] == rules.Idle && s.known.At(s.team.Bodies[rules.Engineer].Cell) != rules.Base {
		s.unearned += rules.Recharge
	}
	return actions
}
