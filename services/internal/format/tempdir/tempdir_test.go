package tempdir_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
)

func names(t *testing.T, folder string) []string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func TestSweepRemovesOnlyAbandonedFolders(t *testing.T) {
	parent := t.TempDir()
	inUse, err := tempdir.New(parent, "agent")
	if err != nil {
		t.Fatal(err)
	}
	// The second is a folder of the first release, which may be running beside us.
	for _, folder := range []string{"palestra-agent-1/closed", "palestra-agent-2", "notes"} {
		if err := os.MkdirAll(filepath.Join(parent, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range []string{"palestra-agent-1.lock", "palestra-agent-1/closed/file", "notes.lock"} {
		if err := os.WriteFile(filepath.Join(parent, file), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Chmod(filepath.Join(parent, "palestra-agent-1/closed"), 0o500); err != nil {
		t.Fatal(err)
	}

	tempdir.Sweep(parent)
	if _, err := os.Stat(inUse.Path); err != nil {
		t.Errorf("a folder in use was swept: %v", err)
	}
	if err := inUse.Remove(); err != nil {
		t.Error(err)
	}
	if left := names(t, parent); !slices.Equal(left, []string{"notes", "notes.lock", "palestra-agent-2"}) {
		t.Errorf("what is left is %v", left)
	}
}

func TestASweepDoesNotTakeAFolderThatIsBeingMade(t *testing.T) {
	parent := t.TempDir()
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 100 {
				dir, err := tempdir.New(parent, "agent")
				if err != nil {
					t.Error(err)
					return
				}
				tempdir.Sweep(parent)
				if _, err := os.Stat(dir.Path); err != nil {
					t.Error(err)
				}
				if err := dir.Remove(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	if left := names(t, parent); len(left) > 0 {
		t.Errorf("what is left is %v", left)
	}
}
