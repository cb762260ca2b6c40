// Package toolchain finds the compilers and interpreters that agents need, and the
// folders that each must be able to read in a sandbox.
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

// askTime bounds a runtime's answer about itself.
const askTime = time.Minute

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

// Runtime is a tool as it is installed here.
type Runtime struct {
	// Path is the real program, behind any version manager's shim.
	Path string
	// Folders are what it reads of its own installation.
	Folders []string
	Version string
}

// recipe says how to find a tool.
type recipe struct {
	commands [][]string // what it may be called, in order of preference
	ask      []string   // arguments that make it describe itself
	read     func(path, answer string) Runtime
	debian   string // the package that has it
}

func (t Tool) recipe() recipe {
	switch t {
	case Python:
		const script = "import platform, sys; print(platform.python_version(), sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"
		commands := [][]string{{"python3"}, {"python"}}
		if runtime.GOOS == "windows" {
			commands = [][]string{{"py", "-3"}, {"python"}}
		}
		return recipe{commands, []string{"-I", "-X", "utf8", "-c", script}, readPython, "python3"}
	case Node:
		return recipe{[][]string{{"node"}, {"nodejs"}}, []string{"-p", "process.versions.node + '\\n' + process.execPath"}, readNode, "nodejs"}
	case Go:
		return recipe{[][]string{{"go"}}, []string{"env", "GOVERSION", "GOROOT"}, readGo, "golang-go"}
	case Java:
		return recipe{[][]string{{"java"}}, []string{"-XshowSettings:properties", "-version"}, readJava(t), "default-jdk-headless"}
	case Javac:
		return recipe{[][]string{{"javac"}}, []string{"-J-XshowSettings:properties", "-version"}, readJava(t), "default-jdk-headless"}
	default:
		return recipe{[][]string{{"g++"}, {"clang++"}, {"c++"}}, []string{"-dumpversion"}, readCXX, "g++"}
	}
}

// Find looks for the tool on the PATH, and runs it once to learn where it really is.
// An error says how to install it.
func (t Tool) Find() (Runtime, error) {
	r := t.recipe()
	problem := fmt.Errorf("%s is not on the PATH", t)
	for _, command := range r.commands {
		path, err := exec.LookPath(command[0])
		if err != nil {
			continue
		}
		answer, err := ask(path, slices.Concat(command[1:], r.ask))
		if err == nil {
			found := r.read(path, answer)
			if _, err = exec.LookPath(found.Path); err == nil {
				return found, nil
			}
		}
		problem = fmt.Errorf("%s does not work (%w)", path, err)
	}
	return Runtime{}, fmt.Errorf("%w: install it (on Debian or Ubuntu, `apt install %s`)", problem, r.debian)
}

// ask returns what a program prints, or failing that what it logs, as Java does.
func ask(path string, arguments []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), askTime)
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

func readPython(_, answer string) Runtime {
	// The path keeps its links: a virtual environment is known by the link's place.
	path := line(answer, 1)
	folders := slices.Concat(installation(line(answer, 2)), installation(line(answer, 3)))
	return Runtime{Path: path, Folders: slices.Compact(folders), Version: line(answer, 0)}
}

func readNode(_, answer string) Runtime {
	path := line(answer, 1)
	return Runtime{Path: path, Folders: around(path), Version: line(answer, 0)}
}

func readGo(_, answer string) Runtime {
	root := line(answer, 1)
	return Runtime{Path: program(root, Go), Folders: []string{root}, Version: strings.TrimPrefix(line(answer, 0), "go")}
}

func readJava(t Tool) func(path, answer string) Runtime {
	return func(_, answer string) Runtime {
		property := func(name string) string {
			_, rest, _ := strings.Cut(answer, " "+name+" = ")
			return line(rest, 0)
		}
		home := property("java.home")
		if t == Javac && filepath.Base(home) == "jre" { // as Java 8 has it
			home = filepath.Dir(home)
		}
		return Runtime{Path: program(home, t), Folders: []string{home}, Version: property("java.version")}
	}
}

func readCXX(path, answer string) Runtime {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	// The path keeps its links, since clang takes its language from its name.
	folders := slices.Compact(slices.Concat(around(path), around(target)))
	return Runtime{Path: path, Folders: folders, Version: line(answer, 0)}
}

func program(home string, t Tool) string {
	path := filepath.Join(home, "bin", string(t))
	if runtime.GOOS == "windows" {
		return path + ".exe"
	}
	return path
}

// around returns a program, and the installation in whose bin folder it lies.
func around(path string) []string {
	if bin := filepath.Dir(path); filepath.Base(bin) == "bin" {
		return append(installation(filepath.Dir(bin)), path)
	}
	return []string{path}
}

// installation returns the parts of a prefix that a runtime reads. It is never the
// whole, since a prefix may be a home folder, or hold a course's files.
func installation(prefix string) []string {
	entries, _ := os.ReadDir(prefix) // what cannot be listed has nothing to offer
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
