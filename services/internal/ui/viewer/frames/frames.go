// Package frames replays a record through the rules, and writes down what there is
// to see after each step. Pages draw these frames, and so need no rules.
package frames

import (
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/games"
)

// maxTapeBytes bounds a film, which a browser must hold whole.
const maxTapeBytes = 128 << 20

// Reel is a stretch of a film. The first has the title, and the last the result.
type Reel struct {
	Title *Title `json:"title,omitempty"`
	Tape  []byte `json:"tape"`
	// Texts has notes and plans, by kind and then by frame.
	Texts  map[string]map[int]string `json:"texts"`
	Result json.RawMessage           `json:"result,omitempty"` // a palestra.match.v1.Result
}

// Title is what stays the same through a film. It leaves out where the agents
// were, and the dice, since films get passed around.
type Title struct {
	Match  string           `json:"match"`
	Game   string           `json:"game"`
	Seed   uint32           `json:"seed"`
	Seats  []Seat           `json:"seats"`
	Steps  int              `json:"steps"` // the most that the match can have
	Fields map[string]Field `json:"fields"`
	Scene  any              `json:"scene"` // the game's own
}

// Seat is an agent and its limits, which are 0 if they do not apply.
type Seat struct {
	Name             string  `json:"name"`
	MoveSeconds      float64 `json:"move_seconds"`
	BankSeconds      float64 `json:"bank_seconds"`
	IncrementSeconds float64 `json:"increment_seconds"`
}

// camera knows what there is to see in one game. Making one writes the frames that
// come before the first step.
type camera interface {
	// shoot sets the slots that a step, which the game has just played, changed.
	shoot(step *matchv1.Step)
}

// Film follows one record as it grows.
type Film struct {
	game   referee.Game
	camera camera
	tape   *tape
	title  *Title // until the first reel takes it
	steps  int
	size   int

	microseconds Field     // that the last step took
	thought      []Field   // each seat's milliseconds so far
	seconds      []float64 // the same, exactly
}

// New starts the film of a match.
func New(header *matchv1.Header) (*Film, error) {
	spec := header.GetSpec()
	game, err := games.New(spec)
	if err != nil {
		return nil, err
	}
	if len(spec.GetSeats()) != game.Seats() {
		return nil, fmt.Errorf("%s has %d seats, not %d", game.Name(), game.Seats(), len(spec.GetSeats()))
	}
	t := newTape()
	f := &Film{
		game: game, tape: t, title: &Title{Match: header.GetMatchId(), Game: game.Name(), Seed: spec.GetSeed(), Fields: t.fields},
		microseconds: t.number("microseconds"), seconds: make([]float64, game.Seats()),
	}
	for i, seat := range spec.GetSeats() {
		f.thought = append(f.thought, t.number(fmt.Sprint("thought", i+1)))
		f.title.Seats = append(f.title.Seats, newSeat(seat))
	}
	switch game := game.(type) {
	case *knightsgame.Game:
		f.camera = newKnightsCamera(t, f.title, spec.GetKnights())
	case *belkangame.Game:
		f.camera = newBelkanCamera(t, f.title, spec.GetBelkan(), game)
	default:
		return nil, fmt.Errorf("the viewer cannot show %s", game.Name())
	}
	return f, nil
}

func newSeat(seat *matchv1.Seat) Seat {
	clock := seat.GetClock()
	if clock.GetUntimed() {
		return Seat{Name: seat.GetName()}
	}
	return Seat{seat.GetName(), clock.GetMoveSeconds(), clock.GetBankSeconds(), clock.GetIncrementSeconds()}
}

// Advance returns all that a record has gained since the last call.
func (f *Film) Advance(record *referee.Record) (*Reel, error) {
	t := f.tape
	for number, step := range record.Steps(f.steps) {
		if err := referee.Replay(f.game, number, step); err != nil {
			return nil, err
		}
		seat := step.GetSeat() - 1
		f.seconds[seat] += step.GetSeconds()
		t.setTime(f.microseconds, 1e6*step.GetSeconds())
		t.setTime(f.thought[seat], 1e3*f.seconds[seat])
		t.caption("note", step.GetAction().GetNote())
		f.camera.shoot(step)
		t.endFrame()
		if f.steps = number; f.size+len(t.bytes) > maxTapeBytes {
			return nil, fmt.Errorf("by step %d the match passes the viewer's limit of %d MiB of frames: play fewer steps", number, maxTapeBytes>>20)
		}
	}

	reel := &Reel{Title: f.title, Tape: t.bytes, Texts: t.texts}
	f.title, f.size = nil, f.size+len(t.bytes)
	t.bytes, t.texts = []byte{}, map[string]map[int]string{}
	if record.Result == nil {
		return reel, nil
	}
	var err error
	reel.Result, err = protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}.Marshal(record.Result)
	return reel, err
}

// Whole returns the film of a finished match as one reel, if its record is true.
func Whole(record *referee.Record) (*Reel, error) {
	if err := games.Verify(record); err != nil {
		return nil, err
	}
	f, err := New(record.Header)
	if err != nil {
		return nil, err
	}
	return f.Advance(record)
}
