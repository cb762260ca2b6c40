package route

const (
	// unseenCost is added for an unseen cell, which may turn out to be in the way.
	unseenCost = 1
	// clearCost is added for picking up an item that is in the way, and dropping it.
	clearCost = 64
	// swapCost is what a flood expects to pay for bringing a tool to hand.
	swapCost = 32
	// curiosity is the most that is taken off a step for what it will show.
	curiosity = 3
	// keenInterest is the interest that earns all of that.
	keenInterest = 1000
)
