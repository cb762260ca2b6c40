package terminal

import (
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
)

func TestDrawFrame(t *testing.T) {
	for _, c := range []struct {
		frame string
		style Style
		want  string
	}{
		{`{"text":"3 left\n","caption":"ana moves"}`, Style{}, "3 left\nana moves\n"},
		{`{"grid":{"rows":["#.",".."],"tokens":[{"row":1,"label":"Robot"},{"row":"NaN"}]}}`, Style{}, "# . \nR . \n"},
		{`{"grid":{"rows":["#.#"]}}`, Style{Width: 5}, "#.#\n"},
		{`{"grid":{"rows":["#.#"]},"caption":"too wide"}`, Style{Width: 2}, "too wide\n"},
		{
			`{"grid":{"rows":["x#"],"background":"blue","legend":{"x":{"color":"red","shape":"circle"},"#":{"color":"white"}}}}`,
			Style{Color: true}, "\x1b[38;5;196;48;5;21m● \x1b[38;5;16;48;5;231m  \x1b[0m\n",
		},
		// Nothing from a game is a command to the terminal, or shifts a row.
		{`{"text":"a\u001b[2Jb","grid":{"rows":["\u001b🐺"]}}`, Style{}, "@ @ \na\uFFFD[2Jb\n"},
	} {
		frame := new(gamev1.Frame)
		if err := protojson.Unmarshal([]byte(c.frame), frame); err != nil {
			t.Fatal(err)
		}
		var shown picture.Picture
		shown.Apply(frame)
		if got := drawFrame(&shown, c.style); got != c.want {
			t.Errorf("%s: got %q, want %q", c.frame, got, c.want)
		}
	}
}
