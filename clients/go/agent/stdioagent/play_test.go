package stdioagent_test

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/clients/go/agent/stdioagent"
)

// The rest of this package is tested with the other SDKs, in services/internal/author/starter.

const match = `{"start": {"game": "belkan", "belkan": {"sheet_rows": 100, "sheet_columns": 100}}}
{"observation": {"turn": 1, "belkan": {"terrain": "TTTTTTTTTTTTTTTT", "surface": "j_______________", "hand": "_", "backpack": "_"}}}
`

func define(act agent.Func) agent.Definition {
	return agent.Definition{
		Name: "test", Games: []string{agent.Knights, agent.Belkan},
		New: func(agent.Start) (agent.Agent, error) { return act, nil },
	}
}

func TestTheContextEndsWithItsOwnMatch(t *testing.T) {
	in, referee := io.Pipe()
	thinking, done := make(chan error), make(chan error)
	go func() {
		done <- stdioagent.Play(t.Context(), in, io.Discard, define(func(ctx context.Context, _ *agent.Observation) agent.Action {
			thinking <- ctx.Err()
			<-ctx.Done()
			return agent.Action{}
		}))
	}()
	for _, lines := range []string{match, `{"end": {}}` + match} {
		if _, err := io.WriteString(referee, lines); err != nil {
			t.Fatal(err)
		}
		if err := <-thinking; err != nil {
			t.Errorf("a match began with a context that had ended: %v", err)
		}
	}
	referee.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func TestOnlyItsOwnMatchIsResumed(t *testing.T) {
	var begun []string
	definition := define(nil)
	definition.New = func(start agent.Start) (agent.Agent, error) {
		begun = append(begun, start.MatchID)
		return agent.Func(nil), nil
	}
	const lines = `{"start": {"game": "knights", "match_id": "one"}}
{"start": {"game": "knights", "match_id": "one", "resumed": true}}
{"start": {"game": "knights", "match_id": "two", "resumed": true}}
`
	if err := stdioagent.Play(t.Context(), strings.NewReader(lines), io.Discard, definition); err != nil {
		t.Fatal(err)
	}
	if want := []string{"one", "two"}; !slices.Equal(begun, want) {
		t.Errorf("agents were made for the matches %q, want %q", begun, want)
	}
}

func FuzzPlayDoesNotPanic(f *testing.F) {
	f.Add(match)
	f.Add(`{"rejection": {}}`)
	f.Add(`{"start": {"game": "belkan", "belkan": {"sheet_rows": 60000, "sheet_columns": 60000}}}`)
	f.Add(`{"start": {"game": "belkan"}} {"rejection": {}} {"observation": {"turn": 1}}`)
	f.Add(`{"start": {"game": "knights"}} {"observation": {"turn": 1, "knights": {"board": [100, 100, 7]}}}`)
	f.Fuzz(func(t *testing.T, lines string) {
		_ = stdioagent.Play(t.Context(), strings.NewReader(lines), io.Discard,
			define(func(context.Context, *agent.Observation) agent.Action { return agent.Action{} }))
	})
}
