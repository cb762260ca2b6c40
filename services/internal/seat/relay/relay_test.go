package relay_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/seat/relay"
)

// scripted is an agent that says its lines in order, and notes what it is told. At
// "cut", the connection to the referee breaks while it is thinking.
type scripted struct {
	lines []string
	heard []string
}

func (s *scripted) Send(_ context.Context, m *agentv1.RefereeMessage) error {
	kind := m.ProtoReflect().WhichOneof(m.ProtoReflect().Descriptor().Oneofs().Get(0)).Name()
	s.heard = append(s.heard, fmt.Sprint(kind, m.GetObservation().GetTurn()+m.GetRejection().GetTurn()))
	return nil
}

func (s *scripted) Receive(context.Context) (*agentv1.AgentMessage, error) {
	line := s.lines[0]
	if s.lines = s.lines[1:]; line == "cut" {
		return nil, context.Canceled
	}
	message, err := jsonlines.Decode([]byte(line))
	if err != nil {
		return nil, referee.Refuse("%v", err)
	}
	return message, nil
}

func (s *scripted) Close() { s.heard = append(s.heard, "close") }

func answer(t *testing.T, session *relay.Session, line string) (*agentv1.AgentMessage, error) {
	t.Helper()
	message := new(agentv1.RefereeMessage)
	if err := protojson.Unmarshal([]byte(line), message); err != nil {
		t.Fatal(err)
	}
	return session.Answer(t.Context(), message)
}

func sessionOf(agent *scripted) *relay.Session {
	return relay.NewSession(func(context.Context, *agentv1.Start) (referee.Seat, error) { return agent, nil }, time.Now)
}

func TestAnAgentSeesEachTurnOnce(t *testing.T) {
	action := func(turn int, note string) string { return fmt.Sprintf(`{"action":{"turn":%d,"note":%q}}`, turn, note) }
	agent := &scripted{lines: []string{
		"a banner",
		`{"ready":{"name":"first"}}`,
		"a stray print",
		action(1, "a"),
		action(1, "late"),
		"cut",
		action(2, "b"),
		action(2, "c"),
		`{"ready":{"name":"second"}}`,
	}}
	session := sessionOf(agent)
	const resumed = `{"start":{"match_id":"m","resumed":true}}`
	for i, step := range [][2]string{
		{`{"start":{"match_id":"m"}}`, "first"},
		{`{"observation":{"turn":1}}`, "a"},
		{resumed, "first"},
		{`{"observation":{"turn":1}}`, "a"},
		{`{"observation":{"turn":2}}`, "cut"},
		{resumed, "first"},
		{`{"observation":{"turn":2}}`, "b"},
		{`{"rejection":{"turn":2}}`, "c"},
		{`{}`, ""},
		{`{"end":{}}`, ""},
		{`{"start":{"match_id":"n"}}`, "second"},
	} {
		message, err := answer(t, session, step[0])
		got := message.GetReady().GetName() + message.GetAction().GetNote()
		if errors.Is(err, context.Canceled) {
			got, err = "cut", nil
		}
		if err != nil || got != step[1] {
			t.Fatalf("step %d: got %q (%v), want %q", i, got, err, step[1])
		}
	}
	session.Close()
	got, want := strings.Join(
		agent.heard,
		" ",
	), "start0 observation1 rejection1 observation2 rejection2 end0 close start0 close"
	if got != want {
		t.Errorf("it heard %s, want %s", got, want)
	}
}

func TestEndlessTextEndsTheMatch(t *testing.T) {
	session := sessionOf(&scripted{lines: strings.Fields(`{"ready":{}}` + strings.Repeat(" hello", 100))})
	defer session.Close()
	if _, err := answer(t, session, `{"observation":{"turn":1}}`); err == nil {
		t.Error("an observation before start was passed on")
	}
	_, _ = answer(t, session, `{"start":{}}`)
	_, err := answer(t, session, `{"observation":{"turn":1}}`)
	if err == nil || !strings.Contains(err.Error(), "100 messages were rejected") {
		t.Errorf("got %v", err)
	}
}
