package frames

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

type knightsScene struct {
	// Opening is how many plies were played before the agents took over.
	Opening int `json:"opening"`
}

// knightsCamera films from the start position, so that frame n is after n plies.
type knightsCamera struct {
	tape     *tape
	position knights.Position

	board                                Field // a knight's id for each square
	toMove                               Field
	captures                             [2]Field
	knight, movement, from, to, captured Field // the last move
}

func newKnightsCamera(t *tape, title *Title, setup *matchv1.KnightsSetup) camera {
	c := &knightsCamera{
		tape: t, position: knights.Start(),
		board: t.field("board", 64), toMove: t.number("toMove"),
		captures: [2]Field{t.number("captures1"), t.number("captures2")},
		knight:   t.number("knight"), movement: t.number("movement"),
		from: t.number("from"), to: t.number("to"), captured: t.number("captured"),
	}
	title.Steps, title.Scene = knights.PlyLimit, knightsScene{len(setup.GetOpening())}
	c.shootPosition()
	t.endFrame()
	for _, move := range setup.GetOpening() {
		c.play(knightswire.Move(move))
		t.endFrame()
	}
	return c
}

func (c *knightsCamera) shoot(step *matchv1.Step) {
	c.play(knightswire.Move(step.GetAction().GetKnights()))
}

func (c *knightsCamera) play(move knights.Move) {
	from, to := c.position.Squares(move)
	c.tape.set(c.knight, int(move.Knight))
	c.tape.set(c.movement, move.Movement)
	c.tape.set(c.from, int(from))
	c.tape.set(c.to, int(to))
	c.tape.set(c.captured, int(c.position.Apply(move)))
	c.shootPosition()
}

func (c *knightsCamera) shootPosition() {
	for square := range c.board.Size {
		c.tape.setAt(c.board, square, int(c.position.At(knights.Square(square))))
	}
	for i, field := range c.captures {
		c.tape.set(field, c.position.Captures(knights.Player(i+1)))
	}
	c.tape.set(c.toMove, int(c.position.ToMove()))
}
