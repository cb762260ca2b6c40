package referee

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/plain"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// A record's size budget is budgetAtStart, plus budgetPerStep for each step. While a record is over
// budget, its steps are stored without annotations (notes, plans and changes to the sheet). Such a
// step takes about 32 bytes, so the record soon fits again. The next step is then a checkpoint: it
// holds everything that the agent has reported in the meantime.
const (
	budgetAtStart = 384 << 10
	budgetPerStep = 48
)

const maxNoteBytes = 200

// recorder writes the record of a match in progress.
type recorder struct {
	record   Record
	game     Game
	progress func(Record)

	last   matchv1.Step
	before Record // the record without its last step

	// stateBytes is the size of a StateGame's moves and states, which have a budget of their own.
	stateBytes int
}

func newRecorder(m *Match) *recorder {
	r := &recorder{game: m.Game, progress: m.Progress}
	r.record.Header = &matchv1.Header{
		FormatVersion: FormatVersion,
		MatchId:       m.ID,
		Game:          m.Game.Name(),
		RulesRevision: m.Game.Revision(),
		Spec:          WithoutAccess(m.Spec),
	}
	if game, ok := m.Game.(StateGame); ok {
		r.record.Header.FormatVersion = StateFormatVersion
		r.record.Header.State = game.State()
	}
	r.reportProgress()
	return r
}

// WithoutAccess returns a copy of a spec without the seats' access tokens, as a record stores it.
func WithoutAccess(spec *matchv1.Spec) *matchv1.Spec {
	spec = proto.CloneOf(spec)
	for _, seat := range spec.GetSeats() {
		seat.Access = nil
	}
	return spec
}

// add records the action that the game has just accepted.
func (r *recorder) add(seat int, cost time.Duration, note string) {
	action := r.game.Played()
	if len(r.record.steps)-r.stateBytes < budgetAtStart+budgetPerStep*r.record.count {
		action.Note = plain.Line(note, maxNoteBytes)
		r.game.Annotate(action)
	}
	r.before = r.record
	r.last = matchv1.Step{Seat: uint32(seat), Seconds: cost.Seconds(), Action: action, Check: r.game.Check()}
	game, hasStates := r.game.(StateGame)
	if hasStates {
		r.last.State = game.State()
	}
	r.record.Append(&r.last)
	if hasStates {
		measured := proto.MarshalOptions{UseCachedSize: true} // Append has just measured both
		r.stateBytes += measured.Size(action.GetCustom()) + measured.Size(r.last.GetState())
	}
	r.reportProgress()
}

// finish makes the last step a checkpoint, because the result depends on the agent's whole sheet.
func (r *recorder) finish(result *matchv1.Result) *Record {
	record := r.record
	if record.count > 0 {
		size := proto.Size(&r.last)
		r.game.Annotate(r.last.GetAction())
		if proto.Size(&r.last) != size {
			record = r.before
			record.steps = slices.Clip(record.steps) // watchers may still be reading the old last step
			record.Append(&r.last)
		}
	}
	record.Result = result
	return &record
}

func (r *recorder) reportProgress() {
	if r.progress != nil {
		r.progress(r.record)
	}
}
