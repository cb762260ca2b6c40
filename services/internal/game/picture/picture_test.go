package picture_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

func parse(t *testing.T, text string) *gamev1.Frame {
	frame := new(gamev1.Frame)
	if err := protojson.Unmarshal([]byte(text), frame); err != nil {
		t.Fatal(err)
	}
	return frame
}

// describe writes each cell as its character and its height, with a slash after each row.
func describe(grid *picture.Grid) string {
	var text strings.Builder
	for i, cell := range grid.Cells {
		text.WriteRune(cell.Character)
		if cell.Height != picture.NoHeight {
			fmt.Fprint(&text, cell.Height)
		}
		if (i+1)%grid.Columns == 0 {
			text.WriteString("/")
		}
	}
	return text.String()
}

func TestWhatLastsFromFrameToFrame(t *testing.T) {
	var shown picture.Picture
	for _, c := range []struct{ frame, want string }{
		{`{"grid":{"rows":["añ","c"],"heights":["12"],"title":"Map"}}`, "a1ñ2/c /"},
		{`{"grid":{"changes":[{"row":1,"cell":"x"},{"column":1,"height":0},{"row":2,"cell":"y"}]}}`, "a1ñ0/x /"},
		{`{"caption":"no grid"}`, "a1ñ0/x /"},
		{`{"grid":{"rows":["..",".."]}}`, ".1.0/../"},
		{`{"grid":{"rows":["..."]}}`, ".../"},
	} {
		shown.Apply(parse(t, c.frame))
		if got := describe(shown.Grids[0]); got != c.want || shown.Grids[0].Title != "Map" {
			t.Errorf("after %s: %q has %q, want %q", c.frame, shown.Grids[0].Title, got, c.want)
		}
	}
}

func TestCheckNamesTheMistake(t *testing.T) {
	for frame, want := range map[string]string{
		`{"grid":{"background":"Gold","tokens":[{"color":"#f80"},{"color":"#ff880080"}]}}`: "<nil>",

		`{"grid":{"legend":{"ab":{}}}}`:                          `grid: the legend's key "ab" is not one character`,
		`{"panels":[{"lines":[{"color":"url(x)"}]}]}`:            `panel 1: "url(x)" is not a colour`,
		`{"grid":{"tokens":[{"shape":"star"}]}}`:                 `"star" is not a shape`,
		`{"panels":[{},{},{},{},{},{},{}]}`:                      "7 panels, and the limit is 6",
		`{"grid":{"rows":["` + strings.Repeat(".", 257) + `"]}}`: "257 columns, and the limit of each is 256",
	} {
		if got := fmt.Sprint(picture.Check(parse(t, frame))); !strings.Contains(got, want) {
			t.Errorf("%.80s: got %q, want %q", frame, got, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add(`{"grid":{"rows":["ab",""],"heights":["1","234","5"],"changes":[{"row":4000000000,"height":77}]}}`)
	f.Add(`{"panels":[{"heights":["1"],"changes":[{}],"background":"#12"},{"rows":[""]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		frame := new(gamev1.Frame)
		if protojson.Unmarshal([]byte(text), frame) != nil {
			return
		}
		_ = picture.Check(frame)
		var shown picture.Picture
		shown.Apply(frame)
		for _, grid := range shown.Grids {
			if len(grid.Cells) != grid.Rows*grid.Columns || max(grid.Rows, grid.Columns) > picture.MaxSide {
				t.Errorf("%d cells in %d rows and %d columns", len(grid.Cells), grid.Rows, grid.Columns)
			}
		}
	})
}
