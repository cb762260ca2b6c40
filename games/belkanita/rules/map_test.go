package rules_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

const smallMap = "2\n2\nCS\nHU\n01\n29\n"

func TestAMapReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{
		smallMap, "\ufeff" + smallMap, strings.ReplaceAll(smallMap, "\n", "\r\n"), "2 2 C S H U 0 1 2 9", smallMap + "\n\n77",
	} {
		if m, err := rules.ParseMap(text); err != nil || m.String() != smallMap {
			t.Errorf("%q gives %v, %v", text, m, err)
		}
	}
}

func TestOutsideTheMapIsAPrecipiceOfHeightZero(t *testing.T) {
	m, _ := rules.ParseMap(smallMap)
	for _, cell := range []rules.Cell{{Row: -1}, {Column: -1}, {Row: 2, Column: 1}, {Column: 2}} {
		if m.At(cell) != rules.Precipice || m.Height(cell) != 0 {
			t.Errorf("%v is %c at height %d", cell, m.At(cell), m.Height(cell))
		}
	}
}

func TestABadMapIsRefusedWithTheReason(t *testing.T) {
	for text, want := range map[string]string{
		"":                  "begins with its numbers",
		"CC CC":             "begins with its numbers",
		"2 3 CCCCCC 000000": "must be square",
		"0 0":               "from 1 to 200",
		"201 201":           "from 1 to 200",
		"2 2 CCCZ 0000":     "row 1, column 1 of the map is 'Z'",
		"2 2 CCC 0000":      "has 3 letters",
		"2 2 CCCCC 0000":    "has 5 letters",
		"2 2 CCCC 000":      "has 3 heights",
		"2 2 CCCC 00x0":     "height of row 1, column 0",
		"2 2 SSTB":          "Belkan 2023/24 or an earlier edition",
		"2 2 CSTB 0123":     "Belkan 2024/25",
	} {
		if _, err := rules.ParseMap(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add(smallMap)
	f.Add("2 2 CCñ 0000")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := rules.ParseMap(text)
		if err != nil {
			return
		}
		if again, err := rules.ParseMap(m.String()); err != nil || again.String() != m.String() {
			t.Errorf("the map does not survive being written: %v", err)
		}
	})
}
