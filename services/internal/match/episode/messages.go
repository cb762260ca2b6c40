package episode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"google.golang.org/protobuf/encoding/protojson"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
)

// Packer is a game whose steps are so quick that its views must be quicker to read than JSON is.
type Packer interface {
	// PackView appends a view as text that needs no escapes in a JSON string.
	PackView(out []byte, observation *agentv1.Observation) []byte
}

// description is the server's first line.
type description struct {
	Name  string `json:"name"`
	Seats int    `json:"seats"`
	Team  bool   `json:"team"`
	// Spaces is nil for a game that declares none.
	Spaces *external.Spaces `json:"spaces"`
}

func describe(kind game.Kind) description {
	info := kind.Info()
	d := description{Name: info.Name, Seats: info.Seats, Team: info.Mode == game.Team}
	if own, ok := kind.(*external.Kind); ok {
		d.Spaces = own.Spaces()
	}
	return d
}

// Refuse tells the learner why a server cannot start, in place of the description.
func Refuse(out io.Writer, reason error) error {
	_, err := out.Write(append(encodeError(reason), '\n'))
	return err
}

func encodeError(err error) []byte {
	line, _ := json.Marshal(map[string]string{"error": err.Error()}) // a string cannot fail
	return line
}

// command is for one slot. It resets the slot, or plays an action in it, or else draws it.
type command struct {
	reset  *reset
	action *agentv1.Action // with no turn
}

type reset struct {
	Seed   uint32
	Agents []string // one for each seat; the learner's are "stdio"
}

// parseCommand reads {"reset": …}, {"action": …} or {}.
func parseCommand(text []byte) (command, error) {
	var keys struct {
		Reset  *reset
		Action json.RawMessage
	}
	if err := json.Unmarshal(text, &keys); err != nil {
		return command{}, fmt.Errorf("reading a command: %w", err)
	}
	if keys.Action == nil {
		return command{reset: keys.Reset}, nil
	}
	action := new(agentv1.Action)
	if err := protojson.Unmarshal(keys.Action, action); err != nil {
		return command{}, fmt.Errorf("reading an action: %w", err)
	}
	return command{action: action}, nil
}

// appendTurn appends [SEAT, VIEW, RETURNS], with each seat's return so far. It runs at every step, so
// it uses no encoding/json.
func (s *Server) appendTurn(out []byte, seat int, observation *agentv1.Observation, standing *matchv1.Result) []byte {
	out = append(out, '[')
	out = strconv.AppendInt(out, int64(seat), 10)
	out = append(out, ',')
	out = s.appendView(out, observation)
	out = append(out, ",["...)
	for i := range standing.GetSeats() {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendFloat(out, s.Reward.soFar(standing, i), 'g', -1, 64)
	}
	return append(out, "]]"...)
}

func (s *Server) appendView(out []byte, observation *agentv1.Observation) []byte {
	if packer, ok := s.Kind.(Packer); ok {
		return append(packer.PackView(append(out, '"'), observation), '"')
	}
	message := observation.ProtoReflect()
	view := message.Get(message.WhichOneof(message.Descriptor().Oneofs().ByName("view"))).Message()
	return bytes.TrimSuffix(jsonlines.Append(out, view.Interface()), []byte("\n"))
}

// encodeEnd returns [0, RESULTS, RETURNS], with a result and a return for each seat.
func (s *Server) encodeEnd(result *matchv1.Result) ([]byte, error) {
	var results []map[string]any
	var returns []float64
	for i, seat := range result.GetSeats() {
		results = append(results, map[string]any{
			"ending":  result.GetEnding(),
			"outcome": seat.GetOutcome(),
			"status":  seat.GetStatus(),
			"cause":   seat.GetCause(),
			"metrics": seat.GetMetrics(),
		})
		returns = append(returns, s.Reward.final(result, i))
	}
	return json.Marshal([]any{0, results, returns})
}
