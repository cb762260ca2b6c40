package recipe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// These bound the search for programs, which reads a student's scripts.
const (
	maxScriptBytes = 32 << 10
	maxScripts     = 16
	maxCommands    = 1000
)

// Programs returns the programs of the machine that an agent's commands call: those in agent.yaml,
// and those in the shell scripts, shebang lines and Makefiles that these lead to. Text that a
// command only prints or passes on is never among them.
func Programs(b *bundle.Bundle, r Recipe) []string {
	files := &Files{bundle: b, names: r.Files, texts: map[string]string{}}
	s := &programSearch{Files: files, read: map[string]bool{}}
	s.addCommands(r.Build)
	s.addCommands(r.Run)
	if r.Main != "" && LanguageOf(r.Main) == "" {
		s.addExecutable(r.Main)
	}
	return s.programs
}

// programSearch is the state of one call of Programs.
type programSearch struct {
	*Files
	read     map[string]bool // the files that have been searched
	commands int             // the number of commands that have been searched
	programs []string
}

var (
	// A program in any other folder, such as the student's home, is not the machine's to supply.
	systemProgram = regexp.MustCompile(`^((/usr(/local)?)?/bin/)?\w[\w+.-]{0,63}$`)
	shellName     = regexp.MustCompile(`(^|/)((ba|da|z)?sh|source|\.)$`)
)

func (s *programSearch) addCommands(text string) {
	for _, call := range calls(text) {
		if s.commands == maxCommands {
			return
		}
		s.commands++
		s.addCall(call[0], call[1:])
	}
}

func (s *programSearch) addProgram(program string) {
	if systemProgram.MatchString(program) && !slices.Contains(s.programs, program) {
		s.programs = append(s.programs, program)
	}
}

func (s *programSearch) addCall(program string, arguments []string) {
	s.addProgram(program)
	switch {
	case path.Base(program) == "make":
		for _, name := range s.named("Makefile", "makefile", "GNUmakefile") {
			s.addMakefile(s.readOnce(name))
		}
	case shellName.MatchString(program) && len(arguments) > 1 && arguments[0] == "-c":
		s.addCommands(arguments[1])
	case shellName.MatchString(program):
		for _, name := range s.named(arguments...) {
			s.addCommands(s.readOnce(name))
		}
	case strings.Contains(program, "/") && !path.IsAbs(program):
		for _, name := range s.named(program) {
			s.addExecutable(name)
		}
	}
}

// addExecutable adds a script's interpreter and, if that is a shell, the script's commands.
func (s *programSearch) addExecutable(name string) {
	text := s.readOnce(name)
	for _, call := range calls(shebangOf(text)) {
		s.addProgram(call[0])
		if shellName.MatchString(call[0]) {
			s.addCommands(text)
		}
	}
}

var (
	makeVariable  = regexp.MustCompile(`(?m)^(\w+) *[:?]?= *(.*)$`)
	makeReference = regexp.MustCompile(`\$[({]\w+[)}]`)
	makeCommand   = regexp.MustCompile(`(?m)^\t[@+ -]*(.*)$`)
)

// addMakefile adds the commands of every rule, with plain variables such as $(CC) filled in.
func (s *programSearch) addMakefile(text string) {
	const maxValueBytes = 200
	values := map[string]string{}
	for _, match := range makeVariable.FindAllStringSubmatch(text, -1) {
		values[match[1]] = match[2][:min(len(match[2]), maxValueBytes)]
	}
	for _, match := range makeCommand.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), -1) {
		s.addCommands(makeReference.ReplaceAllStringFunc(match[1], func(reference string) string {
			return values[reference[2:len(reference)-1]]
		}))
	}
}

// named returns the agent's files with the same last name as any of some paths. It ignores
// folders, because a command may change its own.
func (s *programSearch) named(paths ...string) []string {
	wanted := map[string]bool{}
	for _, p := range paths {
		wanted[path.Base(p)] = true
	}
	found := s.filter(func(name string) bool { return wanted[path.Base(name)] })
	return found[:min(len(found), maxScripts)]
}

// readOnce returns the start of a script the first time, so that scripts which call each other end.
func (s *programSearch) readOnce(name string) string {
	if s.read[name] || len(s.read) == maxScripts {
		return ""
	}
	s.read[name] = true
	text := s.Text(name)
	return text[:min(len(text), maxScriptBytes)]
}

// calls returns the commands in some shell text, each as its program and its arguments. Text that
// is not valid shell has none.
func calls(text string) (found [][]string) {
	if len(text) > maxScriptBytes {
		return nil
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	syntax.Walk(script, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			var words []string
			for _, word := range call.Args {
				words = append(words, literal(word.Parts))
			}
			words = withoutWrappers(words)
			if len(words) > 0 {
				found = append(found, words)
			}
		}
		return true
	})
	return found
}

// literal returns a word without its quotes. A part that only a running shell knows becomes "$".
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("$")
		}
	}
	return text.String()
}

var (
	wrapper         = regexp.MustCompile(`^(/usr/bin/)?(env|exec|nice|nohup|stdbuf|timeout)$`)
	wrapperArgument = regexp.MustCompile(`^(-|\d|\w+=)`)
)

// withoutWrappers drops the words before the real program, as in "exec env A=1 ruby bot.rb".
func withoutWrappers(words []string) []string {
	for len(words) > 0 && wrapper.MatchString(words[0]) {
		words = words[1:]
		for len(words) > 0 && wrapperArgument.MatchString(words[0]) {
			words = words[1:]
		}
	}
	return words
}
