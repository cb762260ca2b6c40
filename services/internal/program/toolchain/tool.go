// Package toolchain finds the compilers and interpreters that agents need, and the
// folders that each must be able to read in a sandbox.
//
// A Tool is one such program, and an Installation is where a tool was found. A Dir is a
// folder of further tools, for a language that Palestra does not know.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// queryTimeout is how long a tool may take to describe itself.
const queryTimeout = time.Minute

// Tool is a compiler or an interpreter.
type Tool string

// The tools.
const (
	Python Tool = "python3"
	Node   Tool = "node"
	Go     Tool = "go"
	Java   Tool = "java"
	Javac  Tool = "javac"
	CXX    Tool = "g++"
)

// All returns every tool.
func All() []Tool { return []Tool{Python, Node, Go, Java, Javac, CXX} }

// Installation is a tool as it is installed here.
type Installation struct {
	// Path is the real program, behind any version manager's shim.
	Path string
	// Folders are what it reads of its own installation.
	Folders []string
	Version string
}

// locator says how to find a tool.
type locator struct {
	commands [][]string // what it may be called, in order of preference
	query    []string   // the arguments that make it describe itself
	read     func(path, answer string) Installation
	packages packages
}

// packages say where each system gets a tool: its names in apt and winget, and the command
// that installs it on macOS.
type packages struct{ apt, winget, macOS string }

// advice says how to install the tool on a system, which is a value of runtime.GOOS.
func (p packages) advice(system string) string {
	switch system {
	case "windows":
		return fmt.Sprintf("install it (`winget install %s`), and open a new terminal", p.winget)
	case "darwin":
		return fmt.Sprintf("install it (`%s`)", p.macOS)
	}
	return fmt.Sprintf("install it (on Debian or Ubuntu, `apt install %s`)", p.apt)
}

func (t Tool) locator() locator {
	switch t {
	case Python:
		const script = "import platform, sys; " +
			"print(platform.python_version(), sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"
		commands := [][]string{{"python3"}, {"python"}}
		if runtime.GOOS == "windows" {
			commands = [][]string{{"py", "-3"}, {"python"}}
		}
		return locator{
			commands: commands,
			query:    []string{"-I", "-X", "utf8", "-c", script},
			read:     readPython,
			packages: packages{apt: "python3", winget: "Python.Python.3.13", macOS: "brew install python"},
		}
	case Node:
		return locator{
			commands: [][]string{{"node"}, {"nodejs"}},
			query:    []string{"-p", "process.versions.node + '\\n' + process.execPath"},
			read:     readNode,
			packages: packages{apt: "nodejs", winget: "OpenJS.NodeJS.LTS", macOS: "brew install node"},
		}
	case Go:
		return locator{
			commands: [][]string{{"go"}},
			query:    []string{"env", "GOVERSION", "GOROOT"},
			read:     readGo,
			packages: packages{apt: "golang-go", winget: "GoLang.Go", macOS: "brew install go"},
		}
	case Java, Javac:
		showSettings := "-XshowSettings:properties"
		if t == Javac {
			showSettings = "-J" + showSettings
		}
		return locator{
			commands: [][]string{{string(t)}},
			query:    []string{showSettings, "-version"},
			read:     readJava(t),
			packages: packages{
				apt:    "default-jdk-headless",
				winget: "Microsoft.OpenJDK.21",
				macOS:  "brew install --cask temurin",
			},
		}
	default:
		return locator{
			commands: [][]string{{"g++"}, {"clang++"}, {"c++"}},
			query:    []string{"-dumpversion"},
			read:     readCXX,
			packages: packages{apt: "g++", winget: "BrechtSanders.WinLibs.POSIX.UCRT", macOS: "xcode-select --install"},
		}
	}
}

// Find looks for the tool on the PATH, and runs it once to learn where it really is.
// An error says how to install it.
func (t Tool) Find() (Installation, error) { return t.FindIn("") }

// FindIn is Find, but it takes the tool from a Dir if that has it.
func (t Tool) FindIn(dir Dir) (Installation, error) {
	how := t.locator()
	if dir.Has(t) {
		for _, command := range how.commands {
			command[0] = filepath.Join(dir.Bin(), command[0])
		}
	}
	problem := fmt.Errorf("%s is not on the PATH", t)
	for _, command := range how.commands {
		path, err := exec.LookPath(command[0])
		if err != nil {
			continue
		}
		answer, err := ask(path, slices.Concat(command[1:], how.query))
		if err == nil {
			found := how.read(path, answer)
			if _, err = exec.LookPath(found.Path); err == nil {
				return found, nil
			}
		}
		problem = fmt.Errorf("%s does not work (%w)", path, err)
	}
	return Installation{}, fmt.Errorf("%w: %s", problem, how.packages.advice(runtime.GOOS))
}

// ask runs a program, and returns its stdout followed by its stderr, which Java answers on.
func ask(path string, arguments []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	var out, log strings.Builder
	cmd := exec.CommandContext(ctx, path, arguments...)
	// The current folder may be a submission's, whose files must not choose a version.
	cmd.Dir = filepath.VolumeName(path) + string(filepath.Separator)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); err != nil {
		if said := line(log.String(), 0); said != "" {
			return "", errors.New(said)
		}
		return "", err
	}
	return out.String() + log.String(), nil
}

func readPython(_, answer string) Installation {
	// The path keeps its links: a virtual environment is known by the link's place.
	path := line(answer, 1)
	folders := slices.Concat(readableParts(line(answer, 2)), readableParts(line(answer, 3)))
	return Installation{Path: path, Folders: slices.Compact(folders), Version: line(answer, 0)}
}

func readNode(_, answer string) Installation {
	path := line(answer, 1)
	return Installation{Path: path, Folders: programFolders(path), Version: line(answer, 0)}
}

func readGo(_, answer string) Installation {
	root := line(answer, 1)
	version := strings.TrimPrefix(line(answer, 0), "go")
	return Installation{Path: programIn(root, Go), Folders: []string{root}, Version: version}
}

func readJava(t Tool) func(path, answer string) Installation {
	return func(_, answer string) Installation {
		property := func(name string) string {
			_, rest, _ := strings.Cut(answer, " "+name+" = ")
			return line(rest, 0)
		}
		home := property("java.home")
		if t == Javac && filepath.Base(home) == "jre" { // Java 8 has its compiler in the folder above
			home = filepath.Dir(home)
		}
		return Installation{Path: programIn(home, t), Folders: []string{home}, Version: property("java.version")}
	}
}

func readCXX(path, answer string) Installation {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	// The path keeps its links, since clang takes its language from its name.
	folders := slices.Compact(slices.Concat(programFolders(path), programFolders(target)))
	return Installation{Path: path, Folders: folders, Version: line(answer, 0)}
}

func programIn(home string, t Tool) string {
	path := filepath.Join(home, "bin", string(t))
	if runtime.GOOS == "windows" {
		return path + ".exe"
	}
	return path
}

// programFolders returns a program, and the installation in whose bin folder it lies.
func programFolders(path string) []string {
	if bin := filepath.Dir(path); filepath.Base(bin) == "bin" {
		return append(readableParts(filepath.Dir(bin)), path)
	}
	return []string{path}
}

// readableParts returns the parts of an installation prefix that a tool reads. It is never
// the whole, since a prefix may be a home folder, or hold a course's files.
func readableParts(prefix string) []string {
	entries, _ := os.ReadDir(prefix) // a folder that cannot be listed has no readable parts
	wanted := regexp.MustCompile(`^(bin|lib|lib64|libexec|include|pyvenv\.cfg|\w+-(\w+-)?linux-\w+)$`)
	var parts []string
	for _, entry := range entries {
		if wanted.MatchString(entry.Name()) {
			parts = append(parts, filepath.Join(prefix, entry.Name()))
		}
	}
	return parts
}

// line returns a line of a text by its number, from 0, or "" if there is none.
func line(text string, n int) string {
	if lines := strings.Split(text, "\n"); n < len(lines) {
		return strings.TrimSpace(lines[n])
	}
	return ""
}
