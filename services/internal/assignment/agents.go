package assignment

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/bundle"
	"github.com/palestra-arena/palestra/services/internal/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// Bundles returns the opponents and references that are files of the assignment's own.
// Whoever plays its matches must be able to find them by their sums.
func (a *Assignment) Bundles() []*bundle.Bundle {
	var used []*bundle.Bundle
	for _, agent := range a.Agents() {
		if b := a.bundles[agent]; b != nil {
			used = append(used, b)
		}
	}
	return used
}

// Agents returns the seat specs of the opponents and references.
func (a *Assignment) Agents() []string {
	agents := map[string]bool{}
	for _, c := range a.Cases {
		agents[c.Reference] = true
		for _, match := range c.Matches {
			for _, s := range match.spec.GetSeats() {
				agents[s.GetAgent()] = true
			}
		}
	}
	delete(agents, "")
	return slices.Sorted(maps.Keys(agents))
}

// agent returns the seat spec of an opponent or a reference. Whoever grades an
// assignment need not trust its author, so its own agents run as submissions do.
func (p part) agent(key, written string) (string, error) {
	choice, _, _ := strings.Cut(written, ":")
	if strings.ContainsAny(choice, `./\`) {
		return p.ownAgent(key, written)
	}
	address, err := seat.Parse(written)
	if err != nil {
		return "", p.Errorf(key, "%w", err)
	}
	if address.Kind != seat.BuiltIn {
		return "", p.Errorf(key, "an assignment names no command and no host: give a built-in agent, or a path such as ./solution, not %.80q", written)
	}
	return written, nil
}

func (p part) ownAgent(key, written string) (string, error) {
	name, err := p.inside(key, written)
	if err != nil {
		return "", err
	}
	info, err := fs.Stat(p.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", p.Errorf(key, "there is no %.200q in the assignment's folder", name)
	} else if err != nil {
		return "", p.Errorf(key, "%w", err)
	}
	read := p.readAgentFile
	if info.IsDir() {
		read = p.readAgentFolder
	}
	b, files, err := read(name)
	if err == nil {
		_, err = recipe.Detect(b, recipe.Options{Game: p.Game, SourceOnly: true})
	}
	if err != nil {
		return "", p.Errorf(key, "%s: %w", name, err)
	}
	p.keep(key, name, files)
	p.bundles[b.Spec()] = b
	return b.Spec(), nil
}

func (p part) readAgentFile(name string) (*bundle.Bundle, map[string][]byte, error) {
	data, err := p.read(name, bundle.MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	b, err := bundle.PackFiles([]bundle.File{{Name: path.Base(name), Open: func() (io.ReadCloser, error) { return p.fsys.Open(name) }}})
	return b, map[string][]byte{name: data}, err
}

func (p part) readAgentFolder(name string) (*bundle.Bundle, map[string][]byte, error) {
	folder, err := fs.Sub(p.fsys, name)
	if err != nil {
		return nil, nil, err
	}
	b, err := bundle.PackFS(folder)
	if err != nil {
		return nil, nil, err
	}
	files := map[string][]byte{}
	for _, file := range b.Names() {
		files[path.Join(name, file)], _ = b.File(file)
	}
	return b, files, p.book(len(b.Bytes()))
}
