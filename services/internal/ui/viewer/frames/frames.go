// Package frames replays a record through the rules, and writes down what there is to
// see after each step. Pages draw these frames, and so they need no rules.
package frames

import (
	"context"
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
)

// maxBytes bounds the frames of one match, since a browser must hold them all.
const maxBytes = 128 << 20

// Batch is some consecutive frames of a match.
type Batch struct {
	// Match is in the first batch only.
	Match *Match `json:"match,omitempty"`
	// Deltas has the frames' numbers, in the format that Writer describes.
	Deltas []byte `json:"deltas"`
	// Texts has the frames' texts, such as notes, by kind and then by frame.
	Texts map[string]map[int]string `json:"texts"`
	// Result is a palestra.match.v1.Result, and Verdict is the same in words. They are in
	// the last batch only.
	Result  json.RawMessage `json:"result,omitempty"`
	Verdict string          `json:"verdict,omitempty"`
}

// Match is what stays the same in every frame. It leaves out the agents' addresses and
// the game's secrets, since people share replays.
type Match struct {
	ID       string           `json:"id"`
	Seed     uint32           `json:"seed"`
	Seats    []Seat           `json:"seats"`
	MaxSteps int              `json:"max_steps"`
	Fields   map[string]Field `json:"fields"`
	// Scene comes from Encoder.Scene.
	Scene any `json:"scene"`
}

// Seat is an agent and its time limits. A limit is 0 if it does not apply.
type Seat struct {
	Name             string  `json:"name"`
	MoveSeconds      float64 `json:"move_seconds"`
	BankSeconds      float64 `json:"bank_seconds"`
	IncrementSeconds float64 `json:"increment_seconds"`
}

// Format decides what the frames of one game hold.
type Format interface {
	// NewFrameEncoder declares the game's fields, and writes the frames that come before
	// the first step: at least one. The match has just been started from the spec.
	NewFrameEncoder(w *Writer, spec *matchv1.Spec, match game.Instance) Encoder
}

// Encoder writes a game's part of the frames of one match.
type Encoder interface {
	// Scene returns what the game's script needs that never changes, such as a map. It is
	// sent as JSON.
	Scene() any
	// EncodeStep sets the fields that a step changed. The match has just played the step.
	// The caller ends the frame.
	EncodeStep(step *matchv1.Step)
}

// Builder makes the frames of one record as it grows. Every game's frames have the
// thinking times and the agents' notes.
type Builder struct {
	info    game.Info
	facts   game.Facts
	match   game.Instance
	encoder Encoder
	writer  *Writer
	unsent  *Match // nil after the first batch
	steps   int    // how many have been replayed

	stepMicroseconds Field
	seatMilliseconds []Field   // each seat's thinking time so far
	seatSeconds      []float64 // the same, without rounding
}

// NewBuilder starts the frames of a match. The caller must close the builder.
func NewBuilder(ctx context.Context, kind game.Kind, format Format, header *matchv1.Header) (*Builder, error) {
	spec := header.GetSpec()
	info := kind.Info()
	if len(spec.GetSeats()) != info.Seats {
		return nil, fmt.Errorf("%s has %d seats, not %d", info.Name, info.Seats, len(spec.GetSeats()))
	}
	match, err := game.Playback(ctx, kind, header)
	if err != nil {
		return nil, err
	}
	w := newWriter()
	b := &Builder{
		info:             info,
		facts:            kind.Describe(spec),
		match:            match,
		writer:           w,
		stepMicroseconds: w.Number("microseconds"),
		seatSeconds:      make([]float64, info.Seats),
	}
	b.unsent = &Match{ID: header.GetMatchId(), Seed: spec.GetSeed(), MaxSteps: b.facts.MaxTurns, Fields: w.fields}
	for i, seat := range spec.GetSeats() {
		b.seatMilliseconds = append(b.seatMilliseconds, w.Number(fmt.Sprint("milliseconds", i+1)))
		b.unsent.Seats = append(b.unsent.Seats, newSeat(seat))
	}
	b.encoder = format.NewFrameEncoder(w, spec, match)
	b.unsent.Scene = b.encoder.Scene()
	return b, nil
}

func newSeat(seat *matchv1.Seat) Seat {
	clock := seat.GetClock()
	if clock.GetUntimed() {
		return Seat{Name: seat.GetName()}
	}
	return Seat{
		Name:             seat.GetName(),
		MoveSeconds:      clock.GetMoveSeconds(),
		BankSeconds:      clock.GetBankSeconds(),
		IncrementSeconds: clock.GetIncrementSeconds(),
	}
}

// Next returns the frames of the steps that a record has gained since the last call. If
// the record has a result, the caller must have verified it.
func (b *Builder) Next(record *referee.Record) (*Batch, error) {
	for number, step := range record.Steps(b.steps) {
		if err := b.addStep(number, step); err != nil {
			return nil, err
		}
	}
	batch := b.writer.takeBatch()
	batch.Match = b.unsent
	b.unsent = nil
	if record.Result == nil {
		return batch, nil
	}
	batch.Verdict = b.info.Verdict(b.facts, record.Result)
	var err error
	batch.Result, err = protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}.Marshal(record.Result)
	return batch, err
}

func (b *Builder) addStep(number int, step *matchv1.Step) error {
	if err := referee.Replay(b.match, number, step); err != nil {
		return err
	}
	b.steps = number
	seat := step.GetSeat() - 1
	b.seatSeconds[seat] += step.GetSeconds()

	w := b.writer
	w.setRounded(b.stepMicroseconds, 1e6*step.GetSeconds())
	w.setRounded(b.seatMilliseconds[seat], 1e3*b.seatSeconds[seat])
	w.SetText("note", step.GetAction().GetNote())
	b.encoder.EncodeStep(step)
	w.EndFrame()
	if w.size() > maxBytes {
		return fmt.Errorf("by step %d the match passes the viewer's limit of %d MiB of frames: play fewer steps",
			number, maxBytes>>20)
	}
	return nil
}

// Close releases the match that the builder replays.
func (b *Builder) Close() { b.match.Close() }
