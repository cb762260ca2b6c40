package master

import (
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/services/agent/internal/knights/board"
)

// The prey can swap the roles with a trap. The foe attacks one of its knights, and it answers with an
// attack of its own, so that the captures fall on both colours. The expectimax search sees a trap
// only a move or two ahead. A linear model over these features estimates where more are likely.

// Features holds a count or a weight for each feature.
type Features [featureCount]int

// The features. An offer is a safe square from which the prey would attack, and an invitation is the
// same for the foe. A raid is a square from which the prey would attack an undefended knight.
const (
	featureAlways = iota
	featureScarcity
	featureOwnDefended
	featureOwnDefendedTwice
	featureFoeDefended
	featureFoeDefendedTwice
	featureOwnCentral
	featureFoeCentral
	featureRaids
	featureSafeRaids
	featureBaited // invitations to attack an undefended knight
	featureCrossedOffers
	featureCrossedRaids
	featureCrossedAttacks
	featureMatchedAttacks
	featureContest // the first of 4×4: empty squares that each side attacks at least 0 to 3 times
	featureCount   = featureContest + 4*4
)

const (
	centre knights.Bitboard = 0x00003c3c3c3c0000
	// enoughKnights is the number of knights below which each one lost makes traps much rarer.
	enoughKnights = 8
)

// featuresOf counts the features of a quiet position, in which b.Own is the prey.
func featuresOf(b board.Board) Features {
	ours := board.CoverOf(b.Own)
	theirs := board.CoverOf(b.Foe)
	empty := ^(b.Own | b.Foe)
	contested := empty & ours.Once & theirs.Once
	offers := contested & ours.Outnumbers(theirs)
	invitations := contested & theirs.Outnumbers(ours)
	raids := board.Reach(b.Foe&^theirs.Once) & ours.Once & empty
	features := Features{
		featureAlways:           1,
		featureScarcity:         max(0, enoughKnights-b.Own.Count()),
		featureOwnDefended:      (b.Own & ours.Once).Count(),
		featureOwnDefendedTwice: (b.Own & ours.Twice).Count(),
		featureFoeDefended:      (b.Foe & theirs.Once).Count(),
		featureFoeDefendedTwice: (b.Foe & theirs.Twice).Count(),
		featureOwnCentral:       (b.Own & centre).Count(),
		featureFoeCentral:       (b.Foe & centre).Count(),
		featureRaids:            raids.Count(),
		featureSafeRaids:        (raids & offers).Count(),
		featureBaited:           (invitations & board.Reach(b.Own&^ours.Once)).Count(),
		featureCrossedOffers:    pairs(invitations, offers, ^light),
		featureCrossedRaids:     pairs(invitations, raids, ^light),
		featureCrossedAttacks:   pairs(invitations, contested&^invitations, ^light),
		featureMatchedAttacks:   pairs(invitations, contested&^invitations, light),
	}
	for i, own := range [4]knights.Bitboard{empty, empty & ours.Once, empty & ours.Twice, empty & ours.Thrice} {
		for j, foe := range [4]knights.Bitboard{empty, theirs.Once, theirs.Twice, theirs.Thrice} {
			features[featureContest+4*i+j] = (own & foe).Count()
		}
	}
	return features
}

// pairs counts the pairs that can be made of a square from each set, when light squares
// of the first go with the given colour, and dark ones with the other.
func pairs(first, second, colour knights.Bitboard) int {
	return min((first&light).Count(), (second&colour).Count()) + min((first&^light).Count(), (second&^colour).Count())
}

// weigh returns the sum of the counts by these weights.
func (s *Features) weigh(counts Features) (sum int) {
	for feature, weight := range s {
		sum += weight * counts[feature]
	}
	return sum
}
