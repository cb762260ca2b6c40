package master

// These numbers were chosen by trial. docs/contributor/performance.md says on which cases.

// Exploring, on every level.
const (
	// overheadSteps is added to the cost of every errand, or the nearest scrap would always win.
	overheadSteps = 2
	// Within claimRadius of what one agent is going to see, cells keep claimedShare of their worth for the other.
	claimRadius  = 4
	claimedShare = 0.3
)

// The price of a step, in units of energy, on levels 0, 1 and 6.
const (
	huntStepPrice        = 2
	surveyStepPrice      = 1
	prospectingStepPrice = 6
)

// What an Unknown cell is worth on levels 0 and 1, where one beside a road is worth 1.
const (
	huntOffRoad   = 0.02
	surveyOffRoad = 0.3
	// surveyGapBonus is added for each neighbour that has been seen. A gap that is left
	// behind costs a trip of its own later.
	surveyGapBonus = 0.15
)

// Level 6.
const (
	// On the way to the leak, a cell's worth falls by a factor of e for each approachScale cells from it.
	approachScale = 2.5
	// After that, it falls likewise for each impactScale of the pipe that might run through it.
	impactScale = 300.0
	// unseenPlant is the impact that is expected between a cell and a plant that nobody has seen.
	unseenPlant = 900.0
	// reserveShare is the energy that each agent keeps for laying, as a share of the limit on impact.
	reserveShare = 0.7
)
