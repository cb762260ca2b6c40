package belkan

import (
	"context"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkanwire"
	"github.com/palestra-arena/palestra/services/internal/seat/human"
)

var _ human.Playable = Kind{}

// finish is the choice to stand still for the rest of the match.
const finish = "finish"

// memoryReach is how many cells around the player the page shows of what it remembers.
const memoryReach = 12

// question is the type Question of web/types.d.ts.
type question struct {
	Step    int      `json:"step"`
	Steps   int      `json:"steps"`
	Senses  senses   `json:"senses"`
	Around  []string `json:"around"`
	Things  []thing  `json:"things"`
	Heading int      `json:"heading"`
	Place   *cell    `json:"place"`
	// Death says why the player has just died, if it has.
	Death string `json:"death"`
}

// thing is something that stands on a cell of Around. Cells are counted in reading order.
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
	prompter *human.Prompter

	step, steps int
	finished    bool
	last        rules.Action
	lastSeen    rules.Observation

	pose    rules.Pose // relative to where this life began, until located
	located bool
	notes   map[rules.Cell]rules.Terrain // what it has seen while lost
	sheet   *rules.Sheet
}

// NewHumanPlayer implements human.Playable. A person sees only what an agent would.
func (Kind) NewHumanPlayer(start *agentv1.Start, prompter *human.Prompter) human.Player {
	return newWalker(start.GetBelkan(), prompter)
}

func newWalker(briefing *agentv1.BelkanRules, prompter *human.Prompter) *walker {
	return &walker{
		prompter: prompter,
		steps:    int(briefing.GetSteps()),
		notes:    map[rules.Cell]rules.Terrain{},
		sheet:    rules.NewSheet(int(briefing.GetSheetRows()), int(briefing.GetSheetColumns())),
	}
}

func (w *walker) Act(ctx context.Context, observation *agentv1.Observation) (*agentv1.Action, error) {
	var seen rules.Observation
	if err := belkanwire.ReadView(observation.GetBelkan(), &seen); err != nil {
		return nil, err
	}
	death := ""
	if seen.Reset && w.step > 0 {
		death = deathWords()[string(evidentCause(&w.lastSeen, w.last))]
	}
	w.lastSeen = seen
	w.sense(&seen)
	w.last = rules.Idle
	if !w.finished {
		asked := w.question(&seen)
		asked.Death = death
		choice, err := w.prompter.Ask(ctx, asked, func(choice string) bool {
			_, err := rules.ParseAction(choice)
			return err == nil || choice == finish
		})
		if err != nil {
			return nil, err
		}
		if choice == finish {
			w.finished = true
		} else {
			w.last, _ = rules.ParseAction(choice) // the prompter has checked it
		}
	}
	w.step++
	move := &agentv1.BelkanMove{Action: w.last.String(), Sheet: belkanwire.Runs(w.sheet.Changes())}
	return &agentv1.Action{Move: &agentv1.Action_Belkan{Belkan: move}}, nil
}

// sense updates the pose from the last action, and remembers the terrain that is in sight.
func (w *walker) sense(seen *rules.Observation) {
	switch {
	case seen.Reset:
		w.pose = rules.Pose{}
		w.located = false
		clear(w.notes)
	case w.last == rules.Forward && !seen.Collision:
		w.pose.Cell = w.pose.Ahead()
	case w.last == rules.Left:
		w.pose.Heading = w.pose.Heading.Left()
	case w.last == rules.Right:
		w.pose.Heading = w.pose.Heading.Right()
	}
	if seen.HasGPS {
		down := seen.GPS.Row - w.pose.Row
		across := seen.GPS.Column - w.pose.Column
		for c, terrain := range w.notes {
			w.sheet.Set(rules.Cell{Row: c.Row + down, Column: c.Column + across}, terrain)
		}
		clear(w.notes)
		w.pose.Cell = seen.GPS
		w.located = true
	}
	if w.located {
		w.sheet.SetCone(w.pose, seen.Terrain)
		return
	}
	for i, c := range w.pose.Cone() {
		w.notes[c] = seen.Terrain[i]
	}
}

func (w *walker) remembered(c rules.Cell) rules.Terrain {
	if w.located {
		return w.sheet.At(c)
	}
	if terrain, ok := w.notes[c]; ok {
		return terrain
	}
	return rules.Unknown
}

// things returns what is in the cone, and the gifts if the walker can place them.
func (w *walker) things(seen *rules.Observation) []thing {
	things := []thing{}
	add := func(kind rules.Thing, c rules.Cell) {
		const side = 2*memoryReach + 1
		row := c.Row - w.pose.Row + memoryReach
		column := c.Column - w.pose.Column + memoryReach
		if kind != rules.Nothing && kind != rules.Player && min(row, column) >= 0 && max(row, column) < side {
			things = append(things, thing{Kind: string(kind), Cell: row*side + column})
		}
	}
	for i, c := range w.pose.Cone() {
		add(seen.Surface[i], c)
	}
	if w.located {
		for _, gift := range seen.Gifts {
			add(rules.Gift, gift)
		}
	}
	return things
}

func (w *walker) question(seen *rules.Observation) *question {
	asked := &question{Step: w.step, Steps: w.steps, Things: w.things(seen), Heading: int(w.pose.Heading)}
	asked.Senses = senses{
		Terrain:   string(seen.Terrain[:]),
		Surface:   string(seen.Surface[:]),
		Life:      seen.Life,
		Hand:      string(seen.Hand),
		Backpack:  string(seen.Backpack),
		Collision: seen.Collision,
		Reset:     seen.Reset,
		Gifts:     []cell{},
	}
	for _, gift := range seen.Gifts {
		asked.Senses.Gifts = append(asked.Senses.Gifts, cell(gift))
	}
	if seen.HasGPS {
		asked.Senses.GPS = new(cell(seen.GPS))
	}
	if w.located {
		asked.Place = new(cell(w.pose.Cell))
	}
	for down := -memoryReach; down <= memoryReach; down++ {
		var row []rules.Terrain
		for across := -memoryReach; across <= memoryReach; across++ {
			row = append(row, w.remembered(rules.Cell{Row: w.pose.Row + down, Column: w.pose.Column + across}))
		}
		asked.Around = append(asked.Around, string(row))
	}
	return asked
}
