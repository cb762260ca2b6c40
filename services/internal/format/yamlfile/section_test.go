package yamlfile_test

import (
	"slices"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
)

type sectionKeys struct {
	Rows  int   `yaml:"rows"`
	Sizes []int `yaml:"sizes"`
}

// gather returns a section of one file's "rows", and of another file's "settings".
func gather(t *testing.T, first, second string) *yamlfile.Section {
	t.Helper()
	var keys struct {
		Rows     yamlfile.Deferred `yaml:"rows"`
		Settings yamlfile.Deferred `yaml:"settings"`
	}
	one, err := yamlfile.Decode("one.yaml", []byte(first), &keys)
	if err != nil {
		t.Fatal(err)
	}
	two, err := yamlfile.Decode("two.yaml", []byte(second), &keys)
	if err != nil {
		t.Fatal(err)
	}
	section := two.Section("settings")
	section.Add(one, "rows")
	if err := section.AddAll(two, "settings"); err != nil {
		t.Fatal(err)
	}
	return section
}

func TestASectionGathersKeysAndTheLastWins(t *testing.T) {
	for second, want := range map[string]int{"settings: {sizes: [1, 2]}": 6, "settings: {sizes: [1, 2], rows: 8}": 8} {
		var got sectionKeys
		section := gather(t, "rows: 6", second)
		if err := section.Decode(&got); err != nil || got.Rows != want || !slices.Equal(got.Sizes, []int{1, 2}) {
			t.Errorf("%q gave %+v and %v", second, got, err)
		}
		if !section.Has("sizes[1]") || section.Has("sizes[2]") || section.Has("columns") {
			t.Errorf("%q: Has is wrong", second)
		}
	}
}

func TestASectionsErrorsNameWhereAKeyWasWritten(t *testing.T) {
	section := gather(t, "\nrows: six", "\n\nsettings:\n  sizes: [1, 2]")
	var flags yamlfile.Section
	flags.AddText("rows", "six")
	for want, err := range map[string]error{
		`one.yaml:2:1: rows: expected a whole number, and found "six"`: section.Decode(new(sectionKeys)),
		`rows: expected a whole number, and found "six"`:               flags.Decode(new(sectionKeys)),
		"two.yaml:4:14: too big":                                       section.Errorf("sizes[1]", "too big"),
		"two.yaml:3:1: say how many":                                   section.Errorf("columns", "say how many"),
		"too few":                                                      flags.Errorf("rows", "too few"),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
