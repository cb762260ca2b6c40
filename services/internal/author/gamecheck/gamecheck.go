// Package gamecheck tries out a game that speaks the game protocol, and says in plain words what
// is wrong with it.
//
// It plays some matches, and then replays their records in other processes: once as they are,
// once with another secret, and once with bad moves among the good ones.
package gamecheck

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/author/checklist"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Config says which game to check, and how.
type Config struct {
	Kind     game.Kind
	Scenario func(kind game.Kind) (game.Scenario, error)
	// Agent is the address of the agent that takes every seat. If it is empty, that is random, or
	// the game's first own agent if the game lists no legal moves.
	Agent string
	// Matches is the most matches to play.
	Matches int
	// Seats is for the hosts that run the game. Its catalogue must have the game.
	Seats seat.Config
}

// Report is all that was found. Its checks are start, play, end, seats, metrics, frames, speed, repeat,
// secret, refusal and agents.
type Report struct {
	Game string `json:"game"`
	checklist.List
}

// String returns the report for a terminal.
func (r *Report) String() string { return r.Text(r.Game + " is ready to be played.") }

// checker is one run of the checks.
type checker struct {
	Config
	report *Report

	records     []*referee.Record
	answerTimes []time.Duration
	frames      int
}

// errStop ends the checks after a failure that the report already has.
var errStop = errors.New("the checks cannot go on")

// Run checks a game. An error is not the game's fault.
func Run(ctx context.Context, config Config) (*Report, error) {
	c := &checker{Config: config, report: &Report{Game: config.Kind.Info().Name}}
	for _, check := range []func(context.Context, *seat.Host) error{
		c.checkStart, c.checkPlay, c.checkRepeat, c.checkSecret, c.checkRefusals, c.checkAgents,
	} {
		host := seat.NewHost(c.Seats) // a new one, so that the game gets a new process
		err := check(ctx, host)
		host.Close()
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case errors.Is(err, errStop):
			return c.report, nil
		case err != nil:
			return nil, err
		}
	}
	return c.report, nil
}

// blame puts a game's fault in the report, and returns errStop. It returns any other error as it is.
func (c *checker) blame(check string, err error, fix string) error {
	fault, ok := errors.AsType[*protocol.Fault](err)
	if !ok {
		return err
	}
	c.report.Fail(check, fault.Summary(), fix)
	c.report.Log = fault.Log
	return errStop
}

// checkAgents plays one match with each of the game's own agents in every seat.
func (c *checker) checkAgents(ctx context.Context, host *seat.Host) error {
	if held, ok := c.Kind.(*external.Kind); ok {
		for _, name := range slices.Sorted(maps.Keys(held.MissingAgents)) {
			c.report.Fail("agents", held.MissingAgents[name].Error(), "correct the path, or remove the line")
		}
	}
	var names []string
	for _, agent := range game.DefinitionOf(c.Kind).GetAgents() {
		address := agent.GetName()
		if agent.GetArgument() == external.SearchAgent {
			address += ":iterations=2,depth=10" // or it would use all of its time
		}
		spec, err := c.spec(c.Kind, 0, address)
		if err != nil {
			return err
		}
		if _, err := newRunner(host, c.Seats).Play(ctx, spec, nil); err != nil {
			fix := fmt.Sprintf("play a match with %s, to see what it prints", agent.GetName())
			c.report.Fail("agents", err.Error(), fix)
		}
		names = append(names, agent.GetName())
	}
	if len(names) > 0 {
		c.report.Pass("agents", "each of its own agents plays a match: "+strings.Join(names, ", "))
	}
	return nil
}
