// Package starter writes a new agent: one short file that plays, a README, and a
// copy of its language's SDK, so that it needs no network.
package starter

import (
	"bytes"
	"embed"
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
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
)

//go:embed README.md.tmpl search.*.tmpl
var templates embed.FS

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
// clients/LANGUAGE/starters/GAME. Any other game gets the general ones.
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

	// A custom game's README also explains the game, and names it to an agent that is run by hand.
	statement, directArguments string
}

// New returns the starter for a language and one of a catalogue's games. If the game is a folder,
// the README expects that beside the starter's.
func New(games game.Catalog, languageName, gameName string) (*Starter, error) {
	kind, err := games.Named(gameName)
	if err != nil {
		return nil, err
	}
	location := kind.Info().Name
	if folder, ok := kind.(*external.Kind); ok && folder.Files != nil {
		location = "../" + location
	}
	return For(kind, languageName, location)
}

// For returns the starter for a language and a game. Location is how a shell's commands in the
// starter's folder name the game.
func For(kind game.Kind, languageName, location string) (*Starter, error) {
	i := slices.Index(Languages(), languageName)
	if i < 0 {
		choices := strings.Join(Languages(), ", ")
		return nil, fmt.Errorf("there is no starter in %.40q: choose from %s", languageName, choices)
	}
	l := languages()[i]
	s := &Starter{Main: l.Main, files: sdk.Files(recipe.Language(l.Name))}
	s.files[".gitignore"] = []byte(l.Ignored + "\n")
	guide, err := s.addMain(kind, l, location)
	if err != nil {
		return nil, err
	}
	s.files["README.md"], err = render("README.md.tmpl", map[string]any{
		"Language": l, "Game": location, "Guide": guide,
		"Statement": guide.statement, "DirectArguments": guide.directArguments,
	})
	if folder, ok := kind.(*external.Kind); ok && err == nil {
		err = s.layOver(folder, l, location)
	}
	return s, err
}

// addMain adds the file that the author edits, and returns the game's part of the README.
func (s *Starter) addMain(kind game.Kind, l language, location string) (Guide, error) {
	own, hasOwn := kind.(Game)
	if !hasOwn {
		advice, err := s.addCustom(kind, l)
		return customGuide(kind, location, advice), err
	}
	name := kind.Info().Name
	main, err := fs.ReadFile(clients.Source(), path.Join(l.Name, "starters", name, l.Main))
	if err != nil {
		return Guide{}, fmt.Errorf("%s has no starter in %s", name, l.Title)
	}
	s.files[l.Main] = main
	return own.StarterGuide(), nil
}

// render fills in one of the templates.
func render(name string, data any) ([]byte, error) {
	var text bytes.Buffer
	err := template.Must(template.ParseFS(templates, name)).Execute(&text, data)
	return text.Bytes(), err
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
