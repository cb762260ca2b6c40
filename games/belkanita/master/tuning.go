package master

// These numbers were chosen by trial on the course's 126 cases, with generated cases as a check.
// BenchmarkUnseenCases plays other generated cases. Do not tune on those.

// Exploring, on every level.
const (
	// overheadSteps is added to the cost of every errand, or the nearest scrap would always win.
	overheadSteps = 2
	// The search for an errand ends where likelyCells of the highest worth could not pay for the way.
	likelyCells = 6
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
	// With a pipe in hand, the agents look for a better one for at most patience times the steps
	// that it takes. They do so while an Unknown cell is within nearShare of its impact from the
	// leak, or is on a way to a plant with less than shortcutShare of its impact.
	patience      = 0.25
	nearShare     = 0.35
	shortcutShare = 0.7
	// lookingEnergy is what the pipe must leave each agent for it to go on looking.
	lookingEnergy = 300
	// Planning a pipe takes long. Between two reviews, the agents wait for one part in
	// reviewsPerMatch of the steps so far, and one part in reviewsPerJob of the pipe's steps.
	reviewsPerMatch = 40
	reviewsPerJob   = 30
	// reserveShare is the energy that each agent keeps for laying, as a share of the limit on impact.
	reserveShare = 0.7
)
