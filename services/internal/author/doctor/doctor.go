// Package doctor finds out what this machine can confine, build and run.
package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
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
	// Environments has a finding for each runtime in each named environment.
	Environments []Finding `json:"environments,omitempty"`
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
	environments := box.Environments()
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
		checks.Go(func() { r.Runtimes[i] = examineTool(box, tool, "") })
	}
	checks.Wait()
	for _, name := range slices.Sorted(maps.Keys(environments)) {
		r.Environments = append(r.Environments, examineEnvironment(box, name, environments[name])...)
	}
	return r
}

// examineTool finds a tool, in a Dir if that has it, and tries it.
func examineTool(box *sandbox.Sandbox, tool toolchain.Tool, dir toolchain.Dir) Finding {
	found, err := tool.FindIn(dir)
	if err == nil {
		err = tool.CheckVersion(found)
	}
	if err == nil {
		err = tryTool(box, tool, found)
	}
	return Finding{Name: string(tool), Version: found.Version, Path: found.Path}.withError(err)
}

// examineEnvironment tries the tools that an environment has of its own. If it has none that Palestra
// knows, the one finding says whether the sandbox shows its programs.
func examineEnvironment(box *sandbox.Sandbox, name toolchain.Name, dir toolchain.Dir) (findings []Finding) {
	for _, tool := range toolchain.All() {
		if dir.Has(tool) {
			finding := examineTool(box, tool, dir)
			finding.Name = fmt.Sprintf("%s: %s", name, tool)
			findings = append(findings, finding)
		}
	}
	if len(findings) > 0 {
		return findings
	}
	err := run(box, []string{"/bin/ls", dir.Bin()}, dir.Folders())
	return []Finding{Finding{Name: string(name), Path: dir.Bin()}.withError(err)}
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
	if err := run(box, append([]string{found.Path}, args...), found.Folders); err != nil {
		return fmt.Errorf("it fails as agents would run it (%w): "+
			"put another %s first on the PATH, such as the system's own", err, tool)
	}
	return nil
}

// run runs a command in the sandbox, where it may read some folders.
func run(box *sandbox.Sandbox, args, read []string) error {
	var log process.Log
	p, err := box.Start(sandbox.Command{Args: args, Read: read, Log: &log, Limits: sandbox.BuildLimits(nil)})
	if err != nil {
		return err
	}
	p.Await(toolTimeout)
	p.Stop()
	if p.Success() {
		return nil
	}
	return cmp.Or(p.Err(), errors.New(cmp.Or(p.Breach(), log.LastLine(), p.Exit())))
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
	if len(r.Environments) > 0 {
		list("Environments (`palestra assignment check` tries the packages that an assignment lists)", r.Environments)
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
