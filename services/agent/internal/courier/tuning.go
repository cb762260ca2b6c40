package courier

const (
	reviewSteps        = 64
	reviewCellsPerStep = 100
	detourSteps        = 10
	spentPercent       = 40
	lookCost           = 48
	earlyPrice         = 50
	latePrice          = 800
	frailPrice         = 10
	maxHoldUps         = 16
	holdUpCost         = 12
	villagerCost       = 8
	wolfCost           = 40
	biteCost           = 8
	surveySteps        = 50
	surveyCellsPerStep = 30
	fetchPercent       = 150
	changeCost         = 40
	sightPercent       = 20
	strandedCost       = 4000
	horizonMissions    = 10
	rentCost           = 12
	crowdCost          = 4
	haulPercent        = 150
	longestHaul        = 800
	staleObstacles     = 100
	frailLife          = 700
	tourDepth          = 6
	giftChoices        = 3
	kingChoices        = 2
	stopCost           = 32
	pickupShare        = 50
	halfLife           = 800
)
