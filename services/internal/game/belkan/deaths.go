package belkan

import (
	rules "github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/world"
)

// deathWords returns the words for each cause of death, by its name in a result.
func deathWords() map[string]string {
	return map[string]string{
		string(world.Fell):          "walked over a precipice",
		string(world.Drowned):       "walked into water without the bikini",
		string(world.DroppedBikini): "let go of the bikini in the water",
		string(world.DroppedShoes):  "let go of the shoes in the forest",
		string(world.LifeRanOut):    "life ran out",
		string(world.Bitten):        "bitten by a wolf",
		string(world.HitVillager):   "bumped into a villager",
	}
}

// The cells of a cone on which the player stands, and which it faces.
const underfoot, ahead = 0, 2

// evidentCause returns why the player died, as far as its last observation and action show.
// They cannot show who took the last of its life, since the others move after it looks.
func evidentCause(seen *rules.Observation, action rules.Action) world.Cause {
	walked := action == rules.Forward
	handled := action >= rules.Pickup && seen.Life > 0
	switch {
	case walked && seen.Terrain[ahead] == rules.Precipice:
		return world.Fell
	case walked && seen.Terrain[ahead] == rules.Water && seen.Hand != rules.Bikini:
		return world.Drowned
	case handled && seen.Terrain[underfoot] == rules.Water:
		return world.DroppedBikini
	case handled && seen.Terrain[underfoot] == rules.Forest:
		return world.DroppedShoes
	}
	return world.LifeRanOut
}
