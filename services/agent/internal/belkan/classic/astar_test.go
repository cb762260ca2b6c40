package classic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/classic"
)

func TestAStarPlansToAGPSPointAnywhereInTheCone(t *testing.T) {
	s := newStage(t, classic.AStar(), 1, "K....", "M....", "...M.", "..^..")
	s.expect("forward")
	if got := belkan.Route(s.last.Plan); got != "fflff" || s.last.Note != "to a GPS point" {
		t.Errorf("it reports the plan %q and the note %q", got, s.last.Note)
	}
	if got := s.sheet.At(belkan.Cell{}); got != belkan.Unknown {
		t.Errorf("while lost the sheet has %c, want ?", got)
	}
	s.expect("forward forward left forward forward")
}

func TestAStarDoesNotSteerToItemsOrDoors(t *testing.T) {
	newStage(t, classic.AStar(), 1, "PM.", "d..", ".^.").holding(belkan.Key).expect("forward right")
	// Its first plan is only a look to the right. After that it has none.
	newStage(t, classic.AStar(), 1, "P.P", "1..", "P^P").located().expect("right left forward forward")
}

func TestAStarFetchesAGiftForTheNearestKing(t *testing.T) {
	s := newStage(t, classic.AStar(), 1, "r..4...", ".....r.", ".......", "...^...").located()
	s.expect("forward forward pickup right forward give")
}

func TestAStarPlansAroundWhatItCannotCross(t *testing.T) {
	for _, obstacle := range []string{"A", "B", "M", "P", "d"} {
		s := newStage(t, classic.AStar(), 1, "M4.", "M"+obstacle+".", "M..", "M^M").located()
		s.expect("forward right forward left forward forward left pickup")
	}
}

func TestAStarLeavesADeadEnd(t *testing.T) {
	s := newStage(t, classic.AStar(), 1, "M4M", "M.M", "r.M", "M^M").located()
	s.expect("forward forward pickup")
	if got := s.play(5); got != "left left forward right give" && got != "right right forward right give" {
		t.Errorf("it does %s, want an about-turn", got)
	}
}

func TestAStarTakesAGiftFromTheBackpackAndNeverThrowsOne(t *testing.T) {
	newStage(t, classic.AStar(), 1, lane("40r")...).expect("pickup forward push pickup forward throw pop give")
	newStage(t, classic.AStar(), 1, lane("24B")...).expect("pickup forward push pickup forward push pop forward")
}

func TestAStarRepairsItsPlan(t *testing.T) {
	for thing, want := range map[belkan.Thing]string{
		belkan.Wolf:     "idle idle",
		belkan.Villager: "idle idle",
		belkan.Bone:     "pickup forward",
		belkan.King:     "right forward left forward forward left pickup",
	} {
		s := newStage(t, classic.AStar(), 1, "M4.", "M..", "M..", "M^M").located()
		s.expect("forward")
		s.things[s.Ahead()] = thing
		s.expect(want)
	}
}

func TestAStarExploresWhenItKnowsNoWay(t *testing.T) {
	s := newStage(t, classic.AStar(), 1, "M4M", "MMM", "M^.").located()
	s.play(1)
	if s.last.Note != "to unexplored ground" || s.Heading == belkan.North {
		t.Errorf("it does %s, with the note %q", s.last.Belkan, s.last.Note)
	}
}

func TestAStarGuessesOnlyAtTheEndAndOnlyADominantTerrain(t *testing.T) {
	for pattern, want := range map[string]belkan.Terrain{"SSSSSSS": belkan.Stone, "TSTSTST": belkan.Unknown} {
		rows := slices.Repeat([]string{strings.Repeat(pattern, 14)}, 98)
		s := newStage(t, classic.AStar(), 1, rows...)
		s.Cell = belkan.Cell{Row: 50, Column: 50}
		blanks := func() (n int) {
			for i := range 100 * 100 {
				if s.sheet.At(belkan.Cell{Row: i / 100, Column: i % 100}) == belkan.Unknown {
					n++
				}
			}
			return n
		}
		s.located().play(stageSteps - 1)
		before := blanks()
		s.play(1)
		if before == 0 || (blanks() == 0) != (want != belkan.Unknown) {
			t.Errorf("on %s, %d blank cells became %d", pattern, before, blanks())
		}
	}
}
