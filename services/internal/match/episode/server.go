package episode

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// MaxSlots is how many episodes a server holds at once.
const MaxSlots = 1024

// maxKnownActions bounds the actions that a server keeps, so as not to parse them again.
const maxKnownActions = 4096

// Server holds the episodes of one scenario for one learner.
//
// Its first line describes the game. Each of the learner's lines then has a command for each slot,
// with tabs between them. The answer is a JSON list with an entry for each, or {"error": "…"}. The
// slots play at the same time. The Python package palestra.gym is the only client.
type Server struct {
	Kind     game.Kind
	Scenario game.Scenario
	Reward   Reward
	Host     *seat.Host
	Runner   *runner.Runner
	// Entrants returns the seats for some agents, as a user names them. Their clocks must be untimed.
	Entrants func(agents []string) ([]*matchv1.Seat, error)
	// Paint draws a match as text. The picture is empty if the game has no frames.
	Paint func(game.Instance, *picture.Picture) string

	mu    sync.Mutex
	slots []*episode
	known map[string]*agentv1.Action // by the command's text
	line  []byte                     // the latest answer
}

// Serve answers the learner until its input ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	defer s.Close()
	s.known = map[string]*agentv1.Action{}
	if err := json.NewEncoder(out).Encode(describe(s.Kind)); err != nil {
		return err
	}
	lines := jsonlines.NewReader(in)
	for {
		line, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		answer, err := s.answer(ctx, line)
		if err != nil {
			answer = encodeError(err)
		}
		if _, err := out.Write(append(answer, '\n')); err != nil {
			return err
		}
	}
}

// Close abandons the episodes. Another goroutine may call it once Serve's context has ended.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.slots {
		e.close()
	}
	s.slots = nil
}

func (s *Server) answer(ctx context.Context, line []byte) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	commands := bytes.Split(line, []byte("\t"))
	if len(commands) > MaxSlots {
		return nil, fmt.Errorf("the limit is %d environments at once, not %d", MaxSlots, len(commands))
	}
	for len(s.slots) < len(commands) {
		s.slots = append(s.slots, nil)
	}
	answers := make([][]byte, len(commands))
	errs := make([]error, len(commands))
	for i, text := range commands {
		answers[i], errs[i] = s.obey(ctx, i, text)
	}
	s.line = append(s.line[:0], '[')
	for i := range commands {
		if answers[i] == nil && errs[i] == nil {
			answers[i], errs[i] = s.slots[i].wait()
		}
		s.line = append(s.line, answers[i]...)
		s.line = append(s.line, ',')
	}
	s.line[len(s.line)-1] = ']'
	return s.line, cmp.Or(errs...)
}

// obey begins to carry out a command. With no answer and no error, the slot's episode is at work.
func (s *Server) obey(ctx context.Context, slot int, text []byte) (answer []byte, err error) {
	if action := s.known[string(text)]; action != nil {
		return nil, s.slots[slot].act(action)
	}
	c, err := parseCommand(text)
	switch {
	case err != nil:
		return nil, err
	case c.reset != nil:
		return nil, s.reset(ctx, slot, c.reset.Seed, c.reset.Agents)
	case c.action == nil:
		return s.draw(slot)
	}
	if len(s.known) < maxKnownActions {
		s.known[string(text)] = c.action
	}
	return nil, s.slots[slot].act(c.action)
}

// reset begins the match that `palestra play` would play with the same seed and agents.
func (s *Server) reset(ctx context.Context, slot int, seed uint32, agents []string) error {
	s.slots[slot].close()
	s.slots[slot] = nil
	if seats := s.Kind.Info().Seats; len(agents) != seats || seed > game.MaxSeed {
		return fmt.Errorf("a reset needs %d agents, and a seed up to %d", seats, game.MaxSeed)
	}
	entrants, err := s.Entrants(agents)
	if err != nil {
		return err
	}
	for _, entrant := range entrants {
		if seat.IsStdio(entrant) {
			continue
		}
		if err := s.Host.CheckFor(entrant, s.Kind); err != nil {
			return err
		}
	}
	series := game.Series{Kind: s.Kind, Scenario: s.Scenario, Seed: seed, UsualStart: true}
	s.slots[slot], err = s.begin(ctx, series.Spec(0, entrants...))
	return err
}

func (s *Server) draw(slot int) ([]byte, error) {
	if s.slots[slot] == nil {
		return nil, errors.New("there is nothing to draw yet: call reset")
	}
	return json.Marshal(s.Paint(s.slots[slot].instance, &s.slots[slot].shown))
}
