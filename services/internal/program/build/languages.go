package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// These are a build's outputs. A bundle has no hidden files, so their names cannot clash.
const (
	executableName = ".agent.exe"
	classesFolder  = ".classes"
)

// sharedBuildTime is the time limit for building what all agents share.
const sharedBuildTime = 10 * time.Minute

// operands keeps a file's name from being taken for an option, or a file of options.
func operands(names []string) []string {
	safe := slices.Clone(names)
	for i, name := range safe {
		if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
			safe[i] = "./" + name
		}
	}
	return safe
}

// cxx returns the command that compiles a C++ agent. Every folder called include is searched.
func (p *project) cxx() []string {
	args := []string{p.tools[toolchain.CXX].Path, "-std=c++17", "-O2", "-g1", "-pthread", "-o", executableName, "-I."}
	for _, name := range p.Recipe.Files {
		parent, _, found := strings.Cut("/"+name, "/include/")
		option := "-I." + parent + "/include"
		if found && !slices.Contains(args, option) {
			args = append(args, option)
		}
	}
	return slices.Concat(args, p.Debugging.cxxOptions(), []string{"-x", "c++"}, operands(p.Recipe.Sources))
}

// goBuild makes a job build the main file's package, or its files if they have no module.
func (p *project) goBuild(job *launch.Job) {
	output := filepath.Join(job.Dir, executableName)
	job.Args = []string{p.tools[toolchain.Go].Path, "build", "-buildvcs=false", "-o", output}
	if p.Debugging.Symbols {
		job.Args = append(job.Args, "-gcflags=all=-N -l")
	}
	job.Env = append(job.Env, "CGO_ENABLED=0", "GOWORK=off", "GOTOOLCHAIN=local")
	job.Dir = filepath.Join(job.Dir, path.Dir(p.Recipe.Main))
	if p.inGoModule(path.Dir(p.Recipe.Main)) {
		return
	}
	for _, name := range p.Recipe.Sources {
		job.Args = append(job.Args, "./"+path.Base(name))
	}
}

// inGoModule reports whether one of the agent's folders, or a folder above it, has a go.mod.
func (p *project) inGoModule(folder string) bool {
	module := path.Join(folder, "go.mod")
	if slices.Contains(p.Recipe.Files, module) || p.added[module] != nil {
		return true
	}
	return folder != "." && p.inGoModule(path.Dir(folder))
}

// withGoCache runs a confined build with a private copy of a cache in which the usual
// packages are already compiled. A shared cache would let one build poison another.
func (p *project) withGoCache(ctx context.Context, job launch.Job) error {
	settings := func(cache string) []string {
		return []string{"GOCACHE=" + cache, "CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off"}
	}
	tool := p.tools[toolchain.Go]
	goCache, err := p.copyShared(ctx, digest("go", tool), func(folder string) (launch.Job, error) {
		warm := p.job(folder)
		warm.Env = append(warm.Env, settings(folder)...)
		warm.Args = []string{
			tool.Path, "build", "bufio", "context", "encoding/json", "fmt", "log",
			"math/rand", "math/rand/v2", "os/exec", "os/signal", "runtime/debug",
		}
		return warm, nil
	})
	if err != nil {
		return err
	}
	defer removeFolder(goCache)
	job.Env = append(job.Env, settings(goCache.Path)...)
	job.Write = append(job.Write, goCache.Path)
	return p.runStep(ctx, job, p.BuildTime)
}

// copyShared returns a private copy of a folder that is built once for all agents. If the
// cache lacks it, plan gives the job that builds it. The caller must remove the copy.
func (p *project) copyShared(
	ctx context.Context, key string, plan func(folder string) (launch.Job, error),
) (*tempdir.Dir, error) {
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	err = p.cache.fetch(ctx, key, folder.Path, func(folder string) error {
		job, err := plan(folder)
		if err != nil {
			return err
		}
		job.Build = true
		err = p.runStep(ctx, job, sharedBuildTime)
		if failure, ok := errors.AsType[*Failure](err); ok {
			return fmt.Errorf("the compiler fails on code that is not the agent's: %s", failure.Cause)
		}
		return err
	})
	if err != nil {
		removeFolder(folder)
		return nil, err
	}
	return folder, nil
}

// javaLimits returns the options that keep Java within some resources. The heap gets three
// quarters of the memory.
func javaLimits(resources Resources) []string {
	return []string{
		fmt.Sprintf("-Xmx%dk", resources.Memory*3/4>>10),
		fmt.Sprint("-XX:ActiveProcessorCount=", resources.Cores),
		"-XX:+UseSerialGC",
		"-XX:-UsePerfData",
	}
}

func (p *project) classPath(folder string) string {
	entries := []string{filepath.Join(folder, classesFolder)}
	for _, name := range slices.Concat(p.Recipe.Jars(), p.addedFiles(".jar")) {
		entries = append(entries, filepath.Join(folder, name))
	}
	return strings.Join(entries, string(os.PathListSeparator))
}

func (p *project) javac() []string {
	args := []string{
		p.tools[toolchain.Javac].Path, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none",
		"-d", classesFolder, "-cp", p.classPath("."),
	}
	if p.Debugging.Symbols {
		args = append(args, "-g")
	}
	if p.Confinement != nil {
		for _, option := range javaLimits(p.Confinement.Build) {
			args = append(args, "-J"+option)
		}
	}
	return slices.Concat(args, operands(p.Recipe.Sources), operands(p.addedFiles(".java")))
}

// addedFiles returns the paths of the added files that have an extension, in order.
func (p *project) addedFiles(extension string) []string {
	names := slices.Sorted(maps.Keys(p.added))
	return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) != extension })
}

var javaPackage = regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_$.]+)\s*;`)

func (p *project) java(folder string) []string {
	// The SDK needs --add-opens to seed Math.random.
	args := []string{
		p.tools[toolchain.Java].Path, "--add-opens", "java.base/java.lang=ALL-UNNAMED",
		"-Dfile.encoding=UTF-8", "-cp", p.classPath(folder),
	}
	if p.Confinement != nil {
		args = append(args, javaLimits(p.Confinement.Run)...)
	}
	class := strings.TrimSuffix(path.Base(p.Recipe.Main), path.Ext(p.Recipe.Main))
	source, _ := p.Bundle.File(p.Recipe.Main)
	if match := javaPackage.FindSubmatch(normalize(p.Recipe.Main, source)); match != nil {
		class = string(match[1]) + "." + class
	}
	return append(args, class)
}
