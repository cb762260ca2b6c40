package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// What a build leaves. No bundle has hidden names, so these cannot clash with its own.
const (
	built   = ".agent.exe"
	classes = ".classes"
)

// kitTime bounds a build of our own code.
const kitTime = 10 * time.Minute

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

func (p *project) cxx() []string {
	args := []string{p.tools[toolchain.CXX].Path, "-std=c++17", "-O2", "-g1", "-pthread", "-o", built, "-I."}
	for _, name := range p.Recipe.Files {
		if before, _, ok := strings.Cut("/"+name, "/include/"); ok && !slices.Contains(args, "-I."+before+"/include") {
			args = append(args, "-I."+before+"/include")
		}
	}
	return slices.Concat(args, []string{"-x", "c++"}, operands(p.Recipe.Sources))
}

// goBuild builds the main file's package, or its files if they have no module.
func (p *project) goBuild(job *launch.Job) {
	job.Args = []string{p.tools[toolchain.Go].Path, "build", "-buildvcs=false", "-o", filepath.Join(job.Dir, built)}
	job.Env = append(job.Env, "CGO_ENABLED=0", "GOWORK=off", "GOTOOLCHAIN=local")
	job.Dir = filepath.Join(job.Dir, path.Dir(p.Recipe.Main))
	for folder := path.Dir(p.Recipe.Main); ; folder = path.Dir(folder) {
		if slices.Contains(p.Recipe.Files, path.Join(folder, "go.mod")) {
			return
		}
		if folder == "." {
			break
		}
	}
	for _, name := range p.Recipe.Sources {
		job.Args = append(job.Args, "./"+path.Base(name))
	}
}

// withGoCache runs a confined build with a private copy of a cache in which the usual
// packages are already compiled. A shared cache would let one build poison another.
func (p *project) withGoCache(ctx context.Context, job launch.Job) error {
	settings := func(cache string) []string {
		return []string{"GOCACHE=" + cache, "CGO_ENABLED=0", "GOTOOLCHAIN=local", "GOPROXY=off"}
	}
	tool := p.tools[toolchain.Go]
	return p.withKit(ctx, digest("go", tool), func(folder string) (launch.Job, error) {
		warm := p.job(folder)
		warm.Env = append(warm.Env, settings(folder)...)
		warm.Args = []string{tool.Path, "build", "bufio", "context", "encoding/json", "fmt", "log", "math/rand", "math/rand/v2", "os/exec", "os/signal", "runtime/debug"}
		return warm, nil
	}, func(cache string) error {
		job.Env, job.Write = append(job.Env, settings(cache)...), append(job.Write, cache)
		return p.await(ctx, job, p.BuildTime)
	})
}

// withKit calls use with a private copy of something of ours that all builds share.
func (p *project) withKit(ctx context.Context, key string, plan func(folder string) (launch.Job, error), use func(folder string) error) error {
	folder, err := newFolder()
	if err != nil {
		return err
	}
	defer folder.Remove() //nolint:errcheck // or else a later run does
	err = p.cache.fetch(ctx, key, folder.Path, func(folder string) error {
		job, err := plan(folder)
		if job.Build = true; err == nil {
			err = p.await(ctx, job, kitTime)
		}
		if failure, ok := errors.AsType[*Failure](err); ok {
			return fmt.Errorf("the compiler fails on Palestra's own code: %s", failure.Cause)
		}
		return err
	})
	if err != nil {
		return err
	}
	return use(folder.Path)
}

func javaRoom(room Room) []string {
	return []string{fmt.Sprintf("-Xmx%dk", room.Memory*3/4>>10), fmt.Sprint("-XX:ActiveProcessorCount=", room.Cores), "-XX:+UseSerialGC", "-XX:-UsePerfData"}
}

func (p *project) classPath(folder string) string {
	entries := []string{filepath.Join(folder, classes)}
	for _, name := range p.Recipe.Jars() {
		entries = append(entries, filepath.Join(folder, name))
	}
	return strings.Join(entries, string(os.PathListSeparator))
}

func (p *project) javac() []string {
	args := []string{p.tools[toolchain.Javac].Path, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-d", classes, "-cp", p.classPath(".")}
	if p.Confinement != nil {
		for _, option := range javaRoom(p.Confinement.Build) {
			args = append(args, "-J"+option)
		}
	}
	return append(args, operands(p.Recipe.Sources)...)
}

var javaPackage = regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_$.]+)\s*;`)

func (p *project) java(folder string) []string {
	// The SDK needs the opening to seed Math.random.
	args := []string{p.tools[toolchain.Java].Path, "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Dfile.encoding=UTF-8", "-cp", p.classPath(folder)}
	if p.Confinement != nil {
		args = append(args, javaRoom(p.Confinement.Run)...)
	}
	class := strings.TrimSuffix(path.Base(p.Recipe.Main), path.Ext(p.Recipe.Main))
	source, _ := p.Bundle.File(p.Recipe.Main)
	if match := javaPackage.FindSubmatch(tidy(p.Recipe.Main, source)); match != nil {
		class = string(match[1]) + "." + class
	}
	return append(args, class)
}
