package agent_test

import (
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/palestra-arena/palestra/services/agent"
)

func TestSourceHasEveryGoFileAtAnyDepth(t *testing.T) {
	files := 0
	err := fs.WalkDir(os.DirFS("internal"), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".go" {
			files++
			if _, err := fs.Stat(agent.Source(), name); err != nil {
				t.Error(err)
			}
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("found %d files: %v", files, err)
	}
}
