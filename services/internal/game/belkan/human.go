package human

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkanwire"
)

// finish is the choice to stand still for the rest of the match.
const finish = "finish"

// memoryReach is how far around the walker its memory is shown.
const memoryReach = 12

type belkanTurn struct {
	Step    int      `json:"step"`
	Steps   int      `json:"steps"`
	Senses  senses   `json:"senses"`
	Around  []string `json:"around"`
	Things  []thing  `json:"things"`
	Heading int      `json:"heading"`
	Place   *cell    `json:"place"`
}

// thing is something on a cell of Around, which are counted in reading order.
type thing struct {
	Kind string `json:"kind"`
	Cell int    `json:"cell"`
}

type senses struct {
	Terrain   string `json:"terrain"`
	Surface   string `json:"surface"`
	Life      int    `json:"life"`
	Hand      string `json:"hand"`
	Backpack  string `json:"backpack"`
	Collision bool   `json:"collision"`
	Reset     bool   `json:"reset"`
	GPS       *cell  `json:"gps"`
	Gifts     []cell `json:"gifts"`
}

type cell struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

// walker does a person's bookkeeping from observations alone, as an agent would: it
// counts steps and turns, and draws the sheet once a GPS point says where it is.
type walker struct {
	step, steps int
	finished    bool
	last        belkan.Action

	pose    belkan.Pose // relative to where this life began, until located
	located bool
	notes   map[belkan.Cell]belkan.Terrain // what it has seen while lost
	sheet   *belkan.Sheet
}

func newWalker(rules *agentv1.BelkanRules) *walker {
	return &walker{
		steps: int(rules.GetSteps()), notes: map[belkan.Cell]belkan.Terrain{},
		sheet: belkan.NewSheet(int(rules.GetSheetRows()), int(rules.GetSheetColumns())),
	}
}

func (w *walker) ask(ctx context.Context, desk *Desk, view *agentv1.BelkanView) (*agentv1.BelkanMove, error) {
	var seen belkan.Observation
	if err := belkanwire.ReadView(view, &seen); err != nil {
		return nil, err
	}
	w.sense(&seen)
	w.last = belkan.Idle
	if !w.finished {
		choice, err := desk.ask(ctx, turn{Belkan: w.question(&seen)}, func(choice string) bool {
			_, err := belkan.ParseAction(choice)
			return err == nil || choice == finish
		})
		if err != nil {
			return nil, err
		}
		if w.finished = choice == finish; !w.finished {
			w.last, _ = belkan.ParseAction(choice)
		}
	}
	w.step++
	return &agentv1.BelkanMove{Action: w.last.String(), Sheet: belkanwire.Runs(w.sheet.Changes())}, nil
}

func (w *walker) sense(seen *belkan.Observation) {
	switch {
	case seen.Reset:
		w.pose, w.located = belkan.Pose{}, false
		clear(w.notes)
	case w.last == belkan.Forward && !seen.Collision:
		w.pose.Cell = w.pose.Ahead()
	case w.last == belkan.Left:
		w.pose.Heading = w.pose.Heading.Left()
	case w.last == belkan.Right:
		w.pose.Heading = w.pose.Heading.Right()
	}
	if seen.HasGPS {
		for c, terrain := range w.notes {
			w.sheet.Set(belkan.Cell{Row: c.Row - w.pose.Row + seen.GPS.Row, Column: c.Column - w.pose.Column + seen.GPS.Column}, terrain)
		}
		clear(w.notes)
		w.pose.Cell, w.located = seen.GPS, true
	}
	if w.located {
		w.sheet.SetCone(w.pose, seen.Terrain)
		return
	}
	for i, c := range w.pose.Cone() {
		w.notes[c] = seen.Terrain[i]
	}
}

func (w *walker) remembered(c belkan.Cell) belkan.Terrain {
	if w.located {
		return w.sheet.At(c)
	}
	if terrain, ok := w.notes[c]; ok {
		return terrain
	}
	return belkan.Unknown
}

// things returns what is in the cone, and the gifts if the walker can place them.
func (w *walker) things(seen *belkan.Observation) []thing {
	things := []thing{}
	add := func(kind belkan.Thing, c belkan.Cell) {
		const side = 2*memoryReach + 1
		row, column := c.Row-w.pose.Row+memoryReach, c.Column-w.pose.Column+memoryReach
		if kind != belkan.Nothing && kind != belkan.Player && min(row, column) >= 0 && max(row, column) < side {
			things = append(things, thing{string(kind), row*side + column})
		}
	}
	for i, c := range w.pose.Cone() {
		add(seen.Surface[i], c)
	}
	if w.located {
		for _, gift := range seen.Gifts {
			add(belkan.Gift, gift)
		}
	}
	return things
}

func (w *walker) question(seen *belkan.Observation) *belkanTurn {
	question := &belkanTurn{Step: w.step, Steps: w.steps, Things: w.things(seen), Heading: int(w.pose.Heading), Senses: senses{
		Terrain: string(seen.Terrain[:]), Surface: string(seen.Surface[:]),
		Life: seen.Life, Hand: string(seen.Hand), Backpack: string(seen.Backpack),
		Collision: seen.Collision, Reset: seen.Reset, Gifts: []cell{},
	}}
	for _, gift := range seen.Gifts {
		question.Senses.Gifts = append(question.Senses.Gifts, cell(gift))
	}
	if seen.HasGPS {
		question.Senses.GPS = new(cell(seen.GPS))
	}
	if w.located {
		question.Place = new(cell(w.pose.Cell))
	}
	for down := -memoryReach; down <= memoryReach; down++ {
		var row []belkan.Terrain
		for across := -memoryReach; across <= memoryReach; across++ {
			row = append(row, w.remembered(belkan.Cell{Row: w.pose.Row + down, Column: w.pose.Column + across}))
		}
		question.Around = append(question.Around, string(row))
	}
	return question
}
