package assignment

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

// staffAgent is an opponent or a reference, at one place where a file names it.
type staffAgent struct {
	agent  string // its seat spec
	hidden bool
	bundle *bundle.Bundle // unless it is built in
	// errorf returns an error that begins with the place.
	errorf func(format string, args ...any) error
}

// Bundles returns the assignment's own files: its game, its opponents, its references and what its
// environment supplies. Whoever plays its matches must be able to find them by their sums.
func (a *Assignment) Bundles() (bundles []*bundle.Bundle) {
	if a.own != nil {
		bundles = a.own.Bundles()
	}
	for _, staff := range a.staffAgents {
		if staff.bundle != nil {
			bundles = append(bundles, staff.bundle)
		}
	}
	if a.supplied != nil {
		bundles = append(bundles, a.supplied)
	}
	return bundles
}

// CheckBuiltIns calls check, such as Runner.Check, on a match of each built-in opponent
// and reference. Its error names the place where the file has the refused agent.
func (a *Assignment) CheckBuiltIns(check func(*matchv1.Spec) error) error {
	for _, staff := range a.staffAgents {
		if staff.bundle != nil || external.OwnAgent(game.DefinitionOf(a.Kind), staff.agent) != nil {
			continue
		}
		spec := a.Cases[0].Matches[0].For(staff.agent)
		for _, s := range spec.GetSeats() {
			s.Agent = staff.agent
		}
		if a.own != nil { // so that the error can list all of the game's agents
			spec.GetCustom().Definition = a.own.Definition()
		}
		if err := check(spec); err != nil {
			return staff.errorf("%w", err)
		}
	}
	return nil
}

// addStaffAgent records an agent that a key names, and returns its seat spec.
func (p part) addStaffAgent(key, agent string, b *bundle.Bundle) string {
	errorf := func(format string, args ...any) error { return p.Errorf(key, format, args...) }
	p.staffAgents = append(p.staffAgents, staffAgent{agent: agent, hidden: p.secret != nil, bundle: b, errorf: errorf})
	return agent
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
		return "", p.Errorf(key, "an assignment names no command and no host: "+
			"give a built-in agent, or a path such as ./solution, not %.80q", written)
	}
	if err := p.checkGamesAgent(key, address.Agent); err != nil {
		return "", p.Errorf(key, "%w", err)
	}
	return p.addStaffAgent(key, written, nil), nil
}

// checkGamesAgent returns an error if a name is that of an agent whose files the game lacks.
func (p part) checkGamesAgent(key, name string) error {
	if p.own == nil {
		return nil
	}
	inProgram := external.OwnAgent(p.own.Definition(), name).GetArgument() == name
	if inProgram && name != "mcts" && p.secret != nil && !p.visiblePartNames(name) {
		p.warn(key, "%s is in the game's program, which students get: give it files of its own", name)
	}
	return p.own.MissingAgents[name]
}

// hasFiles reports whether the agent that a file names has source code of its own.
func (p part) hasFiles(written string) bool {
	name, _, _ := strings.Cut(written, ":")
	return strings.ContainsAny(name, `./\`) || p.own != nil && p.own.AgentFiles[name] != nil
}

func (p part) ownAgent(key, written string) (string, error) {
	location, options := seat.CutOptions(written)
	name, err := pathInside(location)
	if err == nil {
		_, err = seat.Parse(written)
	}
	if err != nil {
		return "", p.Errorf(key, "%w", err)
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
		_, err = recipe.Detect(b, p.Games, recipe.Options{Game: p.Game, SourceOnly: true})
	}
	if err != nil {
		return "", p.Errorf(key, "%s: %w", name, err)
	}
	if warning := p.keep(name, files); warning != "" {
		p.warn(key, "%s", warning)
	}
	return p.addStaffAgent(key, b.Spec()+options, b), nil
}

func (p part) readAgentFile(name string) (*bundle.Bundle, map[string][]byte, error) {
	data, err := p.read(name, bundle.MaxBytes)
	if err != nil {
		return nil, nil, err
	}
	open := func() (io.ReadCloser, error) { return p.fsys.Open(name) }
	b, err := bundle.PackFiles([]bundle.File{{Name: path.Base(name), Open: open}})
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
	return b, files, p.countBytes(len(b.Bytes()))
}
