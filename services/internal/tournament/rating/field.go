package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Field holds the results among many players, numbered from 0.
type Field struct {
	size   int
	points []float64 // of the row's player against the column's; a game shares out 1
}

// NewField returns a field with no results.
func NewField(players int) *Field { return &Field{players, make([]float64, players*players)} }

// Add counts a game in which a scored from 0 to 1 against b.
func (f *Field) Add(a, b int, score float64) { f.AddWeighted(a, b, score, 1) }

// AddWeighted is Add for a result that counts as only a part of a game.
func (f *Field) AddWeighted(a, b int, score, weight float64) {
	f.points[a*f.size+b] += weight * score
	f.points[b*f.size+a] += weight * (1 - score)
}

func (f *Field) scored(a, b int) float64 { return f.points[a*f.size+b] }

// Ratings returns the Elo ratings under which the results are likeliest, with a mean
// of 0, and a draw as half a win. A player with no games gets the zero Estimate.
//
// If some players took no point from the rest, no finite ratings are likeliest. Then
// each player is given one drawn game, shared among all the others.
func (f *Field) Ratings() []Estimate {
	ratings := make([]Estimate, f.size)
	players, active := f.active()
	if active.size == 0 {
		return ratings
	}
	if !active.isLinked() {
		for a := range active.size {
			for b := range a {
				active.points[a*active.size+b] += 0.5 / float64(active.size-1)
				active.points[b*active.size+a] += 0.5 / float64(active.size-1)
			}
		}
	}
	strengths, variances := active.solve()
	for i, player := range players {
		ratings[player] = Estimate{eloPerLogit * strengths[i], z95 * eloPerLogit * math.Sqrt(variances[i])}
	}
	return ratings
}

// active returns the players who have played, and a field of them alone.
func (f *Field) active() (players []int, among *Field) {
	for a := range f.size {
		for b := range f.size {
			if a != b && f.scored(a, b)+f.scored(b, a) > 0 {
				players = append(players, a)
				break
			}
		}
	}
	among = NewField(len(players))
	for i, a := range players {
		for j, b := range players {
			among.points[i*among.size+j] = f.scored(a, b)
		}
	}
	return players, among
}

// isLinked reports whether a chain of points taken leads from each player to every other.
func (f *Field) isLinked() bool {
	reachesAll := func(scored func(a, b int) float64) bool {
		reached := make([]bool, f.size)
		var visit func(a int)
		visit = func(a int) {
			reached[a] = true
			for b := range f.size {
				if !reached[b] && scored(a, b) > 0 {
					visit(b)
				}
			}
		}
		visit(0)
		return !slices.Contains(reached, false)
	}
	return reachesAll(f.scored) && reachesAll(func(a, b int) float64 { return f.scored(b, a) })
}

// solve maximises the likelihood by Newton's method, and returns each player's
// strength in log-odds with its variance.
func (f *Field) solve() (strengths, variances []float64) {
	strengths, variances = make([]float64, f.size), make([]float64, f.size)
	step := mat.NewVecDense(f.size, nil)
	var factors mat.Cholesky
	// The information is positive definite in a linked field, and gonum's errors only
	// warn of lost digits.
	for range 200 {
		gradient, information := f.derivatives(strengths)
		if !factors.Factorize(information) {
			return strengths, variances
		}
		_ = factors.SolveVecTo(step, gradient)
		reach := mat.Max(step) - mat.Min(step)
		if reach < 1e-7 {
			break
		}
		// A step that is damped like this always raises the likelihood.
		floats.AddScaled(strengths, math.Log1p(reach)/reach, step.RawVector().Data)
	}
	var covariance mat.SymDense
	_ = factors.InverseTo(&covariance)
	for i := range variances {
		variances[i] = max(0, covariance.At(i, i)-1/float64(f.size))
	}
	return strengths, variances
}

// derivatives returns the log-likelihood's gradient and Fisher's information. Adding
// 1/size to all of the latter pins the mean strength, and adds 1/size to all of its inverse.
func (f *Field) derivatives(strengths []float64) (*mat.VecDense, *mat.SymDense) {
	n := f.size
	gradient, information := make([]float64, n), slices.Repeat([]float64{1 / float64(n)}, n*n)
	for a := range n {
		for b := a + 1; b < n; b++ {
			games, chance := f.scored(a, b)+f.scored(b, a), logistic(strengths[a]-strengths[b])
			surprise, weight := f.scored(a, b)-games*chance, games*chance*(1-chance)
			gradient[a] += surprise
			gradient[b] -= surprise
			information[a*n+a] += weight
			information[b*n+b] += weight
			information[a*n+b] -= weight
		}
	}
	return mat.NewVecDense(n, gradient), mat.NewSymDense(n, information)
}
