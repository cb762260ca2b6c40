package yamlfile_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
)

type player struct {
	Name  string `yaml:"name"`
	Seats uint8  `yaml:"seats"`
}

func (p *player) UnmarshalText(text []byte) error {
	p.Name = string(text)
	return nil
}

type limits struct {
	Move *span.Span `yaml:"move"`
}

type settings struct {
	Title   string              `yaml:"title"`
	Games   int                 `yaml:"games"`
	Weight  float64             `yaml:"weight"`
	Hidden  bool                `yaml:"hidden"`
	Limits  limits              `yaml:",inline"`
	Players []player            `yaml:"players"`
	Env     map[string]string   `yaml:"env"`
	Scale   map[float64]float64 `yaml:"scale"`
}

func TestValuesAreReadAsTyped(t *testing.T) {
	duration := func(d time.Duration) limits { return limits{new(span.Span(d))} }
	for text, want := range map[string]settings{
		"":                                     {},
		"# nothing\n":                          {},
		"\uFEFF---\r\ngames: 010\r\n...\r\n":   {Games: 10},
		"title: 007\nhidden: Yes":              {Title: "007", Hidden: true},
		"title: 1.10\nweight: 1.10\ngames:":    {Title: "1.10", Weight: 1.1},
		"title: |\n  a\n  b\n":                 {Title: "a\nb\n"},
		`{"title": "a\tb", "env": {"A": 1.0}}`: {Title: "a\tb", Env: map[string]string{"A": "1.0"}},
		"title:\u00a0a\u00a0b":                 {Title: "a b"},
		"move: 100ms":                          {Limits: duration(100 * time.Millisecond)},
		"move: 1.5":                            {Limits: duration(1500 * time.Millisecond)},
		"move: 1d":                             {Limits: duration(24 * time.Hour)},
		"move: 5 s":                            {Limits: duration(5 * time.Second)},
		"players: ana":                         {Players: []player{{Name: "ana"}}},
		"players:\n- a\n- &b {name: b, seats: 2}\n- {<<: *b, name: c}\n- *b": {Players: []player{{"a", 0}, {"b", 2}, {"c", 2}, {"b", 2}}},
	} {
		var got settings
		if _, err := yamlfile.Decode("f.yaml", []byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func laughs() string {
	var text strings.Builder
	text.WriteString("a0: &a0 [x, x]\n")
	for i := range 60 {
		fmt.Fprintf(&text, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	return text.String()
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"title: a\ngame: 1", `f.yaml:2:1: unknown key "game": use one of env, games, hidden, move,`},
		{"players:\n  - nam: a", `f.yaml:2:5: unknown key "nam": use one of name, seats`},
		{"games: 2.5", `f.yaml:1:1: games: expected a whole number, and found "2.5"`},
		{"weight: 2,5", `weight: expected a number such as 2.5`},
		{"weight: NaN", "out of range"},
		{"players: [{seats: 256}]", "f.yaml:1:12: seats: 256 is out of range"},
		{"hidden: maybe", "expected true or false"},
		{"move: -1s", "move: expected a time"},
		{"move: 1e99", "move: expected a time"},
		{"title: [a]", "title: expected a single value"},
		{"games:3", "with a space after the colon"},
		{"players:\n- a\n-\n- b", "item of the list is empty"},
		{"games: 1\ngames: 2", "f.yaml:2:1: "},
		{"games: 1\n---\ngames: 2", "f.yaml:3:1: a second document"},
		{"title: \"a", "not valid YAML"},
		{"players: &a [*a]", "no anchor"},
		{"scale: {6: 7,5, 17: 10}", `f.yaml:1:14: the key "5" has no value: a comma begins a new key`},
		{"scale: {6,5: 7}", `the key "6" has no value: a comma`},
		{"scale: {6: 7,5, 17: 9,5}", `the key "5" is given twice: a comma`},
		{"scale:\n  6:\n  17: 10", `f.yaml:2:3: the key "6" has no value`},
		{"scale: {6: 7, 6.0: 8}", `the key "6.0" is given twice`},
		{"{move: 1,5s}", `unknown key "5s": a comma`},
		{"g\x00a\x00", "UTF-16 with no byte order mark"},
		{"title: &a " + strings.Repeat("x", 200_000) + "\nplayers: [*a, *a, *a, *a, *a, *a]", "more than 1 MiB of text"},
		{"env:\n\tA: b", "f.yaml:2:1: this is not valid YAML: indent with spaces"},
		{laughs(), "aliases expand to more than"},
		{strings.Repeat("[", 10_000), "nested more than 32 deep"},
		{strings.Repeat("- ", 10_000), "nested more than 32 deep"},
		{strings.Repeat("- a\n", 10_001), "more than 20000 keys, values and marks"},
		{"{" + strings.Repeat("k", 129) + " # note\n: [a]}", "a key may have at most 128 bytes"},
		{"? title\n: a", "with no ? before it"},
		{strings.Repeat("#", yamlfile.MaxBytes+1), "too big"},
	} {
		_, err := yamlfile.Decode("f.yaml", []byte(c.text), new(settings))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v; want %q", c.text, err, c.want)
		}
	}
}

func TestLaterChecksFindTheLine(t *testing.T) {
	file, err := yamlfile.Decode(
		"f.yaml",
		[]byte("games: 1\nplayers:\n  - a\n  - name: b\n    seats: 3\n"),
		new(settings),
	)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"games":            "f.yaml:1:1: bad",
		"players[1].seats": "f.yaml:5:5: bad",
		"players[0].seats": "f.yaml:3:5: bad",
		"players[9]":       "f.yaml:2:1: bad",
		"title":            "f.yaml: bad",
	} {
		if got := file.Errorf(key, "bad").Error(); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	if !file.Has("players[1].seats") || file.Has("players[0].seats") {
		t.Error("Has is wrong about which player has seats")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("title: !!str a\nplayers:\n- &b {name: b}\n- <<: *b\nenv: {a: >\n b}")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := yamlfile.Decode("f.yaml", []byte(text), new(settings))
		if err != nil && !strings.HasPrefix(err.Error(), "f.yaml") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
