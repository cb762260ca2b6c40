package belkangame

import (
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan"
)

const maxPlanLetters = 2000

// plan is the route that an agent says it will take, in the letters f, l and r.
type plan string

// newPlan keeps the route's letters and drops any others: a plan is only for show,
// so it never costs an agent its turn.
func newPlan(route string) plan {
	letters := strings.Map(func(r rune) rune {
		if r == 'f' || r == 'l' || r == 'r' {
			return r
		}
		return -1
	}, route[:min(len(route), maxPlanLetters)])
	return plan(strings.Clone(letters))
}

// after returns what is left of the plan after an action: nothing, if the action
// departs from it.
func (p plan) after(action belkan.Action) plan {
	if p == "" {
		return ""
	}
	rest, followed := strings.CutPrefix(string(p), belkan.Route([]belkan.Action{action}))
	if !followed {
		return ""
	}
	return plan(rest)
}
