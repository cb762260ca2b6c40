package belkan_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/palestra-arena/palestra/internal/testkit/property"
	"github.com/palestra-arena/palestra/referee/belkan"
)

func TestChangesKeepACopyInStep(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		const rows, columns = 4, 5
		sheet, twin := belkan.NewSheet(rows, columns), belkan.NewSheet(rows, columns)
		runs := rapid.Custom(func(t *rapid.T) belkan.Run {
			return belkan.Run{
				Start: belkan.Cell{
					Row:    rapid.IntRange(-1, rows).Draw(t, "row"),
					Column: rapid.IntRange(-3, columns).Draw(t, "column"),
				},
				Letters: rapid.StringOf(rapid.SampledFrom([]rune("TS?t\x00Ŕ"))).Draw(t, "letters"),
			}
		})
		for range 5 {
			for _, run := range rapid.SliceOf(runs).Draw(t, "runs") {
				sheet.SetRun(run)
			}
			for _, run := range sheet.Changes() {
				for i, letter := range []belkan.Terrain(run.Letters) {
					if c := run.Start.Toward(belkan.East, i); !twin.Contains(c) || twin.At(c) == letter {
						t.Fatalf("%v changes nothing at %v", run, c)
					}
				}
				twin.SetRun(run)
			}
			for i := range rows * columns {
				if c := (belkan.Cell{Row: i / columns, Column: i % columns}); twin.At(c) != sheet.At(c) {
					t.Fatalf("at %v the copy has %c and the sheet %c", c, twin.At(c), sheet.At(c))
				}
			}
		}
	})
}

func TestAnyOtherCharacterIsOneWrongCell(t *testing.T) {
	sheet := belkan.NewSheet(1, 6)
	sheet.SetRun(belkan.Run{Letters: "Ŕt\xff?K"}) // the low byte of Ŕ is T
	if got := sheet.Changes(); len(got) != 2 || got[0].Letters != "###" || got[1].Letters != "K" ||
		got[1].Start.Column != 4 {
		t.Errorf("got %v", got)
	}
}
