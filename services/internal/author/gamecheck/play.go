package gamecheck

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

const (
	// playTime is how long the game may work before no further match is begun.
	playTime = 3 * time.Second
	// minMatches are played however long they take: one with a seed, and one with a secret.
	minMatches = 2

	// The game's usual time for a move, past which it gets a warning, and past which it fails.
	slowAnswer    = 20 * time.Millisecond
	tooSlowAnswer = 100 * time.Millisecond
	// earlyAnswers is how many answers are enough to give up on a game that is too slow.
	earlyAnswers = 15
)

func newRunner(host *seat.Host, config seat.Config) *runner.Runner {
	return runner.New(host, config.Now, rand.Reader)
}

// spec returns match n, from 0, with one agent in every seat. Every second match is set up as a
// hidden case is.
func (c *checker) spec(kind game.Kind, n int, agent string) (*matchv1.Spec, error) {
	scenario, err := c.Scenario(kind)
	if err != nil {
		return nil, err
	}
	info := kind.Info()
	series := game.Series{Kind: kind, Scenario: scenario, Seed: uint32(n + 1)}
	if n%2 == 1 {
		series.Secret = game.Secret("game check")
	}
	entrant := &matchv1.Seat{Name: agent, Agent: agent, Clock: info.Clock()}
	return series.Spec(0, slices.Repeat([]*matchv1.Seat{entrant}, info.Entrants())...), nil
}

// start begins a match in the game's program.
func start(ctx context.Context, host *seat.Host, spec *matchv1.Spec) (*protocol.Match, error) {
	instance, err := host.StartGame(ctx, spec)
	if err != nil {
		return nil, err
	}
	return instance.(*protocol.Match), nil // the game speaks the protocol
}

// checkStart asks for one first state, and chooses the agent by it.
func (c *checker) checkStart(ctx context.Context, host *seat.Host) error {
	spec, err := c.spec(c.Kind, 0, "random")
	if err != nil {
		return err
	}
	match, err := start(ctx, host, spec)
	if err != nil {
		var fix string
		if strings.Contains(err.Error(), "exited with status 0") {
			fix = "keep it running until its input closes: on an SDK, its main code must call run"
		}
		return c.blame("start", err, fix)
	}
	defer match.Close()
	c.report.Pass("start", "it starts, and answers begin with a state")
	own := game.DefinitionOf(c.Kind).GetAgents()
	switch {
	case c.Agent != "":
	case len(match.Whole().GetLegalMoves()) > 0 || match.ToAct() == 0:
		c.Agent = "random"
	case len(own) > 0:
		c.Agent = own[0].GetName()
	default:
		c.report.Warn("play", "it lists no legal moves, so random agents cannot play it, and no more was checked",
			"send legal_moves in each state, or name an agent with --agent")
		return errStop
	}
	return nil
}

// checkPlay plays the matches, with each number of seats that the game allows.
func (c *checker) checkPlay(ctx context.Context, host *seat.Host) error {
	least, most := c.Kind.Info().SeatRange()
	var spent time.Duration
	for n := 0; n < c.Matches && (n < minMatches || spent < playTime); n++ {
		kind, err := game.WithSeats(c.Kind, most-n%(most-least+1))
		if err != nil {
			return err
		}
		began := c.Seats.Now()
		if err := c.playOne(ctx, host, kind, n); err != nil {
			return c.blame("play", err, "")
		}
		spent += c.Seats.Now().Sub(began)
	}
	matches := english.Plural(len(c.records), "match", "matches")
	moves := english.Plural(len(c.answerTimes), "move", "")
	c.report.Pass("play", fmt.Sprintf("%s played %s, with %s", c.Agent, matches, moves))
	c.judgeEndings()
	c.judgeSeats()
	c.report.Pass("metrics", "every result has all of its metrics, and they are finite")
	if c.frames == 0 {
		c.report.Warn(
			"frames",
			"it sends no frames, so a replay shows only views and moves",
			"add a frame to each state",
		)
	}
	c.report.Pass("frames", "every frame can be drawn")
	return c.judgeSpeed()
}

func (c *checker) playOne(ctx context.Context, host *seat.Host, kind game.Kind, n int) error {
	spec, err := c.spec(kind, n, c.Agent)
	if err != nil {
		return err
	}
	match, err := start(ctx, host, spec)
	if err != nil {
		return err
	}
	defer match.Close()
	watched := watchedMatch{Match: match, checker: c}
	watched.inspect()
	record, err := newRunner(host, c.Seats).PlayMatch(ctx, referee.Match{Spec: spec, Game: watched})
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(record.Result.GetSeats(), game.Failed); i >= 0 {
		failed := record.Result.GetSeats()[i]
		c.report.Fail(
			"play",
			fmt.Sprintf("the agent %s failed (%s): %s", c.Agent, failed.GetStatus(), failed.GetCause()),
			"check that agent with palestra play, or name another with --agent",
		)
		c.report.Log = failed.GetLog()
		return errStop
	}
	c.records = append(c.records, record)
	return nil
}

// watchedMatch times a game's answers, and looks at each of its states.
type watchedMatch struct {
	*protocol.Match
	checker *checker
}

func (w watchedMatch) Apply(action *agentv1.Action) error {
	c := w.checker
	began := c.Seats.Now()
	if err := w.Match.Apply(action); err != nil {
		return err
	}
	c.answerTimes = append(c.answerTimes, c.Seats.Now().Sub(began))
	w.inspect()
	if len(c.answerTimes) == earlyAnswers && c.typicalAnswer() > tooSlowAnswer {
		return c.judgeSpeed()
	}
	return nil
}

func (w watchedMatch) inspect() {
	c, state := w.checker, w.Whole()
	if state.GetFrame() != nil {
		c.frames++
	}
	if err := picture.Check(state.GetFrame()); err != nil {
		c.report.Fail("frames", "a frame cannot be drawn: "+err.Error(), "")
	}
	metrics := c.Kind.Info().Metrics
	for _, standing := range state.GetSeats() {
		for _, name := range slices.Sorted(maps.Keys(standing.GetMetrics())) {
			if !slices.ContainsFunc(metrics, func(m game.Metric) bool { return m.Name == name }) {
				c.report.Warn("metrics", fmt.Sprintf("it sends the metric %.40q, which is ignored", name),
					"list it under metrics in game.yaml")
			}
		}
	}
}

func (c *checker) judgeEndings() {
	var stopped, longest int
	for _, record := range c.records {
		longest = max(longest, record.Len())
		if record.Result.GetEnding() == protocol.EndingTurnLimit {
			stopped++
		}
	}
	const fix = "have the game end itself with to_act 0, or raise max_turns in game.yaml"
	switch {
	case stopped == len(c.records):
		c.report.Fail(
			"end",
			fmt.Sprintf("it never ends: every match was stopped at max_turns, which is %d", longest),
			fix,
		)
	case stopped > 0:
		const format = "%d of %d matches did not end, and were stopped at max_turns, which is %d"
		c.report.Warn("end", fmt.Sprintf(format, stopped, len(c.records), longest), fix)
	default:
		c.report.Pass("end", "every match ends, the longest after "+english.Plural(longest, "turn", ""))
	}
}

// typicalAnswer returns the median time of the game's answers, which a busy machine hardly moves.
func (c *checker) typicalAnswer() time.Duration {
	slices.Sort(c.answerTimes)
	return c.answerTimes[len(c.answerTimes)/2]
}

// judgeSpeed returns errStop if the game is too slow for the other checks.
func (c *checker) judgeSpeed() error {
	if len(c.answerTimes) == 0 {
		return nil
	}
	median := c.typicalAnswer()
	detail := fmt.Sprintf("it takes %v for a typical move", median.Round(10*time.Microsecond))
	const fix = "do less for each move: draw only what changes, and keep views small"
	switch {
	case median > tooSlowAnswer:
		c.report.Fail("speed", fmt.Sprintf("too slow: %s, and should take under %v", detail, tooSlowAnswer), fix)
		return errStop
	case median > slowAnswer:
		c.report.Warn("speed", detail+", so grading a class will be slow", fix)
	default:
		c.report.Pass("speed", detail)
	}
	return nil
}
