package referee

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Difference is the first place at which a record departs from the rules.
type Difference struct {
	Step   int // from 1; 0 for the result
	Detail string
}

func (d *Difference) Error() string {
	if d.Step == 0 {
		return "the result differs: " + d.Detail
	}
	return fmt.Sprintf("step %d differs: %s", d.Step, d.Detail)
}

func differ(step int, format string, args ...any) error {
	return &Difference{Step: step, Detail: fmt.Sprintf(format, args...)}
}

// Replay plays one recorded step, with the given number, in a game that has had all
// the earlier ones. It returns a *Difference if the step does not fit.
func Replay(game Game, number int, step *matchv1.Step) error {
	switch seat := game.ToAct(); {
	case seat == 0:
		return differ(number, "the game was already over")
	case uint32(seat) != step.GetSeat():
		return differ(number, "seat %d acts in the record, but it is seat %d's turn", step.GetSeat(), seat)
	}
	if game, ok := game.(StateGame); ok {
		game.Expect(step.GetState())
	}
	err := game.Apply(step.GetAction())
	if difference, ok := errors.AsType[*Difference](err); ok {
		return differ(number, "%s", difference.Detail)
	}
	if err != nil {
		return differ(number, "its action cannot be played: %v", err)
	}
	if game.Check() != step.GetCheck() {
		changed := "its action or its check"
		if number == 1 {
			changed = "the set-up, " + changed
		}
		return differ(number, "the state after it is not the recorded one, so %s was changed", changed)
	}
	return nil
}

// Verify replays a record in a game that was newly made from its spec. It returns
// a *Difference unless every step and the result agree.
func Verify(record *Record, game Game) error {
	header := record.Header
	if header.GetGame() != game.Name() || len(header.GetSpec().GetSeats()) != game.Seats() {
		return fmt.Errorf("the record's header does not fit its set-up, which is for %s", game.Name())
	}
	if header.GetRulesRevision() != game.Revision() {
		return fmt.Errorf(
			"the record has revision %d of the rules of %s, and this Palestra plays revision %d: upgrade it",
			header.GetRulesRevision(),
			game.Name(),
			game.Revision(),
		)
	}
	thinkSeconds := make([]float64, game.Seats())
	for number, step := range record.Steps(0) {
		if err := Replay(game, number, step); err != nil {
			return err
		}
		thinkSeconds[step.GetSeat()-1] += step.GetSeconds()
	}

	failed, err := failures(record, game)
	if err != nil {
		return err
	}
	recorded, replayed := record.Result, game.Result(failed)
	if err := firstDifference("", []comparison{
		compare("steps", recorded.GetSteps(), replayed.GetSteps()),
		compare("ending", recorded.GetEnding(), replayed.GetEnding()),
		compare("winner", recorded.GetWinner(), replayed.GetWinner()),
	}); err != nil {
		return err
	}
	for i, seat := range replayed.GetSeats() {
		seat.Agent = header.GetSpec().GetSeats()[i].GetName()
		seat.ThinkSeconds = thinkSeconds[i]
		if err := compareSeat(i+1, recorded.GetSeats()[i], seat); err != nil {
			return err
		}
	}
	return nil
}

// failures returns which seats the record marks as failed, after checking that this is possible.
func failures(record *Record, game Game) ([]bool, error) {
	seats := record.Result.GetSeats()
	if len(seats) != game.Seats() {
		return nil, differ(0, "it has %d seats, and the game has %d", len(seats), game.Seats())
	}
	failed := make([]bool, len(seats))
	for i, seat := range seats {
		switch seat.GetStatus() {
		case StatusOK:
			continue
		case StatusTimeout, StatusCrashed, StatusIllegal, StatusNoStart, StatusBuildFailed, StatusLimit, StatusResigned:
		default:
			return nil, differ(0, "seat %d has the unknown status %.40q", i+1, seat.GetStatus())
		}
		// Before the agents' first step, any of them may have failed to start.
		if record.count > len(record.Header.GetSpec().GetHistory()) && game.ToAct() != i+1 {
			return nil, differ(0, "seat %d failed, but it was not its turn", i+1)
		}
		failed[i] = true
	}
	if game.ToAct() != 0 && !slices.Contains(failed, true) {
		return nil, differ(record.count+1, "it is missing: the game is not over, and no agent failed")
	}
	return failed, nil
}

func compareSeat(number int, recorded, replayed *matchv1.SeatResult) error {
	comparisons := []comparison{
		compare("agent", recorded.GetAgent(), replayed.GetAgent()),
		compare("outcome", recorded.GetOutcome(), replayed.GetOutcome()),
		compare("rank", recorded.GetRank(), replayed.GetRank()),
		compare("number of metrics", len(recorded.GetMetrics()), len(replayed.GetMetrics())),
	}
	for _, name := range slices.Sorted(maps.Keys(replayed.GetMetrics())) {
		comparisons = append(comparisons, compare(name, recorded.GetMetrics()[name], replayed.GetMetrics()[name]))
	}
	// A record of the first release has no causes of death. Maps are printed in the order of their keys.
	if deaths := recorded.GetDeaths(); len(deaths) > 0 {
		comparisons = append(
			comparisons,
			compare("tally of deaths", fmt.Sprint(deaths), fmt.Sprint(replayed.GetDeaths())),
		)
	}
	// A failed agent was also charged for a turn that left no step.
	claimed, summed := recorded.GetThinkSeconds(), replayed.GetThinkSeconds()
	equal := math.Abs(claimed-summed) < 1e-3
	explainedByFailure := claimed > summed && recorded.GetStatus() != StatusOK
	if !equal && !explainedByFailure {
		comparisons = append(comparisons, compare("think_seconds", claimed, summed))
	}
	return firstDifference(fmt.Sprintf("seat %d's ", number), comparisons)
}

type comparison struct {
	name               string
	recorded, replayed any
}

func compare(name string, recorded, replayed any) comparison {
	return comparison{name: name, recorded: recorded, replayed: replayed}
}

func firstDifference(owner string, comparisons []comparison) error {
	for _, c := range comparisons {
		if c.recorded != c.replayed {
			return differ(0, "%s%s is %#v in the record, and %#v in the replay",
				owner, c.name, signed(c.recorded), signed(c.replayed))
		}
	}
	return nil
}

// signed keeps %#v from printing an unsigned number in hexadecimal.
func signed(value any) any {
	if n, ok := value.(uint32); ok {
		return int64(n)
	}
	return value
}
