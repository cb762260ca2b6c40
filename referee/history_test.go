package referee_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

func actionsOf(record *referee.Record) (actions []*agentv1.Action) {
	for _, step := range record.Steps(0) {
		actions = append(actions, step.GetAction())
	}
	return actions
}

func TestAHistoryIsRecordedAndChargedToNobody(t *testing.T) {
	const kept = 7
	whole := play(t, knightsMatch(moveClock(), thinker()))
	match := knightsMatch(moveClock(), thinker())
	match.Spec.History = actionsOf(whole)[:kept]
	record := play(t, match)

	checks := map[int]uint32{}
	for number, step := range whole.Steps(0) {
		checks[number] = step.GetCheck()
	}
	for number, step := range record.Steps(0) {
		if number <= kept && (step.GetCheck() != checks[number] || step.GetSeconds() != 0) {
			t.Errorf("step %d is not the history's: %v", number, step)
		}
	}
	if record.Len() <= kept {
		t.Errorf("the agents did not play on: there are %d steps", record.Len())
	}
}

func TestAnAgentThatDoesNotStartAfterAHistoryStillGivesARecordThatVerifies(t *testing.T) {
	history := actionsOf(play(t, knightsMatch(moveClock(), thinker())))
	for _, kept := range []int{2, 3} { // with each seat to act
		match := knightsMatch(moveClock(), failingSeat{})
		match.Spec.History = history[:kept]
		record := play(t, match)
		if err := verify(record); err != nil || record.Result.GetWinner() != 1 {
			t.Errorf("after %d moves: %v, with the result %v", kept, err, record.Result)
		}
	}
}

func TestAHistoryThatCannotBePlayedIsNoAgentsFault(t *testing.T) {
	actions := actionsOf(play(t, knightsMatch(moveClock(), thinker())))
	for want, history := range map[string][]*agentv1.Action{
		"move 2 is refused":      {actions[0], actions[0]},
		"leaves nothing to play": actions,
		"is over before move":    append(actions[:len(actions):len(actions)], actions[0]),
	} {
		match := knightsMatch(moveClock(), thinker())
		match.Spec.History = history
		_, err := referee.Play(t.Context(), match)
		if !errors.Is(err, referee.ErrHistory) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// failingSeat is an agent that ends before it is ready.
type failingSeat struct{}

func (failingSeat) Send(context.Context, *agentv1.RefereeMessage) error { return nil }

func (failingSeat) Receive(context.Context) (*agentv1.AgentMessage, error) {
	return nil, referee.Fail(referee.StatusCrashed, "it exited")
}

func (failingSeat) Close() {}
