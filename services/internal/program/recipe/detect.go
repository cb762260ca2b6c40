package recipe

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// ambiguous returns the error for files whose recipe cannot be told. It ends with the two
// lines of agent.yaml that would answer the question.
func ambiguous(problem, key, value string, protocol Protocol) error {
	if strings.ContainsAny(value, `:#'"[]{}&*!|>%@,`+"`\n") {
		value = strconv.Quote(value)
	}
	return fmt.Errorf("%s. To settle it, put two lines like these in a file %s:\n  %s: %s\n  protocol: %s",
		problem, bundle.Settings, key, value, protocol)
}

// findMain returns the file at which the agent starts.
func (f *Files) findMain() (string, error) {
	candidates, err := f.mainCandidates()
	if err != nil {
		return "", err
	}
	if len(candidates) == 0 {
		problem := "no program in Python, JavaScript, Go, Java or C++ was found among the files (" + list(f.names) + ")"
		return "", ambiguous(problem, "run", "./my-agent", Stdio)
	}

	named := func(stems ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(stems, bundle.Stem(name)) }
	}
	candidates = prefer(candidates, named("agent"))
	withProtocol := filter(candidates, func(name string) bool { return f.cluesIn(name).any() })
	if len(withProtocol) > 0 {
		candidates = withProtocol
	} else {
		candidates = prefer(candidates, named("main", "index"))
	}
	first := candidates[0]
	if len(candidates) > 1 {
		protocol := cmp.Or(f.adapterProtocol(first), f.cluesIn(first).protocol())
		return "", ambiguous("more than one program could be the agent: "+list(candidates), "main", first, protocol)
	}
	return first, nil
}

// mainCandidates returns the files that an adapter recognises, or else the programs in a
// known language, or else the executables.
func (f *Files) mainCandidates() ([]string, error) {
	for _, adapter := range f.interfaces.adapters {
		if found := adapter.find(f, adapter.Parts[0]); len(found) > 0 {
			return found, nil
		}
	}
	found := f.programs()
	if slices.ContainsFunc(found, func(name string) bool { return f.cluesIn(name).any() }) {
		return found, nil
	}
	for _, adapter := range f.interfaces.adapters {
		if err := adapter.checkLeftovers(f); err != nil {
			return nil, err
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	return f.filter(func(name string) bool { return IsExecutable(f.Data(name)) && extension(name) != ".class" }), nil
}

// adapterProtocol returns the protocol of the adapter that takes a main file, or "".
func (f *Files) adapterProtocol(main string) Protocol {
	for _, adapter := range f.interfaces.adapters {
		if adapter.isMain(f, main) {
			return adapter.Protocol
		}
	}
	return ""
}

// prefer narrows a list to the names that pass a test, unless none does.
func prefer(names []string, test func(string) bool) []string {
	if passed := filter(names, test); len(passed) > 0 {
		return passed
	}
	return names
}

var (
	cppMain  = regexp.MustCompile(`(?m)^[ \t]*(int|auto|signed|int32_t)?\s*main\s*\(`)
	goMain   = regexp.MustCompile(`(?m)^func main\(`)
	javaMain = regexp.MustCompile(`\bvoid\s+main\s*\(`)
)

// hasMain reports whether a C++, Go or Java file has a main function.
func (f *Files) hasMain(name string) bool {
	pattern := map[Language]*regexp.Regexp{CPP: cppMain, Go: goMain, Java: javaMain}[LanguageOf(name)]
	return pattern != nil && strings.Contains(f.Text(name), "main") && pattern.MatchString(f.Text(name))
}

// programs returns the files at which a program could start: those with a main
// function, and the scripts that no other script imports.
func (f *Files) programs() []string {
	isScript := func(name string) bool { return LanguageOf(name) == Python || LanguageOf(name) == JavaScript }
	own := f.ownSources()
	imported := map[string]bool{}
	for _, name := range filter(own, isScript) {
		for stem := range bundle.Imports([]byte(f.Text(name))) {
			if stem != bundle.Stem(name) {
				imported[stem] = true
			}
		}
	}
	return filter(own, func(name string) bool {
		switch {
		case !isScript(name):
			return f.hasMain(name)
		case bundle.Stem(name) == "__init__":
			return false
		case imported[bundle.Stem(name)]:
			// A script that starts the SDK is a program even if a tuning script imports it.
			return startsSDK.MatchString(f.Text(name)) && f.cluesIn(name).sdk
		}
		return true
	})
}

var (
	startsSDK = regexp.MustCompile(`(?m)^\s*(await |palestra\.)?run\(`)
	usesSDK   = regexp.MustCompile(
		`(?m)^\s*(from|import|#\s*include)\b.*\bpalestra\b|["']\./palestra/|palestra/clients/go`)
)

// clues are the words in a program that show which protocol it speaks.
type clues struct {
	sdk, jsonLines bool
	// controller is set if the program has the key of a controller's reply.
	controller *ControllerInfo
	// stateKey is whether it has the key of a controller's state.
	stateKey bool
}

func (f *Files) cluesIn(names ...string) clues {
	var found clues
	var ready, observation bool
	for _, name := range names {
		text := f.Text(name)
		if isBinary(f.Data(name)) {
			text = string(f.Data(name))
		}
		found.sdk = found.sdk || strings.Contains(text, "palestra") && usesSDK.MatchString(text)
		ready = ready || strings.Count(text, "ready") > strings.Count(text, "already")
		observation = observation || strings.Contains(text, "observation")
		for _, controller := range f.interfaces.controllers {
			if strings.Contains(text, controller.ReplyKey) {
				found.controller = &controller.ControllerInfo
			}
			found.stateKey = found.stateKey || strings.Contains(text, controller.StateKey)
		}
	}
	found.jsonLines = ready && observation
	return found
}

func (c clues) any() bool { return c.sdk || c.jsonLines || c.controller != nil }

func (c clues) protocol() Protocol {
	if c.controller != nil && !c.jsonLines && !c.sdk {
		return Controller
	}
	return Stdio
}

// conflict reports whether the clues are as strong for a controller as for JSON lines.
func (c clues) conflict() bool { return c.jsonLines && c.controller != nil && c.stateKey && !c.sdk }

// findProtocol tells the protocol from the main file, or else from the other files.
func (f *Files) findProtocol(main, run string) (Protocol, error) {
	if protocol := f.adapterProtocol(main); protocol != "" {
		return protocol, nil
	}
	found := f.cluesIn(main)
	if !found.any() {
		isCode := func(name string) bool { return !isLibrary(name) && !isTest(name) && !isDocument(name) }
		found = f.cluesIn(f.filter(isCode)...)
	}
	if !found.conflict() {
		return found.protocol(), nil
	}
	problem := fmt.Sprintf(`the code has the words of both JSON lines ("observation") and a %s (%q)`,
		found.controller.Name, found.controller.ReplyKey)
	if main == "" {
		return "", ambiguous(problem, "run", run, Controller)
	}
	return "", ambiguous(problem, "main", main, Controller)
}
