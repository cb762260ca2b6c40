package recipe

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// settle is how every doubt ends: with the lines that would remove it.
func settle(found, key, value string, protocol Protocol) error {
	if strings.ContainsAny(value, `:#'"[]{}&*!|>%@,`+"`\n") {
		value = strconv.Quote(value)
	}
	return fmt.Errorf("%s. To settle it, put two lines like these in a file %s:\n  %s: %s\n  protocol: %s", found, bundle.Settings, key, value, protocol)
}

// findMain returns the file at which the agent starts.
func (t *tree) findMain() (string, error) {
	candidates := t.players()
	if len(candidates) == 0 {
		candidates = t.programs()
	}
	if len(candidates) == 0 {
		candidates = t.filter(func(name string) bool { return IsExecutable(t.data(name)) && extension(name) != ".class" })
	}
	if len(candidates) == 0 {
		return "", settle("no program in Python, JavaScript, Go, Java or C++ was found among the files ("+list(t.names)+")", "run", "./my-agent", Stdio)
	}

	named := func(stems ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(stems, bundle.Stem(name)) }
	}
	candidates = prefer(candidates, named("agent"))
	if speaking := filter(candidates, func(name string) bool { return t.signs(name).any() }); len(speaking) > 0 {
		candidates = speaking
	} else {
		candidates = prefer(candidates, named("main", "index"))
	}
	if len(candidates) > 1 {
		protocol := t.signs(candidates[0]).protocol()
		if t.isPlayer(candidates[0]) {
			protocol = Jugador
		}
		return "", settle("more than one program could be the agent: "+list(candidates), "main", candidates[0], protocol)
	}
	return candidates[0], nil
}

// prefer narrows a list to those that pass a test, unless none does.
func prefer(names []string, test func(string) bool) []string {
	if passed := filter(names, test); len(passed) > 0 {
		return passed
	}
	return names
}

// isPlayer reports whether a file defines the Belkan course's class, even under the
// name that a download or a learning platform gave it.
func (t *tree) isPlayer(name string) bool {
	return languageOf(name) == CPP && (bundle.Stem(name) == "jugador" && !t.signsIn(t.namesakes(name)).moves && !t.hasMain(name) ||
		strings.Contains(t.text(name), "ComportamientoJugador::think"))
}

// namesakes returns a C++ file with its header.
func (t *tree) namesakes(name string) []string {
	return t.filter(func(other string) bool {
		return path.Dir(other) == path.Dir(name) && bundle.Stem(other) == bundle.Stem(name)
	})
}

// players returns the files that could be a Belkan submission, without mere copies.
func (t *tree) players() []string {
	// A class of that name in an agent of any other kind does not make it one.
	if !slices.ContainsFunc(t.names, func(name string) bool {
		return strings.Contains(bundle.Stem(name), "jugador") && strings.Contains(t.text(name), "Comportamiento")
	}) {
		return nil
	}
	found := prefer(t.filter(t.isPlayer), func(name string) bool { return bundle.Stem(name) == "jugador" })
	found = slices.CompactFunc(found, func(a, b string) bool { return bytes.Equal(t.data(a), t.data(b)) })
	// The engine's own folder is the one that counts, unless a copy was put on top.
	if !slices.ContainsFunc(found, func(name string) bool { return path.Dir(name) == "." }) {
		found = prefer(found, func(name string) bool { return strings.EqualFold(path.Base(path.Dir(name)), PlayerFolder) })
	}
	return found
}

var (
	cppMain  = regexp.MustCompile(`(?m)^[ \t]*(int|auto|signed|int32_t)?\s*main\s*\(`)
	goMain   = regexp.MustCompile(`(?m)^func main\(`)
	javaMain = regexp.MustCompile(`\bvoid\s+main\s*\(`)
)

func (t *tree) hasMain(name string) bool {
	pattern := map[Language]*regexp.Regexp{CPP: cppMain, Go: goMain, Java: javaMain}[languageOf(name)]
	return pattern != nil && strings.Contains(t.text(name), "main") && pattern.MatchString(t.text(name))
}

// programs returns the files at which a program could start: those with a main
// function, and the scripts that no other imports.
func (t *tree) programs() []string {
	own, imported := t.own(), map[string]bool{}
	isScript := func(name string) bool { return languageOf(name) == Python || languageOf(name) == JavaScript }
	for _, name := range filter(own, isScript) {
		for stem := range bundle.Imports([]byte(t.text(name))) {
			imported[stem] = imported[stem] || stem != bundle.Stem(name)
		}
	}
	return filter(own, func(name string) bool {
		if !isScript(name) {
			return t.hasMain(name)
		}
		// A script that starts the SDK is a program even if a tuning script imports it.
		return bundle.Stem(name) != "__init__" && (!imported[bundle.Stem(name)] || startsSDK.MatchString(t.text(name)) && t.signs(name).sdk)
	})
}

var startsSDK = regexp.MustCompile(`(?m)^\s*(await |palestra\.)?run\(`)

// signs are the traces that a protocol leaves in a program.
type signs struct{ sdk, lines, moves, state bool }

var usesSDK = regexp.MustCompile(`(?m)^\s*(from|import|#\s*include)\b.*\bpalestra\b|["']\./palestra/|palestra/clients/go`)

func (t *tree) signs(name string) signs { return t.signsIn([]string{name}) }

func (t *tree) signsIn(names []string) (s signs) {
	var ready, observation bool
	for _, name := range names {
		text := t.text(name)
		if isBinary(t.data(name)) {
			text = string(t.data(name))
		}
		s.sdk = s.sdk || strings.Contains(text, "palestra") && usesSDK.MatchString(text)
		s.moves = s.moves || strings.Contains(text, "knight_movement")
		s.state = s.state || strings.Contains(text, "my_knights")
		ready = ready || strings.Count(text, "ready") > strings.Count(text, "already")
		observation = observation || strings.Contains(text, "observation")
	}
	s.lines = ready && observation
	return s
}

func (s signs) any() bool { return s.sdk || s.lines || s.moves }

func (s signs) protocol() Protocol {
	if s.moves && !s.lines && !s.sdk {
		return Controller
	}
	return Stdio
}

// findProtocol tells the protocol from the main file, or failing that from the rest.
func (t *tree) findProtocol(main, run string) (Protocol, error) {
	if main != "" && t.isPlayer(main) {
		return Jugador, nil
	}
	s := t.signs(main)
	if !s.any() {
		s = t.signsIn(t.filter(func(name string) bool {
			return !isLibrary(name) && !isTest(name) && !slices.Contains([]string{".md", ".txt", ".json", ".jsonl", ".html"}, extension(name))
		}))
	}
	if !s.lines || !s.moves || !s.state || s.sdk {
		return s.protocol(), nil
	}
	const found = `the code has the words of both JSON lines ("observation") and a knight controller ("knight_movement")`
	if main == "" {
		return "", settle(found, "run", run, Controller)
	}
	return "", settle(found, "main", main, Controller)
}
