package grpcagent_test

import (
	"slices"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/grpcagent"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
)

// A connection that breaks as a match begins loses its first start, so a session may
// first hear of a match as a resumed one.
func TestOnlyItsOwnMatchIsResumed(t *testing.T) {
	var begun []string
	session := grpcagent.NewSession(time.Now, agent.Definition{
		Name: "test", Games: []string{agent.Knights},
		New: func(start agent.Start) (agent.Agent, error) {
			begun = append(begun, start.MatchID)
			return agent.Func(nil), nil
		},
	})
	for i, id := range []string{"one", "one", "two"} {
		start := &agentv1.Start{Game: agent.Knights, MatchId: id, Resumed: i > 0}
		_, err := session.Answer(
			t.Context(),
			&agentv1.RefereeMessage{Kind: &agentv1.RefereeMessage_Start{Start: start}},
		)
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"one", "two"}; !slices.Equal(begun, want) {
		t.Errorf("agents were made for the matches %q, want %q", begun, want)
	}
}
