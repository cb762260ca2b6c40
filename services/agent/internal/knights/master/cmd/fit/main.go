// Command fit finds the weights of the prey's features by fitted value iteration. Each round plays
// games with the current weights, and fits the positions' values to their features by least squares.
//
//	go run ./services/agent/internal/knights/master/cmd/fit
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/master"
)

// memory is how many rounds of samples each regression uses.
const memory = 2

func main() {
	rounds := flag.Int("rounds", 8, "rounds of play and regression")
	games := flag.Int("games", 300, "games a round")
	flag.Parse()

	w := master.Tuned()
	var past [][]master.Sample
	for round := range *rounds {
		past = append(past, collectSamples(w, round**games, *games))
		samples := slices.Concat(past[max(0, len(past)-memory):]...)
		var err error
		if w.Prey, err = regress(samples); err != nil {
			log.Fatalf("round %d: %v: try more -games", round+1, err)
		}
		fmt.Printf("round %d, %d samples: %#v\n", round+1, len(samples), w.Prey)
	}
}

func collectSamples(w master.Weights, firstSeed, games int) []master.Sample {
	samples := make([][]master.Sample, games)
	var playing sync.WaitGroup
	for game := range games {
		playing.Go(func() { samples[game] = master.CollectSamples(w, uint32(firstSeed+game)) })
	}
	playing.Wait()
	return slices.Concat(samples...)
}

// regress returns the weights of least squared error.
func regress(samples []master.Sample) (weights master.Features, err error) {
	if len(samples) < len(weights) {
		return weights, fmt.Errorf("%d samples are too few", len(samples))
	}
	counts := mat.NewDense(len(samples), len(weights), nil)
	targets := mat.NewVecDense(len(samples), nil)
	for row, sample := range samples {
		for feature, count := range sample.Features {
			counts.Set(row, feature, float64(count))
		}
		targets.SetVec(row, sample.Value)
	}
	var fitted mat.VecDense
	if err := fitted.SolveVec(counts, targets); err != nil {
		return weights, err
	}
	for feature := range weights {
		weights[feature] = int(math.Round(fitted.AtVec(feature)))
	}
	return weights, nil
}
