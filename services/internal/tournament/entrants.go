package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/seat"
)

const maxCABytes = 64 << 10

// agentList is a list of agents, or the name of a folder of them.
type agentList []agentEntry

func (l *agentList) UnmarshalText(text []byte) error {
	*l = agentList{{Folder: string(text)}}
	return nil
}

// agentEntry is one agent, or a folder of them.
type agentEntry struct {
	Agent      string `yaml:"agent"`
	Folder     string `yaml:"folder"`
	Name       string `yaml:"name"`
	MaxMatches uint32 `yaml:"max_matches"`
	Token      string `yaml:"token"`
	TokenFile  string `yaml:"token_file"`
	CA         string `yaml:"ca"`
}

func (e *agentEntry) UnmarshalText(text []byte) error {
	e.Agent = string(text)
	return nil
}

func (e agentEntry) entrants(dir string) ([]*refereev1.Entrant, error) {
	if e.Folder != "" {
		if e != (agentEntry{Folder: e.Folder, MaxMatches: e.MaxMatches}) {
			return nil, errors.New("a folder of agents takes no other key but max_matches")
		}
		return e.inFolder(resolve(dir, e.Folder))
	}
	entrant, err := locate(dir, e.Agent)
	if err != nil {
		return nil, err
	}
	entrant.Name = cmp.Or(e.Name, entrant.GetName())
	entrant.MaxMatches = e.MaxMatches
	entrant.Token = e.Token
	if e.TokenFile != "" {
		if e.Token != "" {
			return nil, errors.New("give either token or token_file")
		}
		if entrant.Token, err = textfile.Read(resolve(dir, e.TokenFile), maxTextBytes); err != nil {
			return nil, err
		}
		entrant.Token = strings.TrimSpace(entrant.GetToken())
	}
	if e.CA != "" {
		if entrant.Ca, err = textfile.Read(resolve(dir, e.CA), maxCABytes); err != nil {
			return nil, err
		}
	}
	return []*refereev1.Entrant{entrant}, nil
}

// locate reads an agent's spec, whose paths are relative to a folder.
func locate(dir, spec string) (*refereev1.Entrant, error) {
	name, address := seat.SplitName(spec)
	kind, rest, hasKind := strings.Cut(address, ":")
	parsed, err := seat.Parse(address)
	entrant := &refereev1.Entrant{Name: name, Agent: address}
	switch {
	case err != nil:
		return nil, err
	case parsed.Kind == seat.Path:
		path := resolve(dir, parsed.Target)
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("there is no agent at %s", path)
		}
		_, options := seat.CutOptions(address)
		entrant.Agent = path + options
		if address == strings.TrimSpace(spec) {
			entrant.Name = plain.Line(nameOf(path, info)+options, maxNameBytes)
		}
	case parsed.Kind == seat.Unix:
		entrant.Agent = kind + ":" + resolve(dir, rest)
	case hasKind && parsed.Kind != seat.BuiltIn && !parsed.Remote():
		entrant.Directory = dir
	}
	return entrant, nil
}

// inFolder returns an entrant for each folder, archive and source file in a folder.
func (e agentEntry) inFolder(folder string) ([]*refereev1.Entrant, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("expected a folder of agents, or a list such as [random, greedy]: %w", err)
	}
	var entrants []*refereev1.Entrant
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "__") { // such as __MACOSX
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		isSource := slices.Contains([]string{".py", ".js", ".go", ".java", ".cpp"}, strings.ToLower(filepath.Ext(path)))
		if info.IsDir() || isSource || bundle.IsArchive(entry.Name()) {
			entrant := &refereev1.Entrant{Name: nameOf(path, info), Agent: path, MaxMatches: e.MaxMatches}
			entrants = append(entrants, entrant)
		}
	}
	if len(entrants) == 0 {
		return nil, fmt.Errorf("%s holds no agent: give each a folder, a zip or a source file", folder)
	}
	return entrants, nil
}

func nameOf(path string, info os.FileInfo) string {
	if info.IsDir() {
		return plain.Line(filepath.Base(path), maxNameBytes)
	}
	return plain.Line(strings.TrimSuffix(stem(path), ".tar"), maxNameBytes)
}

func resolve(dir, path string) string {
	path = fromWindows(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// fromWindows lets a file that was written on Windows work anywhere.
func fromWindows(path string) string { return strings.ReplaceAll(path, `\`, "/") }
