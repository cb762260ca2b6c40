package mcts

import "math"

// A repeatable search must round alike on every processor. Go fuses x*y + z into one
// instruction where it can (arm64, but not plain amd64), unless the product is
// converted, so each product here is wrapped in float64. For the same reason ln
// stands in for math.Log. Division and square roots are exact everywhere.

// uct returns wins/visits + c·√(ln parent visits / visits).
func uct(n *node, c, lnParent float64) float64 {
	share := 1 / float64(n.visits)
	return float64(float64(n.points)/2*share) + float64(c*math.Sqrt(lnParent*share))
}

// ln returns the natural logarithm of n, which is at least 1, to within 1e-6.
func ln(n uint32) float64 {
	fraction, exponent := math.Frexp(float64(n))
	x := (fraction - math.Sqrt2/2) / (fraction + math.Sqrt2/2)
	square := float64(x * x)
	series := 2 + float64(square*(2.0/3+float64(square*(2.0/5+float64(square*(2.0/7))))))
	return float64(x*series) + float64((float64(exponent)-0.5)*math.Ln2)
}
