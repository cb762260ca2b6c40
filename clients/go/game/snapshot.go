package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// Restore returns the state that an agent's snapshot holds. G is the game's own type, such as
// *rules.Board. The agent can Copy the state and Apply moves to it with its own random numbers.
func Restore[G Copier[G]](snapshot string) (G, error) {
	return decodeSnapshot[G](snapshot)
}

func decodeSnapshot[G any](snapshot string) (G, error) {
	var restored G
	if snapshot == "" {
		return restored, errors.New("there is no snapshot: the game must be open, and have a Copy method")
	}
	if err := json.Unmarshal([]byte(snapshot), &restored); err != nil {
		return restored, fmt.Errorf("the snapshot does not fit this copy of the rules: %w", err)
	}
	return restored, nil
}

// snapshot writes a state for agents. It fails if they would get a different state back.
func snapshot[G any](game G) (string, error) {
	text, err := json.Marshal(game)
	if err != nil {
		return "", fmt.Errorf("the state cannot be copied to agents: %w", err)
	}
	restored, err := decodeSnapshot[G](string(text))
	if err != nil || !reflect.DeepEqual(restored, game) {
		return "", fmt.Errorf("%T has a Copy method, so it must pass through encoding/json unchanged: "+
			"export all its fields, and keep no random generator in it", game)
	}
	return string(text), nil
}
