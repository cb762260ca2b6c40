package knights

import (
	"embed"
	"io/fs"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

var _ viewer.Renderer = Kind{}

//go:embed web/*.js web/*.css
var viewerFiles embed.FS

// ViewerFiles implements viewer.Renderer.
func (Kind) ViewerFiles() fs.FS { return viewerFiles }

// scene is the type Scene of web/types.d.ts.
type scene struct {
	// Opening is how many plies were played before the agents took over.
	Opening int `json:"opening"`
}

// frameEncoder begins at the start position, before the opening, so that frame n is the
// position after n plies.
type frameEncoder struct {
	w        *frames.Writer
	scene    scene
	position rules.Position

	board                                frames.Field // a knight's id for each square
	toMove                               frames.Field
	captures                             [2]frames.Field
	knight, movement, from, to, captured frames.Field // the last move
}

// NewFrameEncoder implements viewer.Renderer.
func (Kind) NewFrameEncoder(w *frames.Writer, spec *matchv1.Spec, _ game.Instance) frames.Encoder {
	opening := spec.GetKnights().GetOpening()
	e := &frameEncoder{
		w:        w,
		scene:    scene{Opening: len(opening)},
		position: rules.Start(),
		board:    w.Row("board", 64),
		toMove:   w.Number("toMove"),
		captures: [2]frames.Field{w.Number("captures1"), w.Number("captures2")},
		knight:   w.Number("knight"),
		movement: w.Number("movement"),
		from:     w.Number("from"),
		to:       w.Number("to"),
		captured: w.Number("captured"),
	}
	e.encodePosition()
	w.EndFrame()
	for _, move := range opening {
		e.play(knightswire.Move(move))
		w.EndFrame()
	}
	return e
}

func (e *frameEncoder) Scene() any { return e.scene }

func (e *frameEncoder) EncodeStep(step *matchv1.Step) {
	e.play(knightswire.Move(step.GetAction().GetKnights()))
}

func (e *frameEncoder) play(move rules.Move) {
	from, to := e.position.Squares(move)
	captured := e.position.Apply(move)
	e.w.Set(e.knight, int(move.Knight))
	e.w.Set(e.movement, move.Movement)
	e.w.Set(e.from, int(from))
	e.w.Set(e.to, int(to))
	e.w.Set(e.captured, int(captured))
	e.encodePosition()
}

func (e *frameEncoder) encodePosition() {
	for square := range e.board.Size {
		e.w.SetAt(e.board, square, int(e.position.At(rules.Square(square))))
	}
	for i, field := range e.captures {
		e.w.Set(field, e.position.Captures(rules.Player(i+1)))
	}
	e.w.Set(e.toMove, int(e.position.ToMove()))
}
