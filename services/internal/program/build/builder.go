// Package build builds agents and caches the results. It gives each seat of a match a
// private copy of its agent's folder.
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

// Every folder in which an agent is built or run comes from package tempdir, and so has a
// name that begins with folderPrefix.
const (
	folderPurpose = "agent"
	folderPrefix  = "palestra-" + folderPurpose + "-"
)

// Builder builds agents. It is safe for several goroutines, and several processes may share
// its cache.
type Builder struct {
	cache *cache

	// found has a func() (toolchain.Installation, error) for each toolIn, which searches only once.
	found sync.Map

	trying sync.Mutex
	tried  map[string][]string // the Python packages of each environment that has passed Try
}

// toolIn is a tool as one environment has it.
type toolIn struct {
	tool toolchain.Tool
	dir  toolchain.Dir
}

// New returns a builder that keeps builds in a folder, which it makes when it first
// needs it. An empty name means the user's cache folder.
func New(folder string, now func() time.Time) *Builder {
	return &Builder{cache: newCache(folder, maxCacheBytes, now), tried: map[string][]string{}}
}

func (b *Builder) find(tool toolchain.Tool, dir toolchain.Dir) (toolchain.Installation, error) {
	search := sync.OnceValues(func() (toolchain.Installation, error) { return tool.FindIn(dir) })
	first, _ := b.found.LoadOrStore(toolIn{tool, dir}, search)
	return first.(func() (toolchain.Installation, error))()
}

// Request says which agent to prepare, and how.
type Request struct {
	Bundle *bundle.Bundle
	Recipe recipe.Recipe
	// Launcher starts its build, which may take BuildTime.
	Launcher  launch.Launcher
	BuildTime time.Duration
	// Confinement is set if the launcher confines what it starts.
	Confinement *Confinement
	// Toolchains may be read, and their programs come first on the PATH.
	Toolchains []toolchain.Dir
	// Environment comes before the toolchains.
	Environment Environment
	// Rules are the files of an open game's rules, which go beside the agent's main file.
	Rules map[string][]byte
	// Submitted is set if the agent's author cannot install anything on this machine.
	Submitted bool
	Debugging Debugging
	// Building, if set, is called when a build starts because the cache lacks the agent.
	Building func()
}

// Confinement holds a sandbox's limits. A runtime such as Java's must be told them in order
// to stay within them.
type Confinement struct{ Build, Run Resources }

// Resources are what a program may use.
type Resources struct {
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

// Workspace is a private copy of a built agent's folder.
type Workspace struct {
	// Job starts the agent.
	Job      launch.Job
	folder   *tempdir.Dir
	project  *project
	ownNames []string // the names at the top of the folder, before the agent ran
}

// Close removes the folder. Nothing may still be running in it.
func (w *Workspace) Close() { removeFolder(w.folder) }

// Prepare builds an agent, unless the cache has it, and returns a workspace for one seat.
// An error that is not a *Failure is an infrastructure error.
func (b *Builder) Prepare(ctx context.Context, request Request) (*Workspace, error) {
	p, err := b.newProject(ctx, request)
	if err != nil {
		return nil, err
	}
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	if p.needsBuild() {
		err = b.cache.fetch(ctx, p.key(), folder.Path, func(into string) error { return p.buildAndCheck(ctx, into) })
	} else {
		err = p.unpack(folder.Path)
	}
	if err != nil {
		removeFolder(folder)
		return nil, err
	}
	return &Workspace{Job: p.runJob(folder.Path), folder: folder, project: p, ownNames: namesIn(folder.Path)}, nil
}

// removeFolder ignores an error, because a later run removes the folders that are left.
func removeFolder(folder *tempdir.Dir) { _ = folder.Remove() }

func newFolder() (*tempdir.Dir, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent) // programs print the resolved path in their errors
	}
	if err != nil {
		return nil, fmt.Errorf("find the temporary folder: %w", err)
	}
	return tempdir.New(parent, folderPurpose)
}
