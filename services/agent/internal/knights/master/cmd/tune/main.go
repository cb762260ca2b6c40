// Command tune fits the knight master's weights, except the prey's, by simultaneous perturbation
// (SPSA). Each round perturbs all weights at once, plays the same games with that change and with its
// opposite, and steps toward the side that scored more. The opponent in those games is a model of the
// course's `basic` controller.
//
//	go run ./services/agent/internal/knights/master/cmd/tune
package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/palestra-arena/palestra/services/agent/internal/knights/master"
)

// parameter is a weight that is being tuned.
type parameter struct {
	weight *int
	nudge  float64 // about the least change that alters results
	value  float64
}

func main() {
	rounds := flag.Int("rounds", 5000, "rounds of four games")
	nodes := flag.Int("nodes", 1000, "nodes a move")
	rate := flag.Float64("rate", 0.2, "the first step, in nudges for each point of difference")
	seed := flag.Uint64("seed", 1, "the seed of nudges and games")
	flag.Parse()

	w := master.Tuned()
	parameters := []parameter{
		{weight: &w.Cramp, nudge: 40}, {weight: &w.Simplify, nudge: 8},
		{weight: &w.Closing, nudge: 25}, {weight: &w.HunterOffer, nudge: 5},
		{weight: &w.Reserve, nudge: 20}, {weight: &w.Offer, nudge: 4}, {weight: &w.Invitation, nudge: 5},
		{weight: &w.Bait, nudge: 5},
	}
	for i, k := range parameters {
		parameters[i].value = float64(*k.weight)
	}
	rng := rand.New(rand.NewPCG(*seed, 0))
	direction := make([]float64, len(parameters))
	set := func(sign float64) {
		for i, k := range parameters {
			*k.weight = int(math.Round(k.value + sign*direction[i]*k.nudge))
		}
	}
	pair := func(sign float64, game uint32) float64 {
		set(sign)
		return master.PlayTuningGame(w, *nodes, game) + master.PlayTuningGame(w, *nodes, game^1)
	}

	const report = 250 // rounds
	points := 0.0
	for round := 1; round <= *rounds; round++ {
		for i := range direction {
			direction[i] = float64(2*rng.IntN(2) - 1)
		}
		game := rng.Uint32()
		with, against := pair(1, game), pair(-1, game)
		step := *rate * (1 - 0.9*float64(round)/float64(*rounds)) * (with - against)
		for i, k := range parameters {
			parameters[i].value += step * direction[i] * k.nudge
		}
		points += with + against
		if round%report == 0 {
			set(0)
			fmt.Printf("round %d: %.1f%% %+v\n", round, 100*points/(4*report), w)
			points = 0
		}
	}
}
