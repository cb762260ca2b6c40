package game

import (
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Outline returns what anyone may know of a game's definition, which is enough to put its results
// into words. It says neither where the game is, nor what agents it has. The outline of nil is nil.
func Outline(whole *gamev1.Definition) *gamev1.Definition {
	if whole == nil {
		return nil
	}
	return &gamev1.Definition{
		Summary:       whole.GetSummary(),
		Revision:      whole.GetRevision(),
		Seats:         whole.GetSeats(),
		MinSeats:      whole.GetMinSeats(),
		MaxSeats:      whole.GetMaxSeats(),
		Team:          whole.GetTeam(),
		Open:          whole.GetOpen(),
		MaxTurns:      whole.GetMaxTurns(),
		Metrics:       whole.GetMetrics(),
		MoveSeconds:   whole.GetMoveSeconds(),
		BankSeconds:   whole.GetBankSeconds(),
		AnswerSeconds: whole.GetAnswerSeconds(),
	}
}

// Outlined returns the game of a server's match or standings, from their name for it and their
// outline, which may be nil. The game may be good only for its Info.
func (c Catalog) Outlined(name string, outline *gamev1.Definition) (Kind, error) {
	if outline == nil {
		return c.Named(name)
	}
	return Defined{Setup: &matchv1.CustomSetup{Game: name, Definition: outline}}, nil
}
