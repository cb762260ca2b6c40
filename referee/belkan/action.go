package belkan

import (
	"fmt"
	"strings"
)

// Action is what the player does with a step. One whose conditions are not met
// does nothing.
type Action uint8

// The actions.
const (
	Idle Action = iota
	Forward
	Left
	Right
	Pickup
	Putdown
	Push
	Pop
	Give
	Throw
)

var actionNames = [...]string{"idle", "forward", "left", "right", "pickup", "putdown", "push", "pop", "give", "throw"}

// String returns the action's name in the protocol.
func (a Action) String() string {
	if int(a) >= len(actionNames) {
		return fmt.Sprintf("Action(%d)", a)
	}
	return actionNames[a]
}

// ParseAction returns the action with the given name in the protocol.
func ParseAction(name string) (Action, error) {
	for a, known := range actionNames {
		if name == known {
			return Action(a), nil
		}
	}
	return 0, fmt.Errorf("unknown action %.40q: use one of %s", name, strings.Join(actionNames[:], ", "))
}

// Route spells the moves among some actions as a plan in the protocol: f for
// Forward, l for Left and r for Right.
func Route(actions []Action) string {
	var route strings.Builder
	route.Grow(len(actions))
	for _, a := range actions {
		if a == Forward || a == Left || a == Right {
			route.WriteByte(actionNames[a][0])
		}
	}
	return route.String()
}
