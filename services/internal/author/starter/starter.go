// Package starter writes a new agent: one short file that plays, a README, and a
// copy of its language's SDK, so that it needs no network.
package starter

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/palestra-arena/palestra/clients"
	"github.com/palestra-arena/palestra/services/internal/game"
)

//go:embed README.md.tmpl
var readme string

// Starter is the files of one new agent.
type Starter struct {
	Main  string            // the file that the author edits
	files map[string][]byte // by path, with slashes
}

// Languages returns the names that New takes.
func Languages() []string {
	var names []string
	for _, l := range languages() {
		names = append(names, l.Name)
	}
	return names
}

// Game is a game that has starters. Their code is in the SDKs' folders, as
// clients/LANGUAGE/starters/GAME. Any other game has no starter.
type Game interface {
	StarterGuide() Guide
}

// Guide is a game's part of a starter's README.
type Guide struct {
	// Title is the game's name in a heading.
	Title string
	// PlayArguments are examples of what may follow `palestra play GAME .`.
	PlayArguments []string
	// DebugArguments is an example of the arguments of an agent that is run by hand.
	DebugArguments string
	// Advice is Markdown on how to play better. It begins with an empty line.
	Advice string
}

// guideOf returns the guide of the game with a name.
func guideOf(games game.Catalog, name string) (Guide, error) {
	var choices []string
	for _, kind := range games {
		withStarters, ok := kind.(Game)
		if !ok {
			continue
		}
		if kind.Info().Name == name {
			return withStarters.StarterGuide(), nil
		}
		choices = append(choices, kind.Info().Name)
	}
	if len(choices) == 0 {
		return Guide{}, fmt.Errorf("there is no starter for the game %.40q", name)
	}
	const format = "there is no starter for the game %.40q: choose from %s"
	return Guide{}, fmt.Errorf(format, name, strings.Join(choices, ", "))
}

// New returns the starter for a language and one of a catalogue's games.
func New(games game.Catalog, languageName, gameName string) (*Starter, error) {
	i := slices.Index(Languages(), languageName)
	if i < 0 {
		choices := strings.Join(Languages(), ", ")
		return nil, fmt.Errorf("there is no starter in %.40q: choose from %s", languageName, choices)
	}
	l := languages()[i]
	guide, err := guideOf(games, gameName)
	if err != nil {
		return nil, err
	}
	main, err := fs.ReadFile(clients.Source(), path.Join(l.Name, "starters", gameName, l.Main))
	if err != nil {
		return nil, fmt.Errorf("%s has no starter in %s", gameName, l.Title)
	}
	var text bytes.Buffer
	data := map[string]any{"Language": l, "Game": gameName, "Guide": guide}
	if err := template.Must(template.New("").Parse(readme)).Execute(&text, data); err != nil {
		return nil, err
	}

	s := &Starter{Main: l.Main, files: map[string][]byte{
		l.Main:       main,
		"README.md":  text.Bytes(),
		".gitignore": []byte(l.Ignored + "\n"),
	}}
	for name, content := range l.extras {
		s.files[name] = []byte(content)
	}
	for _, t := range l.sdk {
		if err := s.add(t); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// add copies a folder of an SDK, without its tests.
func (s *Starter) add(t sdkFolder) error {
	folder, err := fs.Sub(t.source, t.from)
	if err != nil {
		return err
	}
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return err
		}
		s.files[path.Join(t.to, name)], err = fs.ReadFile(folder, name)
		return err
	})
}

// Files returns the starter's files, by their paths with slashes.
func (s *Starter) Files() map[string][]byte { return maps.Clone(s.files) }

// ErrInTheWay means that writing a starter would replace a file.
var ErrInTheWay = errors.New("is in the way: choose a new folder")

// Write puts the starter in a folder, which it makes if need be. It replaces
// nothing: a README or .gitignore that is there, as in a fresh clone, is kept, and
// any other clash is an error before anything is written.
func (s *Starter) Write(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("the file %s %w", dir, ErrInTheWay)
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		top, _, _ := strings.Cut(name, "/")
		if _, err := os.Lstat(filepath.Join(dir, top)); err != nil {
			names = append(names, name)
		} else if name != "README.md" && name != ".gitignore" {
			return fmt.Errorf("%s %w", filepath.Join(dir, top), ErrInTheWay)
		}
	}
	for _, name := range names {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, s.files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
