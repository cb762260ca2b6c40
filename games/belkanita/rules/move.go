package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Move is what the seat answers: a choice for each agent. In JSON, a move with only
// the two actions may be a string, such as "WALK TURN_SR".
type Move struct {
	Engineer   Choice `json:"engineer"`
	Technician Choice `json:"technician"`
}

// A Choice is one agent's part of a move. The zero value idles.
type Choice struct {
	Action Action `json:"action"`
	// Draw writes on the agent's sheet, from which the map scores come.
	Draw []Stroke `json:"draw,omitempty"`
	// Plan replaces the agent's pipe plan unless it is nil. On level 4 the engineer's is judged.
	Plan Plan `json:"plan,omitzero"`
	// Route replaces the way that the agent means to go unless it is nil. Only replays show it.
	Route []Cell `json:"route,omitzero"`
	// Seconds is CPU time that the agent has used and not yet reported. Reporting it is optional.
	Seconds float64 `json:"seconds,omitempty"`
}

// A Stroke writes letters on a sheet, from a cell eastwards.
type Stroke struct {
	Cell
	Letters string `json:"letters"`
}

// moveObject is a Move without its methods.
type moveObject Move

// MarshalJSON implements json.Marshaler.
func (m Move) MarshalJSON() ([]byte, error) {
	if m.Engineer.onlyActs() && m.Technician.onlyActs() {
		return []byte(`"` + m.Engineer.Action.String() + " " + m.Technician.Action.String() + `"`), nil
	}
	return json.Marshal(moveObject(m))
}

func (c Choice) onlyActs() bool {
	return len(c.Draw) == 0 && c.Plan == nil && c.Route == nil && c.Seconds == 0
}

// UnmarshalJSON implements json.Unmarshaler. An unknown key is an error.
func (m *Move) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("{")) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		return decoder.Decode((*moveObject)(m))
	}
	var names string
	_ = json.Unmarshal(text, &names) // any other value leaves it empty
	words := strings.Fields(names)
	if len(words) != 2 {
		return fmt.Errorf(`a move is two actions, as in "WALK IDLE", or an object, and not %.40s`, text)
	}
	return errors.Join(
		m.Engineer.Action.UnmarshalText([]byte(words[0])),
		m.Technician.Action.UnmarshalText([]byte(words[1])),
	)
}
