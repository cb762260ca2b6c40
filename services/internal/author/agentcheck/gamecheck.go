package agentcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// progress is how far an agent got without one good action. The game in which it gets
// furthest is most likely the one that it was written for.
type progress int

const (
	crashedAtStart progress = iota
	answeredForAnotherGame
	crashedInPlay
	answeredWrongly
)

// errStop says that the report has a failure after which the check cannot go on.
var errStop = errors.New("the check has failed")

// gameCheck is the check of an agent in one game.
type gameCheck struct {
	Config
	// recipe says how the agent runs. It is empty for an agent that Palestra does not start.
	recipe recipe.Recipe
	report Report

	// conclusive is set once there is no need to try another game.
	conclusive bool
	progress   progress
	turnTimes  []time.Duration
}

func (g *gameCheck) run(ctx context.Context) error {
	err := g.playSituations(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errStop):
		return nil
	}
	return err
}

func (g *gameCheck) playSituations(ctx context.Context) error {
	kind, err := g.Host.Games().Named(g.report.Game)
	if err != nil {
		return err
	}
	situations, err := situationsOf(ctx, g.Host, kind)
	for _, s := range situations {
		defer s.Game.Close()
	}
	if err != nil {
		return err
	}
	for _, s := range situations {
		if err := g.play(ctx, s); err != nil {
			return err
		}
	}
	if len(g.turnTimes) == 0 {
		return fmt.Errorf("%s ended before any seat could act, so there is nothing to check", g.report.Game)
	}
	g.checkSpeed(seconds.Duration(situations[0].TurnSeconds))
	return nil
}

// stop adds a failure to the report, and returns errStop.
func (g *gameCheck) stop(check, detail, fix string) error {
	g.report.Fail(check, detail, fix)
	return errStop
}

func (g *gameCheck) isController() bool { return g.recipe.Protocol == recipe.Controller }

// play starts the agent, and takes it through one situation.
func (g *gameCheck) play(ctx context.Context, s Situation) error {
	opened, err := g.Host.OpenFor(ctx, g.Seat, 1, g.definition())
	if err != nil {
		return err
	}
	defer func() {
		opened.Close()
		if reporter, ok := opened.(seat.Reporter); ok {
			var result matchv1.SeatResult
			reporter.Report(&result)
			g.report.Log += result.GetLog()
		}
	}()
	c := &conversation{gameCheck: g, situation: s, seat: opened}
	if err := c.checkStart(ctx); err != nil {
		return err
	}
	began := g.Now()
	for turn := uint32(1); int(turn) <= s.Turns; turn++ {
		// A slow agent does not have to play every turn, so that the check stays short.
		if turn > s.RejectedTurn && g.Now().Sub(began) >= g.MoveTime {
			break
		}
		toAct, err := s.playOtherSeats()
		if err != nil {
			return err
		}
		if !toAct {
			break
		}
		if err := c.playTurn(ctx, turn); err != nil {
			return err
		}
	}
	g.report.Pass("actions", "it answered with legal actions")
	c.checkEnd(ctx)
	return nil
}

// checkSpeed compares the agent's median time for a turn with what its clock allows.
func (g *gameCheck) checkSpeed(allowed time.Duration) {
	slices.Sort(g.turnTimes)
	median := g.turnTimes[len(g.turnTimes)/2].Round(time.Microsecond)
	detail := fmt.Sprintf("it usually took %v a turn", median)
	if allowed == 0 || median <= allowed+allowed/20 {
		g.report.Pass("speed", detail)
		return
	}
	keys := "time_left_seconds"
	if key := recipe.ControllerOf(g.Host.Games()).TimeKey; key != "" {
		keys += ", or a controller's " + key
	}
	g.report.Warn("speed", fmt.Sprintf("%s, where its clock allows for %v", detail, allowed),
		"watch the time left ("+keys+"), and stop thinking before it runs out.")
}
