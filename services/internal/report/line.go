// Package report puts the results of matches into words, tables and JSON.
package report

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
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
}

// NewLine returns the line for a finished match.
func NewLine(header *matchv1.Header, result *matchv1.Result) Line {
	spec := header.GetSpec()
	line := Line{
		Game: header.GetGame(), Seed: spec.GetSeed(), Map: spec.GetBelkan().GetMapName(), Rules: spec.GetBelkan().GetRuleset(),
		Steps: result.GetSteps(), Ending: result.GetEnding(), Winner: result.GetWinner(),
	}
	for _, s := range result.GetSeats() {
		seat := SeatLine{
			Agent: s.GetAgent(), Status: s.GetStatus(), Cause: s.GetCause(), Outcome: s.GetOutcome(),
			ThinkSeconds: s.GetThinkSeconds(), LagSeconds: s.GetLagSeconds(), Rejections: s.GetRejections(), Metrics: s.GetMetrics(),
			Sandbox: s.GetSandbox(), CPUSeconds: s.GetCpuSeconds(),
		}
		if seat.Failed() {
			seat.Log = s.GetLog()
		}
		line.Seats = append(line.Seats, seat)
	}
	return line
}

// Failed reports whether the seat's agent failed.
func (s SeatLine) Failed() bool { return s.Status != referee.StatusOK }
