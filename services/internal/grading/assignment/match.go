package assignment

import (
	"crypto/sha256"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// submissionName is what results and replays call the agent that is graded.
const submissionName = "submission"

// Match is a match with the submission's seats left open: one seat among rivals, or all
// the seats of a team.
type Match struct {
	Title string

	kind      game.Kind
	spec      *matchv1.Spec
	openSeats []int // from 0
	target    target
}

// For returns the match with an agent in its open seats. Nothing in it says whose agent
// that is, so that equal agents play equal matches.
func (m Match) For(agent string) *matchv1.Spec {
	spec := proto.CloneOf(m.spec)
	for _, seat := range m.openSeats {
		spec.GetSeats()[seat].Agent = agent
	}
	dropUnseatedAgents(spec)
	return spec
}

// OpenSeats returns the submission's seats, from 0. The caller must not change the list.
func (m Match) OpenSeats() []int { return m.openSeats }

// Clock returns the clock of each open seat. The caller must not change it.
func (m Match) Clock() *matchv1.Clock { return m.spec.GetSeats()[m.openSeats[0]].GetClock() }

// Facts returns the facts of the match's set-up.
func (m Match) Facts() game.Facts { return m.kind.Describe(m.spec) }

// Performance is how a match went for the submission.
type Performance struct {
	// SeatResult is that of its seat, or the one result of its team.
	*matchv1.SeatResult
	// Share is the share of its rivals that it beat, as in game.Share. It is 0 for a team.
	Share float64
	// Steps is the length of the match.
	Steps uint32
	// Missed says how it fell short of the match's target, if it did.
	Missed string
}

// Passed reports whether the agent played to the end, and met the target if there is one.
func (p Performance) Passed() bool { return !game.Failed(p.SeatResult) && p.Missed == "" }

func (p Performance) won() bool { return p.GetOutcome() == referee.OutcomeWin }

// Performance returns the submission's part of the match's result.
func (m Match) Performance(result *matchv1.Result) Performance {
	own := Performance{Steps: result.GetSteps()}
	if info := m.kind.Info(); info.Mode == game.Team {
		own.SeatResult = info.EntrantResults(result)[0]
	} else {
		own.SeatResult = result.GetSeats()[m.openSeats[0]]
		own.Share = game.Share(result.GetSeats(), m.openSeats[0])
	}
	own.Missed = m.target.missedBy(own)
	if len(m.target) > 0 && game.Failed(own.SeatResult) {
		own.Missed = "the agent failed"
	}
	return own
}

// Digest returns the SHA-256 of a spec.
func Digest(spec *matchv1.Spec) [32]byte {
	encoded, _ := proto.MarshalOptions{Deterministic: true}.Marshal(spec) // all its text is valid
	return sha256.Sum256(encoded)
}
