package master

// Weights are the terms of the two evaluations, besides material. The command cmd/tune fits most of
// them by playing against a model of the course's `basic` controller. The command cmd/fit fits the
// prey's, against a model of a Monte Carlo player.
type Weights struct {
	// Against the best defence, in thousandths of a knight:

	Cramp    int // against a side, divided by one more than the squares to which it can move safely
	Simplify int // to the side that is ahead, for each pair of knights traded

	// Against a careless foe, in units where winValue is a win. An offer is a safe square from which a
	// knight would attack.

	Closing     int // to the hunter, for each pair traded
	HunterOffer int // for each of the hunter's offers
	Reserve     int // against a side that is behind, for each pair traded
	Offer       int // to that side, for each of its offers
	Invitation  int // for each of its foe's offers
	Bait        int // for each of its knights that has no defender
	Prey        Features
}

// Tuned returns the weights with which master plays.
func Tuned() Weights {
	return Weights{
		Cramp: 211, Simplify: 17,
		Closing: 79, HunterOffer: 12,
		Reserve: 51, Offer: 14, Invitation: 38, Bait: 17,
		Prey: Features{
			1729, -155, 6, 9, 6, -10, -8, -25, -2, 16, -4, 10, 7, 5, -1,
			-16, 5, 1, -3, 15, -4, 5, 6, 7, 1, 7, -1, 4, 1, 5, 0,
		},
	}
}
