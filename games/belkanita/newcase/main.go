// Newcase generates a map with a solvable case on it. It saves the map, and prints the case as
// the course's command line, so that the course's own engine can play it too.
//
//	go run ./games/belkanita/newcase -level 3 -seed 7 hills.map
package main

import (
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/palestra-arena/palestra/games/belkanita/generate"
	"github.com/palestra-arena/palestra/games/belkanita/optimum"
	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

func main() {
	log.SetFlags(0)
	level := flag.Int("level", 0, "the case's level")
	seed := flag.Uint64("seed", 1, "the same level and seed give the same map and case")
	flag.Parse()
	if flag.NArg() != 1 || *level < 0 || *level > rules.LastLevel {
		log.Fatalf("usage: newcase [-level 0 to %d] [-seed N] MAP_FILE", rules.LastLevel)
	}

	m, c := generate.Case(*seed, *level)
	c.Map = flag.Arg(0)
	if err := os.WriteFile(c.Map, []byte(m.String()), 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Println(c)
	if best, known := optimum.Of(m, c); known {
		fmt.Println("optimum:", best)
	}
}
