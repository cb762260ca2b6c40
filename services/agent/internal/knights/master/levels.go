package master

// level is one rung of the ladder. Even a tiny search gives nothing away and so hardly
// ever loses, so the lower levels are made beatable by slips: moves played at random.
//
// Marks depend on the levels. Nothing here, or in the engine that they use, may change
// a move that they play.
type level struct {
	nodes int
	slips int // in 1,000 moves
}

// The square roots of the slip rates are evenly spaced, which spaces the ratings evenly.
var levels = [...]level{
	{nodes: 100, slips: 635},
	{nodes: 100, slips: 467},
	{nodes: 200, slips: 324},
	{nodes: 400, slips: 207},
	{nodes: 800, slips: 117},
	{nodes: 1500, slips: 52},
	{nodes: 5000, slips: 13},
	{nodes: 60_000},
}
