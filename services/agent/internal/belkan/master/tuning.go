package master

import "github.com/palestra-arena/palestra/services/agent/internal/belkan/master/route"

// The numbers that are matters of judgement. Strength is nearly flat around them.

// Tours.
const (
	// The search is tourDepth stops deep, and tries the nearest few gifts and kings
	// at each.
	tourDepth, giftChoices, kingChoices = 6, 3, 2
	// pickupShare is the percentage of a mission's reward that its pickup earns.
	pickupShare = 60
	// halfLife is the delay that halves a reward.
	halfLife = 140 * route.Step
	// stopCost is the turns and the handling at a stop, which distances leave out.
	stopCost = 4 * route.Step
	// lastCall is the time left below which a pickup earns nothing in itself.
	lastCall = 150 * route.Step
	// staleObstacles is how many may be found before distances are measured again.
	staleObstacles = 100
)

// Sights.
const (
	// The price of the map, in steps for each hundredth of it: at the start of the
	// match, at its end, and whenever life is short.
	earlyPrice, latePrice, frailPrice = 20, 400, 10
	// lookCost is added to the distance to a sight, for looking around.
	lookCost = 6 * route.Step
	// spentPercent is how much of a sight's interest is not worth the rest of the way.
	spentPercent = 40
	// The chart is reviewed every reviewSteps steps, or less often if it is large.
	reviewSteps, reviewCellsPerStep = 64, 100
)

// The kit.
const (
	// It is chosen every surveySteps steps, or less often on a large map.
	surveySteps, surveyCellsPerStep = 50, 30
	// horizon is the number of missions for which a kit is priced.
	horizon = 10
	// n tools cost each mission n rents and n² crowdings.
	rentCost, crowdCost = 3 * route.Step / 2, route.Step / 2
	// changeCost is for picking up a tool or putting one down.
	changeCost = 5 * route.Step
	// strandedCost is for having every gift out of reach.
	strandedCost = 500 * route.Step
	// longestHaul is the distance to a king at which a cell counts as out of reach.
	longestHaul = 100 * route.Step
	// sightShare: one part in so many of the doubt that a tool opens is seen within the horizon.
	sightShare = 5
)

// Traffic and life.
const (
	// The tolls for a cell with a villager, with a wolf, for each step that it has held
	// the player up, and for each point of life bitten there.
	villagerCost, wolfCost, holdUpCost, biteCost = route.Step, 5 * route.Step, 3 * route.Step / 2, route.Step
	// maxHoldUps in a row bar a cell.
	maxHoldUps = 16
	// detourSteps is how much longer a route may grow before the errand is questioned.
	detourSteps = 10
	// frailLife is the life below which bites are worth a detour.
	frailLife = 700
)
