package knightmaster

// level is one rung of the ladder. Even a tiny search gives nothing away and so hardly
// ever loses, so the lower levels are made beatable by slips: moves played at random.
//
// Marks depend on the levels. Nothing here, or in the engine that they use, may change
// a move that they play.
type level struct {
	nodes int
	slips int // in 1,000 moves
}

var levels = [...]level{
	{nodes: 100, slips: 500},
	{nodes: 100, slips: 320},
	{nodes: 200, slips: 190},
	{nodes: 400, slips: 110},
	{nodes: 800, slips: 60},
	{nodes: 1500, slips: 30},
	{nodes: 5000, slips: 12},
	{nodes: 50_000},
}
