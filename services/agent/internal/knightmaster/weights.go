package knightmaster

// Weights are the terms of the two evaluations, besides material. The tool in ./tune
// fits them.
type Weights struct {
	// Against the best defence, in thousandths of a knight:

	Cramp    int // against a side, divided by one more than the squares to which it can move safely
	Simplify int // to the side that is ahead, for each pair of knights traded

	// Against a careless foe, in units of which certain makes a win. An offer is a safe
	// square from which a knight would attack, and a loose knight has no defender.

	Hunter      int // for being the hunter
	Closing     int // to the hunter, for each pair traded
	HunterOffer int // for each of the hunter's offers
	Reserve     int // against the prey, for each pair traded
	PreyOffer   int // for each of the prey's offers
	Invitation  int // to the prey, for each of the foe's offers
	Bait        int // to the prey, for each of its loose knights
}

// Tuned returns the weights with which master plays.
func Tuned() Weights {
	return Weights{
		Cramp: 211, Simplify: 17,
		Hunter: 1962, Closing: 79, HunterOffer: 12,
		Reserve: 51, PreyOffer: 14, Invitation: 38, Bait: 17,
	}
}
