//go:build unix

package toolchain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

func onlyOnPath(t *testing.T, name, script string) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
}

func TestAShimIsSeenThrough(t *testing.T) {
	// A virtual environment made in the course's own folder must not open that folder.
	course := t.TempDir()
	if output, err := exec.Command(need.Program(t, "python3"), "-m", "venv", "--without-pip", course).
		CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if err := os.Mkdir(filepath.Join(course, "maps"), 0o755); err != nil {
		t.Fatal(err)
	}
	python := filepath.Join(course, "bin", "python3")
	onlyOnPath(t, "python3", "exec "+python+` "$@"`)

	found, err := toolchain.Python.Find()
	if err != nil || found.Path != python || !strings.HasPrefix(found.Version, "3.") ||
		!slices.Contains(found.Folders, filepath.Join(course, "lib")) {
		t.Errorf("found %+v (%v)", found, err)
	}
	for _, folder := range found.Folders {
		if strings.HasPrefix(filepath.Join(course, "maps"), folder) {
			t.Errorf("%s holds the maps", folder)
		}
	}
}

func TestWhatIsMissingOrBrokenSaysSo(t *testing.T) {
	onlyOnPath(t, "node", "echo 'nvm: no version is set' >&2; exit 1")
	for tool, want := range map[toolchain.Tool]string{toolchain.Node: "no version is set", toolchain.CXX: "not on the PATH"} {
		if _, err := tool.Find(); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), "apt install") {
			t.Errorf("%s gave %v", tool, err)
		}
	}
}
