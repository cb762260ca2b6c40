package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/services/internal/bundle"
	"github.com/palestra-arena/palestra/services/internal/games"
	"github.com/palestra-arena/palestra/services/internal/sandbox"
	"github.com/palestra-arena/palestra/services/internal/span"
	"github.com/palestra-arena/palestra/services/internal/starter"
	"github.com/palestra-arena/palestra/services/internal/yamlfile"
)

// The limits of an assignment.
const (
	MaxCases   = 100
	MaxMatches = 2000 // for one submission
	MaxBytes   = 64 << 20

	maxPoints      = 100_000
	maxNameBytes   = 100
	minSecretBytes = 32
)

const (
	defaultStall   = 10 * time.Second
	defaultReplays = 4
)

// loader is an assignment while it is read.
type loader struct {
	*Assignment
	fsys   fs.FS
	folder string // what errors call fsys
	keys   visibleFile
	clock  *matchv1.Clock
	limits *matchv1.Limits

	decodeYAML decodeFunc

	bytes, matches int // so far
	// slowSteps draw maps and set up worlds. They wait until every quick check has passed.
	slowSteps []func() error
}

type decodeFunc func(name string, data []byte, into any) (*yamlfile.File, error)

// part is one of the two files.
type part struct {
	*loader
	*yamlfile.File
	secret secret // nil in the visible one
	files  map[string][]byte
}

// Read loads the assignment in a folder, or in a YAML file of any name.
func Read(path string) (*Assignment, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no assignment at %s: `palestra assignment init` writes one", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return load(os.DirFS(path), path, File, yamlfile.Decode)
	case filepath.Base(path) == HiddenFile:
		return nil, fmt.Errorf("%s is only the hidden part: name its folder", path)
	}
	return load(os.DirFS(filepath.Dir(path)), filepath.Dir(path), filepath.Base(path), yamlfile.Decode)
}

// Load reads and checks the assignment at the root of fsys. Whether its built-in
// agents exist is for the seats to say.
func Load(fsys fs.FS) (*Assignment, error) { return load(fsys, "", File, yamlfile.Decode) }

// LoadStored is Load for an assignment that a server has already accepted, perhaps under
// an older release. Marks rest on it, so it keeps the meaning that it had then.
func LoadStored(fsys fs.FS) (*Assignment, error) { return load(fsys, "", File, yamlfile.DecodeStored) }

func load(fsys fs.FS, folder, name string, decode decodeFunc) (*Assignment, error) {
	l := &loader{Assignment: &Assignment{visibleFiles: map[string][]byte{}}, fsys: fsys, folder: folder, decodeYAML: decode}
	if err := l.readFiles(name); err != nil {
		return nil, err
	}
	for _, step := range l.slowSteps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l.Assignment, nil
}

// readFiles reads the visible file, which has the given name, and then the hidden one.
func (l *loader) readFiles(name string) error {
	l.keys.Replays = defaultReplays
	visible := part{loader: l, files: l.visibleFiles}
	if err := visible.decode(name, File, &l.keys); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no %s: `palestra assignment init` writes one", filepath.Join(l.folder, name))
	} else if err != nil {
		return err
	}
	for _, step := range []func() error{visible.readSettings, visible.readRules, visible.readLimits} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := visible.readMarks(l.keys.Marks); err != nil {
		return err
	}
	if err := l.readHidden(); err != nil {
		return err
	}
	switch {
	case len(l.Cases) > 0:
		return nil
	case l.Tournament == nil:
		return visible.Errorf("cases", "there is nothing to grade: list some cases, here or in %s", HiddenFile)
	}
	warmUp, err := visible.warmUp()
	if err != nil {
		return err
	}
	l.Cases = []Case{warmUp}
	return nil
}

func (l *loader) readHidden() error {
	var keys hiddenFile
	hidden := part{loader: l, files: map[string][]byte{}}
	if err := hidden.decode(HiddenFile, HiddenFile, &keys); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if len(keys.Secret) < minSecretBytes {
		return hidden.Errorf("secret", "the secret must be at least %d random characters, such as `openssl rand -hex 32` prints", minSecretBytes)
	}
	hidden.secret, l.hiddenFiles = secret(keys.Secret), hidden.files
	return hidden.readMarks(keys.Marks)
}

// decode reads the part's YAML file, and keeps it under its usual name.
func (p *part) decode(name, usual string, into any) error {
	data, err := p.read(name, yamlfile.MaxBytes)
	if err != nil {
		return err
	}
	p.files[usual] = data
	p.File, err = p.decodeYAML(filepath.Join(p.folder, name), data, into)
	return err
}

func (l *loader) read(name string, limit int) ([]byte, error) {
	file, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is too big: the limit is %d bytes", filepath.Join(l.folder, name), limit)
	}
	return data, cmp.Or(err, l.book(len(data)))
}

// book counts some bytes against the limit.
func (l *loader) book(bytes int) error {
	if l.bytes += bytes; l.bytes > MaxBytes {
		return fmt.Errorf("the assignment's files are more than the limit of %d MiB", MaxBytes>>20)
	}
	return nil
}

func (p part) readSettings() error {
	k := p.keys
	k.Game = strings.ToLower(k.Game)
	if k.Game == "" {
		return p.Errorf("game", "say which game it is, with `game: %s` or `game: %s`", games.Knights, games.Belkan)
	}
	if _, err := games.Named(k.Game); err != nil {
		return p.Errorf("game", "%w", err)
	}
	if err := k.Late.Check(); err != nil {
		return p.Errorf("late", "%w", err)
	}
	if k.Replays < 0 {
		return p.Errorf("replays", "the number of replays cannot be below 0")
	}
	for i, language := range k.Languages {
		k.Languages[i] = strings.ToLower(language)
		if !slices.Contains(starter.Languages(), k.Languages[i]) {
			return p.Errorf(item("languages", i), "there is no language called %.40q: use %s", language, strings.Join(starter.Languages(), ", "))
		}
	}
	for i, name := range k.Required {
		if bundle.LeavesOut(name) {
			return p.Errorf(item("required", i), "%.80q is left out of every submission, as documents and hidden files are, so it cannot be required", name)
		}
	}
	p.Name = cmp.Or(strings.TrimSpace(plain.Line(k.Name, maxNameBytes)), "Assignment")
	p.Game, p.Languages, p.Required, p.Replays, p.Late = k.Game, k.Languages, k.Required, k.Replays, k.Late
	return p.checkFailures("", k.Failures)
}

func (p part) readRules() error {
	if p.Game != games.Belkan {
		return p.refuse("", "rules", "steps", "limits.stall")
	}
	k := &p.keys
	k.Rules = cmp.Or(strings.ToLower(k.Rules), string(belkan.Missions))
	if k.Rules != string(belkan.Missions) && k.Rules != string(belkan.Mapping) {
		return p.Errorf("rules", "the rules must be %s or %s, not %.40q", belkan.Missions, belkan.Mapping, k.Rules)
	}
	if !p.Has("steps") {
		k.Steps = belkan.Steps
	}
	if k.Steps < 1 || k.Steps > belkangame.MaxSteps {
		return p.Errorf("steps", "a match must have from 1 to %d steps", belkangame.MaxSteps)
	}
	return nil
}

func (p part) readLimits() error {
	limits := p.keys.Limits
	game, _ := games.Named(p.Game)
	p.clock = game.Clock()
	if p.Game == games.Belkan {
		if limits.Stall != nil && limits.Clock.MoveTime != nil {
			return p.Errorf("limits.stall", "stall and move_time are the same limit: keep one")
		}
		p.clock.MoveSeconds = cmp.Or(limits.Stall, new(span.Span(defaultStall))).Seconds()
	}
	if err := referee.CheckClock(limits.Clock.Apply(p.clock)); err != nil {
		return p.Errorf("limits", "%w", err)
	}
	p.limits = limits.Resources.Proto()
	if err := sandbox.CheckLimits(p.limits); err != nil {
		return p.Errorf("limits", "%w", err)
	}
	if limits.Budget != nil {
		p.Budget = time.Duration(*limits.Budget)
	}
	return nil
}

// refuse returns an error if any of some keys, which are the other game's, is given.
func (p part) refuse(under string, keys ...string) error {
	for _, key := range keys {
		if p.Has(under + key) {
			return p.Errorf(under+key, "%s means nothing in a %s assignment: remove it", key, p.Game)
		}
	}
	return nil
}

func (p part) checkFailures(under string, keys failureKeys) error {
	for i, rule := range []Failure{keys.OnTimeout, keys.OnCrash} {
		if key := []string{"on_timeout", "on_crash"}[i]; rule != "" && rule != Partial && rule != Zero {
			return p.Errorf(under+key, "%s must be %s or %s, not %.40q", key, Partial, Zero, rule)
		}
	}
	return nil
}

func (p part) warn(key, format string, args ...any) {
	p.Warnings = append(p.Warnings, p.Errorf(key, format, args...).Error())
}

func item(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }
