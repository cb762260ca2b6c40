package gamecheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// replay plays a record's moves in a match from a spec. It returns a *referee.Difference if the
// game does not give the recorded states.
func replay(ctx context.Context, host *seat.Host, record *referee.Record, spec *matchv1.Spec) error {
	return game.VerifyWith(record, func() (game.Instance, error) { return host.StartGame(ctx, spec) })
}

func isDifference(err error) bool {
	_, ok := errors.AsType[*referee.Difference](err)
	return ok
}

// checkRepeat replays the matches from the last to the first. That also shows if a program that is
// used again keeps something from an earlier match.
func (c *checker) checkRepeat(ctx context.Context, host *seat.Host) error {
	for _, record := range slices.Backward(c.records) {
		err := replay(ctx, host, record, record.Header.GetSpec())
		if isDifference(err) {
			c.report.Fail(
				"repeat",
				"it is not repeatable: with the same begin and moves in a second process, "+err.Error(),
				"take all chance from the seed and the secret, never read the clock, and keep nothing between matches",
			)
			return errStop
		}
		if err != nil {
			return c.blame("repeat", err, "")
		}
	}
	c.report.Pass("repeat", "a second process gives the same states for the same moves")
	return nil
}

// checkSecret looks for a closed game that draws from the seed of a hidden case.
func (c *checker) checkSecret(ctx context.Context, host *seat.Host) error {
	if c.Kind.Info().Open || len(c.records) < minMatches {
		return nil
	}
	hidden := c.records[1]
	otherSeed, otherSecret := proto.CloneOf(hidden.Header.GetSpec()), proto.CloneOf(hidden.Header.GetSpec())
	otherSeed.GetCustom().Seed++
	otherSecret.GetCustom().Secret = strings.Repeat("0", len(otherSecret.GetCustom().GetSecret()))
	if replay(ctx, host, hidden, otherSecret) == nil && isDifference(replay(ctx, host, hidden, otherSeed)) {
		c.report.Warn("secret", "in a hidden case it draws from the seed, which an agent can find by search",
			"if the secret in begin is not empty, seed the random numbers from it")
	}
	return nil
}

// badMoves returns moves of every JSON type that hardly any game allows.
func badMoves() []*structpb.Value {
	list, _ := structpb.NewList([]any{ // these are all JSON's own types
		nil, "not a move", "", -987654321, 987654321, 0.123, []any{}, []any{987654321, -987654321},
		map[string]any{}, map[string]any{"not": "a move"},
	})
	return list.GetValues()
}

// checkRefusals replays a match, with bad moves before its first step and its middle one.
func (c *checker) checkRefusals(ctx context.Context, host *seat.Host) error {
	record := c.records[0]
	match, err := start(ctx, host, record.Header.GetSpec())
	if err != nil {
		return c.blame("refusal", err, "")
	}
	defer match.Close()
	for number, step := range record.Steps(0) {
		if number == 1 || number == record.Len()/2 {
			if accepted, err := c.tryBadMoves(match); accepted || err != nil {
				return err
			}
		}
		if err := referee.Replay(match, number, step); err != nil {
			c.report.Fail("refusal", "a move that it refuses still changes the match: afterwards, "+err.Error(),
				"check a move before changing anything, and before drawing a random number")
			return nil
		}
	}
	c.report.Pass("refusal", "it refuses bad moves, and they change nothing")
	return nil
}

// tryBadMoves reports whether the game accepted a bad move, after which the record no longer fits.
func (c *checker) tryBadMoves(match *protocol.Match) (accepted bool, err error) {
	for _, move := range badMoves() {
		if match.Lists(move) {
			continue
		}
		match.Expect(nil)
		err := match.Apply(&agentv1.Action{Move: &agentv1.Action_Custom{Custom: &agentv1.CustomMove{Move: move}}})
		if _, refused := errors.AsType[*referee.Refusal](err); refused {
			continue
		}
		if err != nil {
			return false, c.blame("refusal", err, "answer a bad move with a refusal. If the game crashes on it, "+
				"the agent that sent it gets no mark at all")
		}
		c.report.Warn(
			"refusal",
			fmt.Sprintf("it accepts the move %s, which it did not list as legal", protocol.JSON(move)),
			"answer a bad move with a refusal",
		)
		return true, nil
	}
	return false, nil
}
