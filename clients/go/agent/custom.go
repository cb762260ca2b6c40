package agent

import "encoding/json"

// AnyGame stands in Definition.Games for every custom game. A custom game is any game but
// knights and Belkan: its settings, views and moves are JSON, in a shape that it chooses.
const AnyGame = "*"

// IsCustom reports whether the game with this name is a custom game.
func IsCustom(game string) bool { return game != Knights && game != Belkan }

// CustomStart is the part of Start that a custom game has.
type CustomStart struct {
	// Settings is a JSON object with the match's settings, defaults included.
	Settings json.RawMessage
}

// CustomView is what a seat sees in a custom game. Read the JSON with json.Unmarshal. A whole
// number has no decimal point, so it fits an int.
type CustomView struct {
	View json.RawMessage
	// LegalMoves is empty if the game does not list its moves. Each can be an Action's Move.
	LegalMoves []json.RawMessage
	// Snapshot is a copy of the state, if the game is open and gives one. The game's own
	// rules can play on from it.
	Snapshot string
}
