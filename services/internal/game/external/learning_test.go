package external

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
)

// readKeys reads a game whose game.yaml has a name and some more keys.
func readKeys(keys string) (*Kind, error) {
	return ReadFS(fstest.MapFS{
		FileName:  {Data: []byte("name: maze\n" + keys + "\n")},
		"game.py": {Data: []byte("print()\n")},
	}, "maze")
}

func TestSpacesGetTheirDefaults(t *testing.T) {
	kind, err := readKeys(
		"main: game.py\nseats: 2\nspaces: {actions: 3, observation: [{key: a}, {size: 9, letters: xo}]}",
	)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"actions":[0,1,2],"observation":[{"key":"a","size":1,"letters":"","low":0,"high":1},` +
		`{"key":"","size":9,"letters":"xo","low":0,"high":1}]}`
	if got, _ := json.Marshal(kind.Spaces()); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnEnvironmentsFilesReadBackAsTheSameGame(t *testing.T) {
	for keys, seats := range map[string]int{"gymnasium: maze:Maze-v0": 1, "pettingzoo: zoo.maze_v0": 2} {
		kind, err := readKeys(keys)
		if err != nil {
			t.Fatal(err)
		}
		if info := kind.Info(); info.Seats != seats || info.Metrics[0].Name != "reward" {
			t.Errorf("%s: got %+v", keys, info)
		}
		again, err := ReadBundle(kind.Files)
		if err != nil || again.Files.Sum() != kind.Files.Sum() {
			t.Errorf("%s: its bundle reads as another game: %v", keys, err)
		}
	}
}

func TestMistakesInSpacesAndEnvironmentsAreNamed(t *testing.T) {
	const spaces = "main: game.py\nseats: 2\nspaces: "
	for _, c := range []struct{ keys, want string }{
		{spaces + "{observation: [{}]}", "list every move"},
		{spaces + "{actions: 2.5, observation: [{}]}", "list every move"},
		{spaces + "{actions: 1e12, observation: [{}]}", "up to 100000"},
		{spaces + "{actions: 2}", "list the parts of the view"},
		{spaces + "{actions: 2, observation: [{size: 0}]}", "the size must be from 1"},
		{spaces + "{actions: 2, observation: [{size: 600000, letters: xo}]}", "up to 1000000 numbers"},
		{spaces + "{actions: 2, observation: [{low: 5}]}", "high must be above low"},
		{`gymnasium: 'Maze"); print("'`, "names no environment"},
		{"gymnasium: Maze-v0\npettingzoo: maze", "not both"},
		{"gymnasium: Maze-v0\nmain: game.py", "remove main"},
		{"gymnasium: Maze-v0\nopen: true", "cannot be open"},
		{"gymnasium: Maze-v0\nseats: 2", "one seat"},
		{"gymnasium: Maze-v0\nmetrics: [steps]", "which is reward"},
	} {
		_, err := readKeys(c.keys)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "game.yaml:") {
			t.Errorf("%q: got %v, want a place and %q", c.keys, err, c.want)
		}
	}
}
