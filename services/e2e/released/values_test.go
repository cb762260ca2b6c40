package released_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// values is a document's content by path, such as "/0/standings/2/points". The value of a
// list is its length, and that of an object is an empty struct.
type values map[string]any

type length int

// parse reads a CSV file with a header, or else a series of JSON documents.
func parse(name, text string) (values, error) {
	var documents []any
	if path.Ext(name) == ".csv" {
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil {
			return nil, err
		}
		for i := 1; i < len(rows); i++ {
			row := map[string]any{}
			for column, header := range rows[0] {
				row[header] = rows[i][column]
			}
			documents = append(documents, row)
		}
	} else {
		for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
			var document any
			if err := decoder.Decode(&document); err != nil {
				return nil, err
			}
			documents = append(documents, document)
		}
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("there is nothing to compare for %s", name)
	}
	v := values{}
	v.add("", documents)
	return v, nil
}

func (v values) add(at string, value any) {
	switch value := value.(type) {
	case map[string]any:
		v[at] = struct{}{}
		for key, field := range value {
			v.add(at+"/"+key, field)
		}
	case []any:
		v[at] = length(len(value))
		for i, item := range value {
			v.add(fmt.Sprint(at, "/", i), item)
		}
	default:
		v[at] = value
	}
}

// mayVary matches the paths whose values depend on the moment, or are sentences for people.
var mayVary = regexp.MustCompile(`/(sent_today|idle|note|cause|late_policy)$`)

// changedValues lists what is missing from got, or has another value. New fields are allowed.
func changedValues(want, got values) []string {
	var changes []string
	for _, at := range slices.Sorted(maps.Keys(want)) {
		value, found := got[at]
		switch {
		case !found:
			changes = append(changes, at+" is missing")
		case value != want[at] && !mayVary.MatchString(at):
			changes = append(changes, fmt.Sprintf("%s is %v, and was %v", at, value, want[at]))
		}
	}
	return changes
}

var listIndex = regexp.MustCompile(`/\d+`)

// fields returns the path of each plain value once, with its type and without the places in lists.
func (v values) fields() []string {
	fields := map[string]bool{}
	for at, value := range v {
		switch value.(type) {
		case length, struct{}: // their contents have paths of their own
		default:
			fields[fmt.Sprintf("%s %T", listIndex.ReplaceAllString(at, "/*"), value)] = true
		}
	}
	return slices.Sorted(maps.Keys(fields))
}

func TestComparisonsAllowOnlyAdditions(t *testing.T) {
	want, err := parse("want.json", `{"rows": [{"score": 7, "note": "Late"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	for text, allowed := range map[string]struct{ bySame, byFields bool }{
		`{"rows": [{"score": 7, "note": "It is late", "new": 1}]}`: {true, true},
		`{"rows": [{"score": 8, "note": "Late"}]}`:                 {false, true},
		`{"rows": [{"score": 7, "note": "Late"}, {}]}`:             {false, true},
		`{"rows": [{"score": "7", "note": "Late"}]}`:               {false, false},
		`{"rows": [{"mark": 7, "note": "Late"}]}`:                  {false, false},
		`{"rows": [{"score": 7}]}`:                                 {false, false},
	} {
		got, err := parse("got.json", text)
		if err != nil {
			t.Fatal(err)
		}
		changed := changedValues(want, got)
		missing := slices.DeleteFunc(
			want.fields(),
			func(field string) bool { return slices.Contains(got.fields(), field) },
		)
		if (len(changed) == 0) != allowed.bySame || (len(missing) == 0) != allowed.byFields {
			t.Errorf("%s: changed %q, missing %q", text, changed, missing)
		}
	}
}
