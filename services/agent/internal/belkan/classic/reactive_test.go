package classic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/classic"
)

// lane returns the rows of a map one cell wide, from the player northward.
func lane(cells string) []string {
	rows := strings.Split("^"+cells, "")
	slices.Reverse(rows)
	return rows
}

func turned(action string) bool { return action == "left" || action == "right" }

func TestReactiveDrawsOnlyOnceLocatedAndKeepsItsSheetAtDeath(t *testing.T) {
	s := newStage(t, classic.Reactive(), 1, "SSS", "AAA", "BKB", "...", ".^.")
	corner, water := belkan.Cell{}, belkan.Cell{Row: 1, Column: 1}
	s.expect("forward forward")
	if got := s.sheet.At(water); got != belkan.Earth {
		t.Fatalf("while lost the sheet has %c, want T", got)
	}
	s.play(1)
	if s.sheet.At(water) != belkan.Water || s.sheet.At(corner) != belkan.Stone {
		t.Fatal("it did not copy the cone from the GPS point")
	}
	s.die(belkan.Cell{Row: 4})
	s.play(1)
	if s.sheet.At(water) != belkan.Water || s.sheet.At(corner) != belkan.Stone {
		t.Error("it drew, or forgot its sheet, after a death")
	}
}

func TestReactiveCountdown(t *testing.T) {
	for life, longest := range map[int]int{100: 50, 99: 10} {
		var walks []int
		for seed := range uint32(400) {
			s := newStage(t, classic.Reactive(), seed, lane(strings.Repeat("TS", 30))...)
			s.seen.Life = life
			walk := 0
			for s.play(1) == "forward" {
				walk++
			}
			walks = append(walks, walk)
		}
		if slices.Min(walks) != 1 || slices.Max(walks) != longest {
			t.Errorf(
				"with %d life it walks from %d to %d steps, want 1 to %d",
				life,
				slices.Min(walks),
				slices.Max(walks),
				longest,
			)
		}
	}
}

func TestReactiveTurnsAtRandomButAwayFromAPrecipice(t *testing.T) {
	for ahead, want := range map[string]string{
		"PM.": "right", ".MP": "left", ".P.": "left right", ".B.": "left right", ".A.": "left right",
		".d.": "left right", ".l.": "left right", ".a.": "left right", ".r.": "left right",
	} {
		var sides []string
		for seed := range uint32(20) {
			sides = append(sides, newStage(t, classic.Reactive(), seed, ahead, ".^.").play(1))
		}
		slices.Sort(sides)
		if got := strings.Join(slices.Compact(sides), " "); got != want {
			t.Errorf("facing %s it does %s, want %s", ahead, got, want)
		}
	}
}

func TestReactiveSteers(t *testing.T) {
	for seed := range uint32(50) {
		reactive := func(rows ...string) *stage { return newStage(t, classic.Reactive(), seed, rows...) }
		reactive("K..", "...", "...", ".^.").expect("forward forward forward left forward")
		reactive("..1", "...", ".^.").located().expect("forward forward right pickup")
		reactive("d..", ".^.").holding(belkan.Key).expect("forward left give forward")
	}
}

func TestReactiveIgnoresWhatItDoesNotWant(t *testing.T) {
	// With the precipice to its left, only a lure could turn it that way.
	reactive := func(lure string) *stage { return newStage(t, classic.Reactive(), 1, "PM.", lure+"..", ".^.") }
	reactive("K").located().expect("forward right")
	reactive("1").expect("forward right")
	reactive("d").expect("forward right")
}

func TestReactiveUsesItems(t *testing.T) {
	for cells, want := range map[string]string{
		"0l":   "pickup forward give",
		"2BB":  "pickup forward forward",
		"1AA":  "pickup forward forward",
		"3d.":  "pickup forward give forward",
		"020B": "pickup forward push pickup forward push pickup forward throw pop throw pop forward",
		"10A":  "pickup forward push pickup forward throw pop forward",
		"30d":  "pickup forward push pickup forward throw pop give forward",
	} {
		newStage(t, classic.Reactive(), 1, lane(cells)...).expect(want)
	}
}

func TestReactiveLeavesAnItemThatItCannotTake(t *testing.T) {
	for cells, steps := range map[string]int{"000000": 14, "1A0": 3} { // no room; in water
		s := newStage(t, classic.Reactive(), 1, lane(cells)...)
		s.play(steps)
		if got := s.play(1); !turned(got) {
			t.Errorf("at the end of %s it does %s, want a turn", cells, got)
		}
	}
}

func TestReactiveForgetsItsItemsAtDeath(t *testing.T) {
	s := newStage(t, classic.Reactive(), 1, lane("20B")...)
	s.expect("pickup forward push pickup")
	s.die(belkan.Cell{Row: 1})
	if got := s.play(1); !turned(got) {
		t.Errorf("facing forest it does %s, want a turn", got)
	}
}
