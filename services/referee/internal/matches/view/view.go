// Package view decides what a caller may see of a match.
//
// What a player gets of another's match is built from a list of allowed fields, so a new
// field stays hidden until it is listed here. An open game's moves and states pass whole.
package view

import (
	"cmp"
	"maps"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/dispatch"
	"github.com/palestra-arena/palestra/services/referee/internal/matches/schedule"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// View is one caller's view of one match.
type View struct {
	Caller *access.Caller
	Match  store.Match
	// OpenGame is true if the match's game hides nothing from any seat.
	OpenGame bool
}

func (v View) admin() bool { return v.Caller.Role == access.Admin }

// Owns reports whether the caller may call the match off. An owner wrote its spec, so
// has no secret to learn from it.
func (v View) Owns() bool {
	return v.admin() || v.Match.Tournament == 0 && v.Match.Owner == v.Caller.Name
}

// Exists reports whether the caller may know of the match.
func (v View) Exists() bool { return v.Owns() || v.Match.Tournament != 0 }

// HasSteps reports whether the caller may have the match's header and steps. In a game
// that is not open, they give away what is hidden.
func (v View) HasSteps() bool {
	return v.admin() || v.Exists() && v.OpenGame || v.Owns() && v.Match.State == store.Finished
}

// hears reports whether the caller may read what the agent in a seat, from 0, wrote.
// An agent can write down what it saw, so that takes the right to the steps too.
func (v View) hears(seat int) bool {
	return v.HasSteps() &&
		(v.Owns() || seat >= 0 && seat < len(v.Match.Agents) && v.Match.Agents[seat] == v.Caller.Name)
}

// Summary returns the match, given how it stands with the dispatcher.
func (v View) Summary(status dispatch.Status) *refereev1.Match {
	m := v.Match
	summary := &refereev1.Match{
		Id: m.ID, TournamentId: m.Tournament, Game: m.Game, Agents: m.Agents, State: m.State,
		CreateTime: timestamppb.New(m.CreatedAt), Viewable: v.HasSteps(), Definition: m.Outline,
	}
	switch {
	case m.State == store.Finished:
		summary.Result, summary.FinishTime = v.result(m.Result), timestamppb.New(m.FinishedAt)
	case m.State == store.Parked && v.Owns() && v.gamesFault() != "":
		summary.Cause = v.gamesFault()
	case m.State == store.Parked:
		summary.Cause = "it kept failing through no agent's fault; an admin can retry it"
	case m.State == store.Queued && status.Worker != "":
		summary.State, summary.Worker = schedule.Running, status.Worker
	case m.State == store.Queued:
		summary.Cause = status.Waiting
	}
	if v.admin() && m.State != store.Finished {
		summary.Cause = cmp.Or(m.Cause, summary.GetCause(), status.Failure)
	}
	return summary
}

// gamesFault returns the part of a parked match's cause that tells of its game's own failure, if any.
// The rest may tell of the worker's machine.
func (v View) gamesFault() string {
	start := strings.Index(v.Match.Cause, "the game "+v.Match.Game+" ")
	if start < 0 {
		return ""
	}
	return v.Match.Cause[start:]
}

// Record returns a record of a match that HasSteps. It still replays to its result.
func (v View) Record(whole *referee.Record) *referee.Record {
	if v.admin() {
		return whole
	}
	record := &referee.Record{Header: v.Header(whole.Header), Result: v.result(whole.Result)}
	for _, step := range whole.Steps(0) {
		record.Append(v.Step(step))
	}
	return record
}

// Header returns the header of a match that HasSteps.
func (v View) Header(whole *matchv1.Header) *matchv1.Header {
	if v.Owns() {
		return whole
	}
	// Only an open game gets here, and the steps cannot be replayed without its set-up.
	spec := &matchv1.Spec{Setup: whole.GetSpec().GetSetup()}
	if game.IsProgram(whole.GetSpec()) {
		spec.Setup = &matchv1.Spec_Custom{Custom: publicSetup(whole.GetSpec().GetCustom())}
	}
	for _, seat := range whole.GetSpec().GetSeats() {
		spec.Seats = append(spec.Seats, &matchv1.Seat{Name: seat.GetName(), Clock: seat.GetClock()})
	}
	return &matchv1.Header{
		FormatVersion: whole.GetFormatVersion(), MatchId: whole.GetMatchId(),
		Game: whole.GetGame(), RulesRevision: whole.GetRulesRevision(), Spec: spec, State: whole.GetState(),
	}
}

// unnamedService stands for a service's address, which only an admin may know.
const unnamedService = "grpc://unnamed.invalid:0"

// publicSetup returns what the agents of a game that is a program are told. Its record plays back
// from its states, so it needs no seed, which would tell a watcher the next throw of the dice.
func publicSetup(whole *matchv1.CustomSetup) *matchv1.CustomSetup {
	definition := game.Outline(whole.GetDefinition())
	definition.Program = whole.GetDefinition().GetProgram()
	if external.IsService(definition.GetProgram()) {
		definition.Program = unnamedService
	}
	settings := &structpb.Struct{Fields: maps.Clone(whole.GetSettings().GetFields())}
	for _, name := range whole.GetDefinition().GetPrivateSettings() {
		delete(settings.Fields, name)
	}
	return &matchv1.CustomSetup{
		Game: whole.GetGame(), Scenario: whole.GetScenario(), Settings: settings, Definition: definition,
	}
}

// Step returns a step of a match that HasSteps.
func (v View) Step(whole *matchv1.Step) *matchv1.Step {
	if v.hears(int(whole.GetSeat())-1) || whole.GetAction() == nil {
		return whole
	}
	action := &agentv1.Action{Move: whole.GetAction().GetMove()}
	return &matchv1.Step{
		Seat:    whole.GetSeat(),
		Seconds: whole.GetSeconds(),
		Action:  action,
		Check:   whole.GetCheck(),
		State:   whole.GetState(),
	}
}

func (v View) result(whole *matchv1.Result) *matchv1.Result {
	result := &matchv1.Result{Steps: whole.GetSteps(), Ending: whole.GetEnding(), Winner: whole.GetWinner()}
	for i, seat := range whole.GetSeats() {
		if !v.hears(i) {
			seat = &matchv1.SeatResult{
				Agent: seat.GetAgent(), Status: seat.GetStatus(), Outcome: seat.GetOutcome(), Rank: seat.GetRank(),
				Metrics:      seat.GetMetrics(),
				ThinkSeconds: seat.GetThinkSeconds(), LagSeconds: seat.GetLagSeconds(),
			}
		}
		result.Seats = append(result.Seats, seat)
	}
	return result
}
