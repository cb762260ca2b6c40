package platforms_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// TestAStudentsPathOnWindows runs the scripts of testdata/windows. In them, `palestra` is the
// Windows build, and the only Python that it finds is a Windows one.
func TestAStudentsPathOnWindows(t *testing.T) {
	skipUnlessAsked(t)
	wine := need.Program(t, "wine")
	python := filepath.Join(built.Root(), ".tools", "windows-python")
	if _, err := os.Stat(filepath.Join(python, "python.exe")); err != nil {
		need.Skip(t, "run .ci/install to get a Python for Windows")
	}
	program := crossBuild(t, []string{"GOOS=windows", "GOARCH=amd64"}, "palestra.exe")
	path := []string{windowsPath(filepath.Dir(program)), windowsPath(python), windowsPath(python, "Library", "bin")}
	env := append(newWinePrefix(t), "WINEPATH="+strings.Join(path, ";"))

	bin := t.TempDir()
	wrapper := fmt.Sprintf("#!/bin/sh\nexec '%s' '%s' \"$@\"\n", wine, program)
	if err := os.WriteFile(filepath.Join(bin, "palestra"), []byte(wrapper), 0o755); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "windows"),
		Setup: func(script *testscript.Env) error {
			script.Vars = append(script.Vars, env...)
			script.Setenv("PATH", bin+string(os.PathListSeparator)+script.Getenv("PATH"))
			return os.CopyFS(filepath.Join(script.WorkDir, "connect-four"),
				os.DirFS(filepath.Join(built.Root(), "games", "connect-four")))
		},
	})
}

// newWinePrefix sets up an empty Windows, and returns the environment that selects it.
func newWinePrefix(t *testing.T) (env []string) {
	compiler := need.Program(t, "x86_64-w64-mingw32-gcc")
	server := need.Program(t, "wineserver")
	prefix := t.TempDir()
	// Debian's Wine looks for its server in TMPDIR, so every command needs the same one.
	env = []string{
		"WINEPREFIX=" + prefix,
		"TMPDIR=" + t.TempDir(),
		"WINEDEBUG=-all",
		"WINEDLLOVERRIDES=mscoree,mshtml=",
	}

	// Wine's own services outlive the command that starts them. They get no pipes here, since
	// a test that waits for the end of a command's output would wait for them too.
	start := func(program string, arguments ...string) {
		command := exec.Command(program, arguments...)
		command.Env = append(os.Environ(), env...)
		if err := command.Run(); err != nil {
			t.Errorf("%s %q: %v", program, arguments, err)
		}
	}
	start(server, "--persistent=120") // seconds, so that it also ends if the test is killed
	t.Cleanup(func() {
		start(server, "--kill")
		start(server, "--wait")
	})
	start("wine", "wineboot", "--init")

	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	source := filepath.Join("services", "e2e", "platforms", "testdata", "bcryptprimitives.c")
	run(t, nil, compiler, "-shared", "-o", library, source, "-ladvapi32")
	return env
}

// windowsPath returns the path that Wine gives to one of this machine's folders.
func windowsPath(parts ...string) string {
	return "Z:" + strings.ReplaceAll(filepath.Join(parts...), "/", `\`)
}
