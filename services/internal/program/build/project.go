package build

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// revision is part of every key. Raise it with any change to how agents are built.
const revision = 2

// project is an order with the tools for it.
type project struct {
	Order
	cache *cache
	tools map[toolchain.Tool]toolchain.Runtime
}

func (w *Workshop) newProject(order Order) (*project, error) {
	p := &project{Order: order, cache: w.cache, tools: map[toolchain.Tool]toolchain.Runtime{}}
	for _, need := range order.Recipe.Needs {
		for _, tool := range need.Tools() {
			found, err := w.find[tool]()
			if err != nil {
				return nil, err
			}
			p.tools[tool] = found
		}
	}
	return p, nil
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s/%s %+v", revision, runtime.GOOS, runtime.GOARCH, parts))
	return hex.EncodeToString(sum[:])
}

// key names all that the outcome of the build depends on.
func (p *project) key() string {
	var room Room
	if p.Confinement != nil {
		room = p.Confinement.Build
	}
	return digest(p.Bundle.Sum(), p.Recipe, p.tools, p.Toolchains, room, p.BuildTime, adapterSum())
}

func (p *project) needsBuild() bool {
	compiled := slices.Contains([]recipe.Language{recipe.Go, recipe.Java, recipe.CPP}, p.Recipe.Language)
	return p.Recipe.Build != "" || p.Recipe.Run == "" && compiled
}

// files returns the agent's files as its tools should see them.
func (p *project) files() map[string][]byte {
	files := make(map[string][]byte, len(p.Recipe.Files))
	for _, name := range p.Recipe.Files {
		data, _ := p.Bundle.File(name)
		files[name] = tidy(name, data)
	}
	return files
}

func (p *project) unpack(folder string) error { return writeFiles(folder, p.files()) }

// build builds the agent in an empty folder.
func (p *project) build(ctx context.Context, folder string) error {
	if p.Building != nil {
		p.Building()
	}
	if p.Recipe.Protocol == recipe.Jugador {
		return p.buildJugador(ctx, folder)
	}
	if err := p.unpack(folder); err != nil {
		return err
	}
	job := p.job(folder)
	job.Build = true
	switch {
	case p.Recipe.Build != "":
		job.Line = p.Recipe.Build
	case p.Recipe.Language == recipe.Go:
		p.goBuild(&job)
	case p.Recipe.Language == recipe.Java:
		job.Args = p.javac()
	default:
		job.Args = p.cxx()
	}
	if _, usesGo := p.tools[toolchain.Go]; usesGo && p.Confinement != nil {
		return p.withGoCache(ctx, job)
	}
	return p.await(ctx, job, p.BuildTime)
}

// job returns what building and running have in common.
func (p *project) job(folder string) launch.Job {
	job := launch.Job{Dir: folder, Write: []string{folder}}
	var programs []string
	for _, toolchain := range p.Toolchains {
		job.Read = append(job.Read, toolchain.Folders()...)
		programs = append(programs, toolchain.Bin())
	}
	for _, tool := range toolchain.All() {
		if found, used := p.tools[tool]; used {
			job.Read = append(job.Read, found.Folders...)
			programs = append(programs, filepath.Dir(found.Path))
		}
	}
	switch {
	case p.Confinement != nil: // our own PATH may lead to shims that are out of its reach
		programs = append(programs, "/usr/local/bin", "/usr/bin", "/bin")
	case len(p.Toolchains) > 0:
		programs = append(programs[:len(p.Toolchains)], os.Getenv("PATH"))
	default:
		return job
	}
	job.Env = []string{"PATH=" + strings.Join(programs, string(os.PathListSeparator))}
	return job
}

// runJob returns how to start the agent that is set out in a folder.
func (p *project) runJob(folder string) launch.Job {
	job := p.job(folder)
	// Python is to behave as it would for a grader, whatever the user's own settings.
	job.Env = append(job.Env, "PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED=")
	main := filepath.Join(folder, p.Recipe.Main)
	if p.Recipe.Protocol == recipe.Controller {
		job.Dir = filepath.Join(folder, path.Dir(p.Recipe.Main))
	}
	switch {
	case p.Recipe.Run != "":
		job.Line = p.Recipe.Run
		if _, usesJava := p.tools[toolchain.Java]; usesJava && p.Confinement != nil {
			job.Env = append(job.Env, "JAVA_TOOL_OPTIONS="+strings.Join(javaRoom(p.Confinement.Run), " "))
		}
	case p.Recipe.Language == recipe.Python:
		job.Args = []string{p.tools[toolchain.Python].Path, main}
	case p.Recipe.Language == recipe.JavaScript:
		job.Args = []string{p.tools[toolchain.Node].Path, main}
	case p.Recipe.Language == recipe.Java:
		job.Args = p.java(folder)
	case p.Recipe.Language == "":
		job.Args = []string{main}
	default:
		job.Args = []string{filepath.Join(folder, built)}
	}
	return job
}
