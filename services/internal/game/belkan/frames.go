package frames

import (
	"math"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
)

type belkanScene struct {
	MapName string   `json:"map_name"`
	Ruleset string   `json:"ruleset"`
	Rows    []string `json:"rows"`
	// Kinds has the letter of each entity in the field "entities".
	Kinds    string `json:"kinds"`
	FullLife int    `json:"full_life"`
}

// belkanCamera shows the world when the agent is to act, with what it was sent. A
// cell is written as its index in reading order, a pose as four times that plus its
// heading, and a letter as its code.
type belkanCamera struct {
	tape         *tape
	game         *belkangame.Game
	rules        belkan.Ruleset
	columns      int
	right, wrong int // cells of the sheet

	action, pose, life, hand, missions, deaths Field
	backpack                                   Field // 0 for an empty place
	entities                                   Field // one more than each one's pose, or 0 if it is absent

	sheet             Field // 0 for a blank cell
	score, wrongCells Field // the score is in hundredths of a percent
	// The plan is the last planLeft letters of the one given in frame planFrame.
	planFrame, planLeft Field

	seen observationFields
}

type observationFields struct {
	terrain, surface, life, hand, backpack, collision, reset Field
	gps, gifts                                               Field // one more than each cell, or 0
}

func newBelkanCamera(t *tape, title *Title, setup *matchv1.BelkanSetup, game *belkangame.Game) camera {
	var kinds []byte
	gifts := 0
	for _, entity := range game.World().Roster() {
		if kinds = append(kinds, byte(entity.Kind)); entity.Kind == belkan.Gift {
			gifts++
		}
	}
	title.Steps = int(setup.GetSteps())
	title.Scene = belkanScene{setup.GetMapName(), setup.GetRuleset(), setup.GetMapRows(), string(kinds), belkan.FullLife}

	rows, columns := game.Sheet().Size()
	c := &belkanCamera{
		tape: t, game: game, rules: belkan.Ruleset(setup.GetRuleset()), columns: columns,
		action: t.number("action"), pose: t.number("pose"), life: t.number("life"), hand: t.number("hand"),
		missions: t.number("missions"), deaths: t.number("deaths"), backpack: t.field("backpack", belkan.BackpackSize),
		score: t.number("score"), wrongCells: t.number("wrongCells"),
		planFrame: t.number("planFrame"), planLeft: t.number("planLeft"),
		seen: observationFields{
			terrain: t.field("seenTerrain", belkan.ConeSize), surface: t.field("seenSurface", belkan.ConeSize),
			life: t.number("seenLife"), hand: t.number("seenHand"), backpack: t.number("seenBackpack"),
			collision: t.number("collision"), reset: t.number("reset"), gps: t.number("gps"), gifts: t.field("seenGifts", gifts),
		},
		entities: t.field("entities", len(kinds)), sheet: t.field("sheet", rows*columns),
	}
	c.shootWorld()
	c.shootObservation()
	t.endFrame()
	return c
}

func (c *belkanCamera) shoot(step *matchv1.Step) {
	move := step.GetAction().GetBelkan()
	action, _ := belkan.ParseAction(move.GetAction()) // the game has accepted it
	c.tape.set(c.action, int(action))
	if move.GetPlan() != "" {
		c.tape.caption("plan", c.game.Plan())
		c.tape.set(c.planFrame, c.tape.frames)
	}
	c.tape.set(c.planLeft, len(c.game.Plan()))
	c.shootWorld()
	c.shootSheet()
	if c.game.ToAct() != 0 {
		c.shootObservation()
	} else {
		c.tape.set(c.seen.collision, 0)
		c.tape.set(c.seen.gps, 0)
	}
}

func (c *belkanCamera) index(cell belkan.Cell) int { return cell.Row*c.columns + cell.Column }

func (c *belkanCamera) poseNumber(pose belkan.Pose) int {
	return 4*c.index(pose.Cell) + int(pose.Heading)
}

func (c *belkanCamera) shootWorld() {
	t, world := c.tape, c.game.World()
	t.set(c.pose, c.poseNumber(world.Player()))
	t.set(c.life, world.Life())
	t.set(c.hand, int(world.Hand()))
	t.set(c.missions, world.Missions())
	t.set(c.deaths, world.Deaths())
	var backpack [belkan.BackpackSize]belkan.Thing
	copy(backpack[:], world.Backpack())
	for i, item := range backpack {
		t.setAt(c.backpack, i, int(item))
	}
	for i, entity := range world.Roster() {
		if entity.Present && entity.Kind != belkan.Player {
			t.setAt(c.entities, i, 1+c.poseNumber(entity.Pose))
		} else {
			t.setAt(c.entities, i, 0)
		}
	}
}

func (c *belkanCamera) shootSheet() {
	terrain := c.game.World().Map()
	for _, run := range c.game.Sheet().Changes() {
		for i, drawn := range []belkan.Terrain(run.Letters) {
			if drawn == belkan.Unknown {
				drawn = 0
			}
			cell := run.Start.Toward(belkan.East, i)
			c.count(belkan.Terrain(c.tape.at(c.sheet, c.index(cell))), terrain.At(cell), -1)
			c.count(drawn, terrain.At(cell), +1)
			c.tape.setAt(c.sheet, c.index(cell), int(drawn))
		}
	}
	c.tape.set(c.score, int(math.RoundToEven(100*terrain.Score(c.right, c.wrong, c.rules))))
	c.tape.set(c.wrongCells, c.wrong)
}

// count adds n cells on which something was drawn to the right or the wrong ones.
func (c *belkanCamera) count(drawn, truth belkan.Terrain, n int) {
	if drawn == truth {
		c.right += n
	} else if drawn != 0 {
		c.wrong += n
	}
}

func (c *belkanCamera) shootObservation() {
	t, fields, seen := c.tape, &c.seen, c.game.Seen()
	for i, terrain := range seen.Terrain {
		t.setAt(fields.terrain, i, int(terrain))
	}
	for i, thing := range seen.Surface {
		t.setAt(fields.surface, i, int(thing))
	}
	t.set(fields.life, seen.Life)
	t.set(fields.hand, int(seen.Hand))
	t.set(fields.backpack, int(seen.Backpack))
	t.setFlag(fields.collision, seen.Collision)
	t.setFlag(fields.reset, seen.Reset)
	if seen.HasGPS {
		t.set(fields.gps, 1+c.index(seen.GPS))
	} else {
		t.set(fields.gps, 0)
	}
	for i := range fields.gifts.Size {
		if i < len(seen.Gifts) {
			t.setAt(fields.gifts, i, 1+c.index(seen.Gifts[i]))
		} else {
			t.setAt(fields.gifts, i, 0)
		}
	}
}
