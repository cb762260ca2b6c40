package agent_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/agent"
)

func TestSourceHasExactlyTheFilesThatAgentsAreBuiltFrom(t *testing.T) {
	const everyFile = "{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}"
	var want, got []string
	for file := range strings.FieldsSeq(dependencies(t, everyFile, "./services/agent")) {
		if _, name, ok := strings.Cut(file, "/services/agent/internal/"); ok {
			want = append(want, name)
		}
	}
	err := fs.WalkDir(agent.Source(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, name)
		}
		return err
	})
	if err != nil || len(want) == 0 {
		t.Fatalf("found %d files: %v", len(want), err)
	}
	slices.Sort(want)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("embedded:\n%v\nwant:\n%v", got, want)
	}
}
