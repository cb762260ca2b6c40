// Package terminal puts the results of matches into words, tables, pictures and JSON, for
// the commands to print.
package terminal

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// Line is one match in `play --json`. Scripts rely on its fields.
type Line struct {
	Game   string     `json:"game"`
	Seed   uint32     `json:"seed"`
	Map    string     `json:"map,omitempty"`
	Rules  string     `json:"rules,omitempty"`
	Steps  uint32     `json:"steps"`
	Ending string     `json:"ending"`
	Winner uint32     `json:"winner"`
	Seats  []SeatLine `json:"seats"`

	info  game.Info
	facts game.Facts
	// verdict says who won, in a game of rivals.
	verdict string
	// entrants is Seats, with the seats of a team as one.
	entrants []SeatLine
}

// SeatLine is one seat of a Line.
type SeatLine struct {
	Agent        string             `json:"agent"`
	Status       string             `json:"status"`
	Cause        string             `json:"cause,omitempty"`
	Outcome      string             `json:"outcome"`
	ThinkSeconds float64            `json:"think_seconds"`
	LagSeconds   float64            `json:"lag_seconds,omitempty"`
	Rejections   uint32             `json:"rejections"`
	Metrics      map[string]float64 `json:"metrics"`
	// Sandbox and CPUSeconds are there for submitted code.
	Sandbox    string  `json:"sandbox,omitempty"`
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
	// Log is there only for an agent that failed.
	Log string `json:"log,omitempty"`
	// Rank is there in a game that ranks its rivals.
	Rank uint32 `json:"rank,omitempty"`
	// Deaths counts the deaths by cause, if there were any.
	Deaths map[string]uint32 `json:"deaths_by_cause,omitempty"`

	share float64 // a rival's, as in game.Share
}

// NewLine returns the line for a finished match of a game.
func NewLine(kind game.Kind, header *matchv1.Header, result *matchv1.Result) Line {
	facts := kind.Describe(header.GetSpec())
	line := Line{
		Game:   header.GetGame(),
		Seed:   header.GetSpec().GetSeed(),
		Map:    facts.Scenario,
		Rules:  facts.Rules,
		Steps:  result.GetSteps(),
		Ending: result.GetEnding(),
		Winner: result.GetWinner(),
		info:   kind.Info(),
		facts:  facts,
	}
	for _, seat := range result.GetSeats() {
		line.Seats = append(line.Seats, newSeatLine(seat))
	}
	if line.info.Mode == game.Versus {
		line.verdict = line.info.Verdict(facts, result)
	}
	entrants := line.info.EntrantResults(result)
	for i, entrant := range entrants {
		seat := newSeatLine(entrant)
		if line.info.Mode == game.Versus {
			seat.share = game.Share(entrants, i)
		}
		line.entrants = append(line.entrants, seat)
	}
	return line
}

func newSeatLine(result *matchv1.SeatResult) SeatLine {
	seat := SeatLine{
		Agent:        result.GetAgent(),
		Status:       result.GetStatus(),
		Cause:        result.GetCause(),
		Outcome:      result.GetOutcome(),
		Rank:         result.GetRank(),
		ThinkSeconds: result.GetThinkSeconds(),
		LagSeconds:   result.GetLagSeconds(),
		Rejections:   result.GetRejections(),
		Metrics:      result.GetMetrics(),
		Deaths:       result.GetDeaths(),
		Sandbox:      result.GetSandbox(),
		CPUSeconds:   result.GetCpuSeconds(),
	}
	if seat.Failed() {
		seat.Log = result.GetLog()
	}
	return seat
}

// Failed reports whether the seat's agent failed.
func (s SeatLine) Failed() bool { return s.Status != referee.StatusOK }
