package master

import "github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"

// These numbers were chosen by judgement. Small changes to them barely affect the agent's strength.

// Tours.
const (
	// The search is tourDepth stops deep, and tries the nearest few gifts and kings
	// at each.
	tourDepth   = 6
	giftChoices = 3
	kingChoices = 2
	// pickupShare is the percentage of a mission's reward that its pickup earns.
	pickupShare = 60
	// halfLife is the delay that halves a reward.
	halfLife = 140 * route.Step
	// stopCost is the turns and the handling at a stop, which distances leave out.
	stopCost = 4 * route.Step
	// minPickupTime is the time left below which a pickup earns nothing in itself.
	minPickupTime = 150 * route.Step
	// staleObstacles is how many may be found before distances are measured again.
	staleObstacles = 100
)

// Exploration.
const (
	// The price of the map, in steps for each hundredth of it: at the start of the
	// match, at its end, and whenever life is short.
	earlyPrice   = 20
	latePrice    = 400
	lowLifePrice = 10
	// lookCost is added to the distance to a viewpoint, for looking around.
	lookCost = 6 * route.Step
	// spentPercent is the share of a viewpoint's interest below which the player stops going there.
	spentPercent = 40
	// The chart is reviewed every reviewSteps steps, or less often if it is large.
	reviewSteps        = 64
	reviewCellsPerStep = 100
)

// The loadout.
const (
	// It is chosen every loadoutSteps steps, or less often on a large map.
	loadoutSteps        = 50
	loadoutCellsPerStep = 30
	// horizon is the number of missions over which a loadout's cost is estimated.
	horizon = 10
	// Carrying n tools costs each mission n*toolCost + n²*crowdCost.
	toolCost  = 3 * route.Step / 2
	crowdCost = route.Step / 2
	// changeCost is for picking up a tool or putting one down.
	changeCost = 5 * route.Step
	// strandedCost is for having every gift out of reach.
	strandedCost = 500 * route.Step
	// longestHaul is the distance to a king at which a cell counts as out of reach.
	longestHaul = 100 * route.Step
	// Within the horizon, the player sees 1/sightShare of the uncertainty that a tool gives access to.
	sightShare = 5
)

// Traffic and life.
const (
	// The penalties for a cell with a villager, for one with a wolf, for each step that it has held the
	// player up, and for each point of life lost to bites there.
	villagerCost = route.Step
	wolfCost     = 5 * route.Step
	holdUpCost   = 3 * route.Step / 2
	biteCost     = route.Step
	// maxHoldUps lost steps in a row block a cell.
	maxHoldUps = 16
	// detourSteps is how much longer a route may grow before the task is chosen again.
	detourSteps = 10
	// lowLife is the life below which bites are worth a detour.
	lowLife = 700
)
