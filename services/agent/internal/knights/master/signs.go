package master

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// The prey swaps the roles with a trap: the foe steps up to one of its knights, and it
// answers with an attack of its own, so that the captures fall on both colours. The lures
// see a trap a move or two ahead. Signs tell where more are likely to follow.

// Signs holds a count or a weight for each sign.
type Signs [signCount]int

// The signs. An offer is a safe square from which we would attack, and an invitation is
// the same for the foe. A raid is a square from which we would attack an undefended knight.
const (
	signAlways = iota
	signScarcity
	signOwnDefended
	signOwnDefendedTwice
	signFoeDefended
	signFoeDefendedTwice
	signOwnCentral
	signFoeCentral
	signRaids
	signSafeRaids
	signBaited // invitations to attack an undefended knight
	signCrossedOffers
	signCrossedRaids
	signCrossedAttacks
	signMatchedAttacks
	signContest // and on: empty squares that we attack at least 0 to 3 times, and the foe likewise
	signCount   = signContest + 4*4
)

const (
	centre knights.Bitboard = 0x00003c3c3c3c0000
	// plenty is the number of knights below which each one lost makes traps much rarer.
	plenty = 8
)

// signsOf counts the signs of a quiet position, in which b.Own is the prey.
func signsOf(b board.Board) Signs {
	ours, theirs, empty := board.CoverOf(b.Own), board.CoverOf(b.Foe), ^(b.Own | b.Foe)
	contested := empty & ours.Once & theirs.Once
	offers, invitations := contested&ours.Outnumbers(theirs), contested&theirs.Outnumbers(ours)
	raids := board.Reach(b.Foe&^theirs.Once) & ours.Once & empty
	signs := Signs{
		signAlways:           1,
		signScarcity:         max(0, plenty-b.Own.Count()),
		signOwnDefended:      (b.Own & ours.Once).Count(),
		signOwnDefendedTwice: (b.Own & ours.Twice).Count(),
		signFoeDefended:      (b.Foe & theirs.Once).Count(),
		signFoeDefendedTwice: (b.Foe & theirs.Twice).Count(),
		signOwnCentral:       (b.Own & centre).Count(),
		signFoeCentral:       (b.Foe & centre).Count(),
		signRaids:            raids.Count(),
		signSafeRaids:        (raids & offers).Count(),
		signBaited:           (invitations & board.Reach(b.Own&^ours.Once)).Count(),
		signCrossedOffers:    pairs(invitations, offers, ^light),
		signCrossedRaids:     pairs(invitations, raids, ^light),
		signCrossedAttacks:   pairs(invitations, contested&^invitations, ^light),
		signMatchedAttacks:   pairs(invitations, contested&^invitations, light),
	}
	for i, own := range [4]knights.Bitboard{empty, empty & ours.Once, empty & ours.Twice, empty & ours.Thrice} {
		for j, foe := range [4]knights.Bitboard{empty, theirs.Once, theirs.Twice, theirs.Thrice} {
			signs[signContest+4*i+j] = (own & foe).Count()
		}
	}
	return signs
}

// pairs counts the pairs that can be made of a square from each set, when light squares
// of the first go with the given colour, and dark ones with the other.
func pairs(first, second, colour knights.Bitboard) int {
	return min((first&light).Count(), (second&colour).Count()) + min((first&^light).Count(), (second&^colour).Count())
}

// weigh returns the sum of the counts by these weights.
func (s *Signs) weigh(counts Signs) (sum int) {
	for sign, weight := range s {
		sum += weight * counts[sign]
	}
	return sum
}
