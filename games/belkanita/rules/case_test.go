package rules_test

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

func TestTheCommandLineIsReadAsTheCoursesEngineReadsIt(t *testing.T) {
	c := rules.DefaultCase()
	err := c.Parse("./practica2SG -n 1 -mapa a.map junk -nivel 5 -O 3 4 5 6 -i 7 8 2 -O 9 1 -Energia 20")
	const want = "-m a.map -n 5 -i 7 8 2 -t -1 -1 0 -seed 0 -Tiempo 3000 -Ambiental 1000 -Energia 20 -O 3 4 -O 5 6 -O 9 1"
	if err != nil || c.String() != want {
		t.Errorf("got %s, %v", c, err)
	}
}

func TestABadCommandLineIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"-Tiempo 0":        "(-Tiempo) is 0",
		"-Tiempo 30001":    "from 1 to 30000",
		"-Energia 0":       "(-Energia) is 0",
		"-Ambiental -5":    "(-Ambiental) is -5",
		"-seed -1":         "(-seed) is -1",
		"-seed 2147483648": "below 2^31",
		"-i 3 3 8":         "engineer's heading",
		"-t 3 3 -1":        "technician's heading",
		"-n 7":             "(-n) is 7, and must be from 0 to 6",
		"-n -1":            "(-n) is -1",
		"-i 3 3":           "-i lacks a number",
		"-O 3":             "-O lacks a number",
		"-n two":           `"two"`,
		"-m":               "followed by a map",
	} {
		c := rules.DefaultCase()
		if err := cmp.Or(c.Parse(line), c.Validate()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", line, err, want)
		}
	}
}

func FuzzParseCase(f *testing.F) {
	f.Add("-m a.map -n 2 -i 17 5 0 -O 3 4 5 6 -seed 9")
	f.Fuzz(func(t *testing.T, line string) {
		c := rules.DefaultCase()
		if c.Parse(line) != nil || strings.Contains(c.String(), "-O -") {
			return
		}
		again := rules.DefaultCase()
		if err := again.Parse(c.String()); err != nil || !reflect.DeepEqual(again, c) {
			t.Errorf("%s is read back as %s, %v", c, again, err)
		}
	})
}

func TestAMoveHasAShortFormAndALongOne(t *testing.T) {
	for _, text := range []string{
		`"WALK TURN_SL"`,
		`{"engineer":{"action":"DIG","plan":[]},"technician":{"action":"IDLE"}}`,
		`{"engineer":{"action":"IDLE"},"technician":{"action":"WALK","draw":[{"row":1,"column":2,"letters":"CS"}]}}`,
	} {
		var move rules.Move
		err := json.Unmarshal([]byte(text), &move)
		if again, _ := json.Marshal(move); err != nil || string(again) != text {
			t.Errorf("%s comes back as %s, %v", text, again, err)
		}
	}
	for text, want := range map[string]string{
		`"WALK"`:                      "two actions",
		`7`:                           "two actions",
		`"WALK RUN"`:                  `no action "RUN"`,
		`{"engineer":{"act":"WALK"}}`: `"act"`,
	} {
		if err := json.Unmarshal([]byte(text), new(rules.Move)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
