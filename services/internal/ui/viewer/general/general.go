// Package general draws a match of any game whose views and moves are JSON values. For
// each step it shows the game's own frame, the seat, the view that it was sent, its move
// and its note, and the metrics so far. All that comes from the game is shown as text, or
// is painted on a canvas.
package general

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

//go:embed web/*.js web/*.css
var files embed.FS

// Renderer is the viewer.Renderer for a game that has none of its own.
type Renderer struct{ Kind game.Kind }

// ViewerFiles implements viewer.Renderer.
func (Renderer) ViewerFiles() fs.FS { return files }

// scene is the type Scene of web/types.d.ts.
type scene struct {
	Game     string   `json:"game"`
	Scenario string   `json:"scenario"`
	Rules    string   `json:"rules"`
	Team     bool     `json:"team"`
	Turn     string   `json:"turn"`
	Metrics  []string `json:"metrics"` // their labels
}

// encoder writes frame n as the state after n steps. It has the seat and the move of step
// n, and the seat and the view of the turn that comes next.
type encoder struct {
	w       *frames.Writer
	match   game.Instance
	scene   scene
	metrics []game.Metric
	picture *pictureEncoder

	seat, nextSeat frames.Field          // 0 if there is none
	seatTurn       frames.Field          // the next seat's own count of its turns, as the protocol has it
	turnsTaken     []int                 // by seat
	values         [][]frames.FloatField // by entrant, and then by metric
}

// NewFrameEncoder implements frames.Format.
func (r Renderer) NewFrameEncoder(w *frames.Writer, spec *matchv1.Spec, match game.Instance) frames.Encoder {
	info := r.Kind.Info()
	facts := r.Kind.Describe(spec)
	e := &encoder{
		w:          w,
		match:      match,
		metrics:    info.UsedMetrics(facts),
		picture:    newPictureEncoder(w),
		seat:       w.Number("seat"),
		nextSeat:   w.Number("nextSeat"),
		seatTurn:   w.Number("seatTurn"),
		turnsTaken: make([]int, info.Seats),
		values:     make([][]frames.FloatField, info.Entrants()),
		scene: scene{
			Game:     info.Name,
			Scenario: facts.Scenario,
			Rules:    facts.Rules,
			Team:     info.Mode == game.Team,
			Turn:     info.Turn.One,
			Metrics:  []string{},
		},
	}
	for i, metric := range e.metrics {
		e.scene.Metrics = append(e.scene.Metrics, metric.Label())
		for entrant := range e.values {
			e.values[entrant] = append(e.values[entrant], w.Float(fmt.Sprintf("metric%d-%d", i, entrant+1)))
		}
	}
	e.encodeState()
	w.EndFrame()
	return e
}

func (e *encoder) Scene() any { return e.scene }

func (e *encoder) EncodeStep(step *matchv1.Step) {
	e.turnsTaken[step.GetSeat()-1]++
	e.w.Set(e.seat, int(step.GetSeat()))
	e.w.SetText("move", toJSON(step.GetAction().GetCustom().GetMove().AsInterface()))
	e.encodeState()
}

// encodeState writes the game's frame, the metrics so far, and what the next seat is sent.
func (e *encoder) encodeState() {
	if source, ok := e.match.(picture.Source); ok {
		e.picture.encode(source.Frame())
	}

	noFailures := make([]bool, e.match.Seats())
	seats := e.match.Result(noFailures).GetSeats()
	for entrant, fields := range e.values {
		for i, field := range fields {
			e.w.SetFloat(field, seats[entrant].GetMetrics()[e.metrics[i].Name])
		}
	}

	next := e.match.ToAct()
	e.w.Set(e.nextSeat, next)
	if next != 0 {
		e.w.Set(e.seatTurn, e.turnsTaken[next-1]+1)
		var observation agentv1.Observation
		e.match.Observe(&observation)
		if view := observation.GetCustom().GetView(); view != nil {
			e.w.SetText("view", toJSON(view.AsInterface()))
		}
	}
}

// toJSON encodes a value that JSON can hold, which has no infinity and no NaN.
func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
