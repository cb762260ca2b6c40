// Command fit finds the weights of the prey's signs by fitted value iteration. Each round
// rehearses games with the weights so far, and regresses what positions proved to be worth
// on their signs.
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

// memory is how many rounds of lessons each regression sees.
const memory = 2

func main() {
	rounds := flag.Int("rounds", 8, "rounds of play and regression")
	games := flag.Int("games", 300, "games a round")
	flag.Parse()

	w := master.Tuned()
	var past [][]master.Lesson
	for round := range *rounds {
		past = append(past, rehearse(w, round**games, *games))
		lessons := slices.Concat(past[max(0, len(past)-memory):]...)
		var err error
		if w.Prey, err = regress(lessons); err != nil {
			log.Fatalf("round %d: %v: try more -games", round+1, err)
		}
		fmt.Printf("round %d, %d lessons: %#v\n", round+1, len(lessons), w.Prey)
	}
}

func rehearse(w master.Weights, firstSeed, games int) []master.Lesson {
	lessons := make([][]master.Lesson, games)
	var playing sync.WaitGroup
	for game := range games {
		playing.Go(func() { lessons[game] = master.Rehearse(w, uint32(firstSeed+game)) })
	}
	playing.Wait()
	return slices.Concat(lessons...)
}

// regress returns the weights of least squared error.
func regress(lessons []master.Lesson) (weights master.Signs, err error) {
	if len(lessons) < len(weights) {
		return weights, fmt.Errorf("%d lessons are too few", len(lessons))
	}
	counts, worths := mat.NewDense(len(lessons), len(weights), nil), mat.NewVecDense(len(lessons), nil)
	for row, lesson := range lessons {
		for sign, count := range lesson.Signs {
			counts.Set(row, sign, float64(count))
		}
		worths.SetVec(row, lesson.Worth)
	}
	var fitted mat.VecDense
	if err := fitted.SolveVec(counts, worths); err != nil {
		return weights, err
	}
	for sign := range weights {
		weights[sign] = int(math.Round(fitted.AtVec(sign)))
	}
	return weights, nil
}
