package belkan

import (
	"embed"
	"io/fs"
	"math"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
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
	MapName string   `json:"map_name"`
	Ruleset string   `json:"ruleset"`
	Rows    []string `json:"rows"`
	// Kinds has the letter of each entity in the field "entities".
	Kinds    string `json:"kinds"`
	FullLife int    `json:"full_life"`
}

// frameEncoder writes the world as it is when the agent is to act, with what the agent
// was sent. A cell is written as its index in reading order. A pose is four times that
// index plus its heading. A letter is its character code.
type frameEncoder struct {
	w            *frames.Writer
	game         *belkangame.Game
	scene        scene
	ruleset      rules.Ruleset
	columns      int
	right, wrong int // counts of the cells that are drawn on the sheet

	action, pose, life, hand, missions, deaths frames.Field
	backpack                                   frames.Field // 0 for an empty place
	entities                                   frames.Field // one more than each one's pose, or 0 if it is absent

	sheet             frames.Field // 0 for a blank cell
	score, wrongCells frames.Field // the score is in hundredths of a percent
	// The plan is the last planLeft letters of the one given in frame planFrame.
	planFrame, planLeft frames.Field

	seen observationFields
}

type observationFields struct {
	terrain, surface, life, hand, backpack, collision, reset frames.Field
	gps, gifts                                               frames.Field // one more than each cell, or 0
}

// NewFrameEncoder implements viewer.Renderer.
func (Kind) NewFrameEncoder(w *frames.Writer, spec *matchv1.Spec, match game.Instance) frames.Encoder {
	setup := spec.GetBelkan()
	state := match.(instance).Game
	var kinds []byte
	gifts := 0
	for _, entity := range state.World().Roster() {
		kinds = append(kinds, byte(entity.Kind))
		if entity.Kind == rules.Gift {
			gifts++
		}
	}
	rows, columns := state.Sheet().Size()
	e := &frameEncoder{
		w:    w,
		game: state,
		scene: scene{
			MapName:  setup.GetMapName(),
			Ruleset:  setup.GetRuleset(),
			Rows:     setup.GetMapRows(),
			Kinds:    string(kinds),
			FullLife: rules.FullLife,
		},
		ruleset:    rules.Ruleset(setup.GetRuleset()),
		columns:    columns,
		action:     w.Number("action"),
		pose:       w.Number("pose"),
		life:       w.Number("life"),
		hand:       w.Number("hand"),
		missions:   w.Number("missions"),
		deaths:     w.Number("deaths"),
		backpack:   w.Row("backpack", rules.BackpackSize),
		score:      w.Number("score"),
		wrongCells: w.Number("wrongCells"),
		planFrame:  w.Number("planFrame"),
		planLeft:   w.Number("planLeft"),
		seen:       newObservationFields(w, gifts),
		entities:   w.Row("entities", len(kinds)),
		sheet:      w.Row("sheet", rows*columns),
	}
	e.encodeWorld()
	e.encodeObservation()
	w.EndFrame()
	return e
}

func newObservationFields(w *frames.Writer, gifts int) observationFields {
	return observationFields{
		terrain:   w.Row("seenTerrain", rules.ConeSize),
		surface:   w.Row("seenSurface", rules.ConeSize),
		life:      w.Number("seenLife"),
		hand:      w.Number("seenHand"),
		backpack:  w.Number("seenBackpack"),
		collision: w.Number("collision"),
		reset:     w.Number("reset"),
		gps:       w.Number("gps"),
		gifts:     w.Row("seenGifts", gifts),
	}
}

func (e *frameEncoder) Scene() any { return e.scene }

func (e *frameEncoder) EncodeStep(step *matchv1.Step) {
	move := step.GetAction().GetBelkan()
	action, _ := rules.ParseAction(move.GetAction()) // the game has accepted it
	e.w.Set(e.action, int(action))
	if move.GetPlan() != "" {
		e.w.SetText("plan", e.game.Plan())
		e.w.Set(e.planFrame, e.w.Frame())
	}
	e.w.Set(e.planLeft, len(e.game.Plan()))
	e.encodeWorld()
	e.encodeSheet()
	if e.game.ToAct() != 0 {
		e.encodeObservation()
	} else {
		e.w.Set(e.seen.collision, 0)
		e.w.Set(e.seen.gps, 0)
	}
}

func (e *frameEncoder) index(cell rules.Cell) int { return cell.Row*e.columns + cell.Column }

func (e *frameEncoder) poseNumber(pose rules.Pose) int {
	return 4*e.index(pose.Cell) + int(pose.Heading)
}

func (e *frameEncoder) encodeWorld() {
	world := e.game.World()
	e.w.Set(e.pose, e.poseNumber(world.Player()))
	e.w.Set(e.life, world.Life())
	e.w.Set(e.hand, int(world.Hand()))
	e.w.Set(e.missions, world.Missions())
	if world.Deaths() > e.w.At(e.deaths, 0) {
		e.w.SetText("death", deathWords()[string(world.LastDeath())])
	}
	e.w.Set(e.deaths, world.Deaths())
	var backpack [rules.BackpackSize]rules.Thing
	copy(backpack[:], world.Backpack())
	for i, item := range backpack {
		e.w.SetAt(e.backpack, i, int(item))
	}
	for i, entity := range world.Roster() {
		if entity.Present && entity.Kind != rules.Player {
			e.w.SetAt(e.entities, i, 1+e.poseNumber(entity.Pose))
		} else {
			e.w.SetAt(e.entities, i, 0)
		}
	}
}

func (e *frameEncoder) encodeSheet() {
	terrain := e.game.World().Map()
	for _, run := range e.game.Sheet().Changes() {
		for i, drawn := range []rules.Terrain(run.Letters) {
			if drawn == rules.Unknown {
				drawn = 0
			}
			cell := run.Start.Toward(rules.East, i)
			e.count(rules.Terrain(e.w.At(e.sheet, e.index(cell))), terrain.At(cell), -1)
			e.count(drawn, terrain.At(cell), +1)
			e.w.SetAt(e.sheet, e.index(cell), int(drawn))
		}
	}
	e.w.Set(e.score, int(math.RoundToEven(100*terrain.Score(e.right, e.wrong, e.ruleset))))
	e.w.Set(e.wrongCells, e.wrong)
}

// count adds n to the count of right or wrong cells. A blank cell is neither.
func (e *frameEncoder) count(drawn, truth rules.Terrain, n int) {
	if drawn == truth {
		e.right += n
	} else if drawn != 0 {
		e.wrong += n
	}
}

func (e *frameEncoder) encodeObservation() {
	fields := &e.seen
	seen := e.game.Seen()
	for i, terrain := range seen.Terrain {
		e.w.SetAt(fields.terrain, i, int(terrain))
	}
	for i, thing := range seen.Surface {
		e.w.SetAt(fields.surface, i, int(thing))
	}
	e.w.Set(fields.life, seen.Life)
	e.w.Set(fields.hand, int(seen.Hand))
	e.w.Set(fields.backpack, int(seen.Backpack))
	e.w.SetBool(fields.collision, seen.Collision)
	e.w.SetBool(fields.reset, seen.Reset)
	if seen.HasGPS {
		e.w.Set(fields.gps, 1+e.index(seen.GPS))
	} else {
		e.w.Set(fields.gps, 0)
	}
	for i := range fields.gifts.Size {
		if i < len(seen.Gifts) {
			e.w.SetAt(fields.gifts, i, 1+e.index(seen.Gifts[i]))
		} else {
			e.w.SetAt(fields.gifts, i, 0)
		}
	}
}
