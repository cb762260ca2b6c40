package recipe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// Runtime names the set of tools that build and run agents in one language. It is what
// agent.yaml lists under needs, and what a worker offers.
type Runtime string

// Runtimes returns every runtime.
func Runtimes() []Runtime { return []Runtime{"cpp", "go", "java", "node", "python"} }

// Installed returns the runtimes that this machine has. It starts each tool once, so
// keep the answer.
func Installed() []Runtime {
	return slices.DeleteFunc(Runtimes(), func(r Runtime) bool {
		return slices.ContainsFunc(r.Tools(), func(tool toolchain.Tool) bool {
			_, err := tool.Find()
			return err != nil
		})
	})
}

// Tools returns the programs that make up a runtime.
func (r Runtime) Tools() []toolchain.Tool {
	return map[Runtime][]toolchain.Tool{
		"cpp":    {toolchain.CXX},
		"go":     {toolchain.Go},
		"java":   {toolchain.Javac, toolchain.Java},
		"node":   {toolchain.Node},
		"python": {toolchain.Python},
	}[r]
}

// UnmarshalText reads a runtime's name.
func (r *Runtime) UnmarshalText(text []byte) error {
	*r = Runtime(text)
	if !slices.Contains(Runtimes(), *r) {
		return fmt.Errorf("%q is not one of the runtimes %v", text, Runtimes())
	}
	return nil
}

func (l Language) runtime() Runtime {
	if l == JavaScript {
		return "node"
	}
	return Runtime(l)
}

// Language returns the language that a runtime is for.
func (r Runtime) Language() Language {
	if r == JavaScript.runtime() {
		return JavaScript
	}
	return Language(r)
}

// runtimesIn returns the runtimes that a shell command calls by name.
func runtimesIn(command string) (needs []Runtime) {
	for _, call := range calls(command) {
		switch strings.TrimPrefix(call[0], "/usr/bin/") {
		case "python", "python3", "py":
			needs = append(needs, "python")
		case "node", "npm":
			needs = append(needs, "node")
		case "go":
			needs = append(needs, "go")
		case "java", "javac":
			needs = append(needs, "java")
		case "g++", "gcc", "c++", "cc", "clang", "clang++", "make", "cmake":
			needs = append(needs, "cpp")
		}
	}
	return needs
}
