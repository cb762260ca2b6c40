package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// LastLevel is the highest level of the course.
const LastLevel = 6

// KnownMap reports whether the agents are given the map on a level.
func KnownMap(level int) bool { return level >= 2 && level <= 5 }

// A Case is a match's set-up, as one command line of the course gives it.
type Case struct {
	// Map is the name of the map, or empty if the line gives none.
	Map   string
	Level int
	Seed  int
	// Starts has a pose for each Role. A row or a column of -1 asks for a random cell.
	Starts [2]Pose
	// Goals begins with the leak. If it is empty, the leak is on a random cell.
	Goals       []Cell
	Steps       int
	Energy      int
	ImpactLimit int
}

// DefaultCase returns the case of an empty command line.
func DefaultCase() Case {
	anywhere := Pose{Cell: Cell{-1, -1}}
	return Case{Starts: [2]Pose{anywhere, anywhere}, Steps: 3000, Energy: 3000, ImpactLimit: 1000}
}

// String returns the case as the course's command line.
func (c Case) String() string {
	var line strings.Builder
	if c.Map != "" {
		fmt.Fprintf(&line, "-m %s ", c.Map)
	}
	fmt.Fprintf(&line, "-n %d", c.Level)
	for role, option := range []string{"-i", "-t"} {
		start := c.Starts[role]
		fmt.Fprintf(&line, " %s %d %d %d", option, start.Row, start.Column, start.Heading)
	}
	fmt.Fprintf(&line, " -seed %d -Tiempo %d -Ambiental %d -Energia %d", c.Seed, c.Steps, c.ImpactLimit, c.Energy)
	for _, goal := range c.Goals {
		fmt.Fprintf(&line, " -O %d %d", goal.Row, goal.Column)
	}
	return line.String()
}

// Parse changes the case by the course's command line. As in the course's engine, the
// last option of a kind wins, -O accumulates, and unknown words are ignored.
func (c *Case) Parse(line string) error {
	numbers := map[string][]*int{
		"-n": {&c.Level}, "-nivel": {&c.Level}, "-seed": {&c.Seed},
		"-Tiempo": {&c.Steps}, "-Energia": {&c.Energy}, "-Ambiental": {&c.ImpactLimit},
		"-i": c.Starts[Engineer].fields(), "-t": c.Starts[Technician].fields(),
	}
	words := strings.Fields(line)
	for len(words) > 0 {
		option := words[0]
		words = words[1:]
		var err error
		switch option {
		case "-m", "-mapa":
			if len(words) == 0 {
				return fmt.Errorf("%s must be followed by a map", option)
			}
			c.Map = strings.Trim(words[0], `"'`)
			words = words[1:]
		case "-O":
			for err == nil && len(words) > 0 && !strings.HasPrefix(words[0], "-") {
				var goal Cell
				words, err = takeNumbers(option, words, &goal.Row, &goal.Column)
				c.Goals = append(c.Goals, goal)
			}
		default:
			words, err = takeNumbers(option, words, numbers[option]...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Pose) fields() []*int { return []*int{&p.Row, &p.Column, (*int)(&p.Heading)} }

// takeNumbers reads a number into each target, and returns the words that are left.
func takeNumbers(option string, words []string, targets ...*int) ([]string, error) {
	if len(words) < len(targets) {
		return nil, fmt.Errorf("%s lacks a number: it takes %d", option, len(targets))
	}
	for i, target := range targets {
		number, err := strconv.ParseInt(words[i], 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%s has %.20q where it takes a whole number below 2^31", option, words[i])
		}
		*target = int(number)
	}
	return words[len(targets):], nil
}

// Validate says what is wrong with the case's numbers, or returns nil.
func (c Case) Validate() error {
	for _, r := range []struct {
		name               string
		value, least, most int
	}{
		{"the level (-n)", c.Level, 0, LastLevel},
		{"the seed (-seed)", c.Seed, 0, math.MaxInt32},
		{"the engineer's heading (-i)", int(c.Starts[Engineer].Heading), 0, 7},
		{"the technician's heading (-t)", int(c.Starts[Technician].Heading), 0, 7},
		{"the number of steps (-Tiempo)", c.Steps, 1, MaxSteps},
		{"the energy (-Energia)", c.Energy, 1, math.MaxInt32},
		{"the limit on impact (-Ambiental)", c.ImpactLimit, 1, math.MaxInt32},
	} {
		if r.value < r.least || r.value > r.most {
			return fmt.Errorf("%s is %d, and must be from %d to %d", r.name, r.value, r.least, r.most)
		}
	}
	return nil
}

// MaxSteps is the length of the longest match.
const MaxSteps = 30_000
