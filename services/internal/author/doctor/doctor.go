// Package doctor finds out what this machine can confine, build and run.
package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// toolTimeout is how long a tool may run in the sandbox.
const toolTimeout = time.Minute

// Report is `palestra doctor --json`. Scripts rely on its fields.
type Report struct {
	Platform string `json:"platform"`
	Cores    int    `json:"cores"`
	// Sandbox is the level that submitted code would get, or empty if it would be refused.
	Sandbox  sandbox.Level `json:"sandbox"`
	Levels   []Finding     `json:"levels"`
	Runtimes []Finding     `json:"runtimes"`
	// Toolchains are the further installations that submitted code may use.
	Toolchains []toolchain.Dir `json:"toolchains,omitempty"`
}

// Finding is whether one level or runtime works.
type Finding struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Version string `json:"version,omitempty"`
	Path    string `json:"path,omitempty"`
	// Problem says what is wrong, and how to fix it.
	Problem string `json:"problem,omitempty"`
}

// withError returns the finding, marked as OK if err is nil.
func (f Finding) withError(err error) Finding {
	f.OK = err == nil
	if err != nil {
		f.Problem = err.Error()
	}
	return f
}

// Examine tries each level, and starts each runtime in the sandbox.
func Examine(box *sandbox.Sandbox) Report {
	r := Report{Platform: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.GOMAXPROCS(0)}
	r.Toolchains = box.Toolchains()
	for _, level := range []sandbox.Level{sandbox.Bubblewrap, sandbox.Landlock} {
		r.Levels = append(r.Levels, Finding{Name: string(level)}.withError(level.Check()))
	}
	var err error
	if r.Sandbox, err = box.Level(); err != nil {
		box = sandbox.Unconfined()
	}

	r.Runtimes = make([]Finding, len(toolchain.All()))
	var checks sync.WaitGroup
	for i, tool := range toolchain.All() {
		checks.Go(func() {
			found, err := tool.Find()
			if err == nil {
				err = tool.CheckVersion(found)
			}
			if err == nil {
				err = tryTool(box, tool, found)
			}
			r.Runtimes[i] = Finding{Name: string(tool), Version: found.Version, Path: found.Path}.withError(err)
		})
	}
	checks.Wait()
	return r
}

// tryTool runs a tool in the sandbox, as an agent would.
func tryTool(box *sandbox.Sandbox, tool toolchain.Tool, found toolchain.Installation) error {
	args := map[toolchain.Tool][]string{
		toolchain.Python: {"-c", "import json"},
		toolchain.Node:   {"-e", "0"},
		toolchain.Go:     {"version"},
		toolchain.Java:   {"-Xmx64m", "-version"},
		toolchain.Javac:  {"-J-Xmx64m", "-version"},
		toolchain.CXX:    {"-fsyntax-only", "-include", "cstdio", "-x", "c++", "-"},
	}[tool]
	var log process.Log
	p, err := box.Start(sandbox.Command{
		Args:   append([]string{found.Path}, args...),
		Read:   found.Folders,
		Log:    &log,
		Limits: sandbox.BuildLimits(nil),
	})
	if err == nil {
		p.Await(toolTimeout)
		p.Stop()
		if p.Success() {
			return nil
		}
		err = cmp.Or(p.Err(), errors.New(cmp.Or(p.Breach(), log.LastLine(), p.Exit())))
	}
	return fmt.Errorf("it fails as agents would run it (%w): "+
		"put another %s first on the PATH, such as the system's own", err, tool)
}

// String returns the report for a person.
func (r Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	list := func(title string, findings []Finding) {
		fmt.Fprintf(table, "\n%s\n", title)
		for _, f := range findings {
			verdict := "ok"
			if !f.OK {
				verdict = "no"
			}
			detail := cmp.Or(f.Problem, strings.TrimSpace(f.Version+"  "+f.Path), "works")
			fmt.Fprintf(table, "  %s\t%-10s\t%s\n", verdict, f.Name, detail)
		}
	}
	fmt.Fprintf(table, "Machine: %s, cores: %d\n", r.Platform, r.Cores)
	list("Sandbox", r.Levels)
	list("Runtimes (only those of your agents' languages are needed)", r.Runtimes)
	for _, dir := range r.Toolchains {
		fmt.Fprintf(table, "Submitted code may also use the programs in %s.\n", dir.Bin())
	}
	table.Flush()

	switch r.Sandbox {
	case "":
		return text.String() + "\nYour own agents can play here, but submitted code is refused.\n" +
			sandbox.Advice + "\n"
	case sandbox.None:
		return text.String() + "\nSubmitted code runs unconfined, with all your rights.\n"
	}
	return text.String() + fmt.Sprintf("\nSubmitted code is confined at the level %s.\n", r.Sandbox)
}
