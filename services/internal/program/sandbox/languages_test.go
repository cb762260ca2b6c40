//go:build linux

package sandbox_test

import (
	"cmp"
	_ "embed"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/need"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

//go:embed testdata/agent.cpp
var smallCPP string

// TestLanguages builds and plays every starter, and then, if it is run by root, has the
// tests that depend on the user run again by others.
func TestLanguages(t *testing.T) {
	need.Long(t)
	for _, program := range []string{"node", "go", "javac", "g++"} {
		need.Program(t, program)
	}
	// One cache spares each level and user from warming Go's. A note in each
	// submission still makes it a new build.
	cache := cmp.Or(os.Getenv(sharedCache), t.TempDir())
	eachLevel(t, func(t *testing.T, box *sandbox.Sandbox) {
		a := newArena(t, box, cache)
		for _, language := range starter.Languages() {
			t.Run(language, func(t *testing.T) {
				t.Parallel()
				submitted := starterFiles(t, language)
				if language == "cpp" && os.Getenv(sharedCache) != "" {
					submitted = files{"agent.cpp": smallCPP}
				}
				submitted["note.txt"] = t.TempDir()
				result := a.play(t, a.submit(t, submitted, nil), builtIn("random"))
				if result.GetStatus() != "ok" || result.GetRejections() > 0 || result.GetLog() != "" ||
					result.GetCpuSeconds() == 0 {
					t.Error(result)
				}
			})
		}
	})
	if os.Geteuid() != 0 || os.Getenv(sharedCache) != "" {
		return
	}
	t.Run("as an ordinary user", func(t *testing.T) {
		t.Parallel()
		again(
			t,
			0x7200_0000+os.Getpid(),
			cache,
			nil,
			"-test.run=Languages|ThingsFail|AreConfined|TestLimits|Removed|Outlives|MayDo|Hidden|Killed",
		)
	})
	t.Run("as root in a container", func(t *testing.T) {
		t.Parallel()
		const docker = "-all,+chown,+dac_override,+fowner,+fsetid,+kill,+setgid,+setuid,+setpcap,+net_bind_service,+sys_chroot"
		wrapper := []string{"env", onlyLevel + "=landlock", need.Program(t, "setpriv"), "--bounding-set", docker}
		again(t, 0, cache, wrapper, "-test.run=Languages/landlock/^(python|cpp)$|ThingsFail|TestLimits|MayDo")
	})
}

func starterFiles(t *testing.T, language string) files {
	folder, submitted := t.TempDir(), files{}
	s, err := starter.New(builtin.Catalog(), language, "knights")
	if err == nil {
		err = s.Write(folder)
	}
	if err == nil {
		err = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
			if text, err := os.ReadFile(filepath.Join(folder, name)); err == nil {
				submitted[name] = string(text)
			}
			return err
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return submitted
}

// again runs a copy of these tests as a user, with a copy of the cache.
func again(t *testing.T, user int, cache string, wrapper []string, choice string) {
	self, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		t.Fatal(err)
	}
	home := filepath.Dir(plant(t, "home", ""))
	tests := filepath.Join(home, "tests")
	syscall.ForkLock.RLock() // or another test's fork would keep it busy
	err = os.WriteFile(tests, self, 0o755)
	syscall.ForkLock.RUnlock()
	err = cmp.Or(
		err,
		os.CopyFS(filepath.Join(home, "cache"), os.DirFS(cache)),
		os.Chown(filepath.Join(home, "cache"), user, user),
	)
	if err != nil {
		t.Fatal(err)
	}

	args := append(slices.Clone(wrapper), tests, choice)
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = home, append(os.Environ(), sharedCache+"="+filepath.Join(home, "cache"))
	if user != 0 {
		cmd.Env = append(cmd.Env, "HOME="+home, "TMPDIR=/tmp")
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(user), Gid: uint32(user)}}
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
