package master

// level is one fixed strength. Even a tiny search loses no material and so almost never loses a game.
// The lower levels therefore play some moves at random, so that they can be beaten.
//
// Marks depend on the levels. Nothing here, or in the engine that they use, may change
// a move that they play.
type level struct {
	nodes       int
	randomMoves int // in 1,000 moves
}

// The square roots of the slip rates are evenly spaced, which spaces the ratings evenly.
var levels = [...]level{
	{nodes: 100, randomMoves: 635},
	{nodes: 100, randomMoves: 467},
	{nodes: 200, randomMoves: 324},
	{nodes: 400, randomMoves: 207},
	{nodes: 800, randomMoves: 117},
	{nodes: 1500, randomMoves: 52},
	{nodes: 5000, randomMoves: 13},
	{nodes: 60_000},
}
