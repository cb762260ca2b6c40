package build

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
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

// project is a request together with the tools that it needs.
type project struct {
	Request
	cache *cache
	tools map[toolchain.Tool]toolchain.Installation
	// added are the files that Palestra adds to the agent's own, by path.
	added map[string][]byte
	// packages are the Python packages that its environment offers.
	packages []string
}

func (b *Builder) newProject(ctx context.Context, request Request) (*project, error) {
	packages, err := b.Try(ctx, request)
	if err != nil {
		return nil, err
	}
	p, err := b.withTools(request)
	if err != nil {
		return nil, err
	}
	p.packages = packages
	p.addFiles()
	return p, nil
}

// withTools returns a project that has found its tools, and has no added files.
func (b *Builder) withTools(request Request) (*project, error) {
	p := &project{Request: request, cache: b.cache, tools: map[toolchain.Tool]toolchain.Installation{}}
	if dir := request.Environment.Dir; dir != "" {
		p.Toolchains = append([]toolchain.Dir{dir}, p.Toolchains...)
	}
	for _, need := range request.Recipe.Needs {
		for _, tool := range need.Tools() {
			found, err := b.find(tool, request.Environment.Dir)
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

// key returns the build's cache key, a hash of all that its outcome depends on.
func (p *project) key() string {
	var resources Resources
	if p.Confinement != nil {
		resources = p.Confinement.Build
	}
	added := fmt.Sprintf("%s", p.added)
	return digest(p.Bundle.Sum(), p.Recipe, p.tools, p.Toolchains, resources, p.BuildTime, added, p.Debugging)
}

func (p *project) needsBuild() bool {
	compiled := slices.Contains([]recipe.Language{recipe.Go, recipe.Java, recipe.CPP}, p.Recipe.Language)
	return p.Recipe.Build != "" || p.Recipe.Run == "" && compiled
}

// ownFiles returns the agent's files as its tools should see them.
func (p *project) ownFiles() map[string][]byte {
	files := make(map[string][]byte, len(p.Recipe.Files))
	for _, name := range p.Recipe.Files {
		data, _ := p.Bundle.File(name)
		files[name] = normalize(name, data)
	}
	return files
}

func (p *project) unpack(folder string) error {
	if p.Recipe.Adapter != nil {
		return p.unpackWithAdapter(folder)
	}
	files := p.ownFiles()
	maps.Copy(files, p.added)
	return writeFiles(folder, files)
}

// build builds the agent in an empty folder.
func (p *project) build(ctx context.Context, folder string) error {
	if p.Building != nil {
		p.Building()
	}
	if p.Recipe.Adapter != nil {
		return p.buildWithAdapter(ctx, folder)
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
	return p.runStep(ctx, job, p.BuildTime)
}

// job returns what building and running have in common.
func (p *project) job(folder string) launch.Job {
	job := launch.Job{Dir: folder, Write: []string{folder}}
	var searchPath []string
	for _, dir := range p.Toolchains {
		job.Read = append(job.Read, dir.Folders()...)
		searchPath = append(searchPath, dir.Bin())
	}
	for _, tool := range toolchain.All() {
		if found, used := p.tools[tool]; used {
			job.Read = append(job.Read, found.Folders...)
			searchPath = append(searchPath, filepath.Dir(found.Path))
		}
	}
	switch {
	case p.Confinement != nil: // this process's PATH may lead to shims that the sandbox cannot read
		searchPath = append(searchPath, "/usr/local/bin", "/usr/bin", "/bin")
	case len(p.Toolchains) > 0:
		searchPath = append(searchPath[:len(p.Toolchains)], os.Getenv("PATH"))
	default:
		return job
	}
	job.Env = []string{"PATH=" + strings.Join(searchPath, string(os.PathListSeparator))}
	return job
}

// runJob returns how to start the agent in a folder.
func (p *project) runJob(folder string) launch.Job {
	job := p.job(folder)
	// Python must behave as it does in grading, whatever the user's own settings are.
	job.Env = append(job.Env, "PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED=")
	job.Env = append(job.Env, p.Debugging.runVariables()...)
	if p.Confinement != nil { // numpy would start a thread for each of the machine's cores
		job.Env = append(job.Env, fmt.Sprint("OMP_NUM_THREADS=", p.Confinement.Run.Cores))
	}
	main := filepath.Join(folder, p.Recipe.Main)
	if p.Recipe.Adapter != nil {
		main = filepath.Join(folder, p.Recipe.Adapter.Main)
	}
	job.Dir = filepath.Join(folder, p.startFolder())
	if len(p.Environment.Files) > 0 {
		job.Env = append(job.Env, "PYTHONPATH="+job.Dir)
	}
	switch {
	case p.Recipe.Run != "":
		job.Line = p.Recipe.Run
		if _, usesJava := p.tools[toolchain.Java]; usesJava && p.Confinement != nil {
			job.Env = append(job.Env, "JAVA_TOOL_OPTIONS="+strings.Join(javaLimits(p.Confinement.Run), " "))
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
		job.Args = []string{filepath.Join(folder, executableName)}
	}
	return job
}
