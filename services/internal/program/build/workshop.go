// Package build builds agents, keeps what it has built, and sets each match's agent
// out in a folder of its own.
package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// folderPrefix is how package tempdir begins the name of every folder in which an agent is built or run.
const (
	folderPurpose = "agent"
	folderPrefix  = "palestra-" + folderPurpose + "-"
)

// Workshop is safe for several goroutines, and its cache for several processes.
type Workshop struct {
	cache *cache
	find  map[toolchain.Tool]func() (toolchain.Runtime, error)
}

// New returns a workshop that keeps builds in a folder, which it makes when it first
// needs it. An empty name means the user's cache folder.
func New(folder string, now func() time.Time) *Workshop {
	w := &Workshop{cache: newCache(folder, maxCacheBytes, now), find: map[toolchain.Tool]func() (toolchain.Runtime, error){}}
	for _, tool := range toolchain.All() {
		w.find[tool] = sync.OnceValues(tool.Find)
	}
	return w
}

// Order is an agent to be set out.
type Order struct {
	Bundle *bundle.Bundle
	Recipe recipe.Recipe
	// Launcher starts its build, which may take BuildTime.
	Launcher  launch.Launcher
	BuildTime time.Duration
	// Confinement is set if the launcher confines what it starts.
	Confinement *Confinement
	// Toolchains may be read, and their programs come first on the PATH.
	Toolchains []toolchain.Toolchain
	// Building, if set, is called when the cache has no answer.
	Building func()
}

// Confinement is what a runtime must be told of its sandbox, to stay within it.
type Confinement struct{ Build, Run Room }

// Room is what a program may use.
type Room struct {
	Memory int64 // in bytes
	Cores  int
}

// Failure is a build that failed through the fault of the agent's files.
type Failure struct {
	Cause string `json:"cause"`
	Log   string `json:"log"`

	exit string // how the build's command ended
}

func (f *Failure) Error() string { return f.Cause }

// Bench is an agent that is ready to start, in a private copy of its folder.
type Bench struct {
	Job      launch.Job
	folder   *tempdir.Dir
	project  *project
	ownNames []string // those at the top of the folder, before the agent ran
}

// Close removes the folder. Nothing may still be running in it.
func (b *Bench) Close() { _ = b.folder.Remove() } // or else a later run does

// Prepare builds an agent if that has not been done, and sets it out for one match. An
// error is a *Failure, or else ours.
func (w *Workshop) Prepare(ctx context.Context, order Order) (*Bench, error) {
	p, err := w.newProject(order)
	if err != nil {
		return nil, err
	}
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	if p.needsBuild() {
		err = w.cache.fetch(ctx, p.key(), folder.Path, func(into string) error { return p.buildAndCheck(ctx, into) })
	} else {
		err = p.unpack(folder.Path)
	}
	if err != nil {
		_ = folder.Remove()
		return nil, err
	}
	return &Bench{Job: p.runJob(folder.Path), folder: folder, project: p, ownNames: namesIn(folder.Path)}, nil
}

func newFolder() (*tempdir.Dir, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent) // as programs will name it
	}
	if err != nil {
		return nil, fmt.Errorf("find the temporary folder: %w", err)
	}
	return tempdir.New(parent, folderPurpose)
}
