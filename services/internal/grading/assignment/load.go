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

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/game"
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

	// exampleSecret is the one that the manual shows.
	exampleSecret = "put-32-or-more-random-characters-here"
)

// loader is an assignment while it is read.
type loader struct {
	*Assignment
	fsys   fs.FS
	folder string // where fsys is on this machine, if it is
	// withheld are files in the game's folder that must not be packed with the game.
	withheld     []string
	hiddenSecret string // as hidden.yaml has it

	games       game.Catalog
	info        game.Info
	visibleFile *yamlfile.File
	keys        visibleKeys
	clock       *matchv1.Clock
	limits      *matchv1.Limits

	decodeYAML decodeFunc

	bytes, matches int // so far
	// slowSteps build scenarios and matches. They wait until every quick check has passed.
	slowSteps []func() error
}

type decodeFunc func(name string, data []byte, into any) (*yamlfile.File, error)

// part is assignment.yaml or hidden.yaml while it is read, with the files that it names.
type part struct {
	*loader
	*yamlfile.File
	secret game.Secret // nil in the visible one
	files  map[string][]byte
}

// Read loads the assignment in a folder, or in a YAML file of any name.
func Read(games game.Catalog, path string) (*Assignment, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no assignment at %s: `palestra assignment init` writes one", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return loadNew(games, os.DirFS(path), path, File)
	case filepath.Base(path) == HiddenFile:
		return nil, fmt.Errorf("%s is only the hidden part: name its folder", path)
	}
	return loadNew(games, os.DirFS(filepath.Dir(path)), filepath.Dir(path), filepath.Base(path))
}

// Load reads and checks the assignment at the root of fsys. It does not check that the
// built-in agents which it names exist: CheckBuiltIns does.
func Load(games game.Catalog, fsys fs.FS) (*Assignment, error) {
	return loadNew(games, fsys, "", File)
}

// LoadStored is Load for an assignment that a server has already accepted, perhaps under
// an older release. Marks rest on it, so it keeps the meaning that it had then.
func LoadStored(games game.Catalog, fsys fs.FS) (*Assignment, error) {
	return load(games, fsys, "", File, yamlfile.DecodeStored)
}

// loadNew is load with the checks that an assignment which a server already holds is spared.
func loadNew(games game.Catalog, fsys fs.FS, folder, name string) (*Assignment, error) {
	if _, err := fs.Stat(fsys, HiddenFile); err != nil {
		entries, _ := fs.ReadDir(fsys, ".") // load reports a folder that cannot be read
		for _, entry := range entries {
			misnamed := []string{HiddenFile, "hidden.yml", HiddenFile + ".txt"}
			if slices.Contains(misnamed, strings.ToLower(entry.Name())) {
				const format = "%s would be ignored, with all its cases: rename it to %s"
				return nil, fmt.Errorf(format, filepath.Join(folder, entry.Name()), HiddenFile)
			}
		}
	}
	return load(games, fsys, folder, name, yamlfile.Decode)
}

func load(games game.Catalog, fsys fs.FS, folder, name string, decode decodeFunc) (*Assignment, error) {
	read := func(withheld []string) (*loader, error) {
		a := &Assignment{visibleFiles: map[string][]byte{}, hiddenFiles: map[string][]byte{}}
		l := &loader{Assignment: a, games: games, fsys: fsys, folder: folder, decodeYAML: decode, withheld: withheld}
		return l, l.readFiles(name)
	}
	l, err := read(nil)
	if err != nil {
		return nil, err
	}
	// Every match names the game by its files, so all must be planned again without these.
	if withheld := l.toWithhold(); len(withheld) > 0 {
		if l, err = read(withheld); err != nil {
			return nil, err
		}
	}
	if err := l.keepGameFiles(); err != nil {
		return nil, err
	}
	for _, step := range l.slowSteps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if name == File { // A file of another name may be in a folder whose README.md is about something else.
		l.readStatement()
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
	l.visibleFile = visible.File
	steps := []func() error{
		visible.readGame, visible.readSettings, visible.readLimits, visible.readEnvironment, visible.planLadder,
	}
	for _, step := range steps {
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
	return visible.addWarmUp()
}

func (l *loader) readHidden() error {
	var keys hiddenKeys
	hidden := part{loader: l, files: l.hiddenFiles}
	if err := hidden.decode(HiddenFile, HiddenFile, &keys); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if len(keys.Secret) < minSecretBytes {
		const format = "the secret must be at least %d random characters, such as `openssl rand -hex 32` prints"
		return hidden.Errorf("secret", format, minSecretBytes)
	}
	if keys.Secret == exampleSecret {
		hidden.warn("secret", "anyone can read this secret in the manual: use what `openssl rand -hex 32` prints")
	}
	l.hiddenSecret = keys.Secret
	hidden.secret = game.Secret(keys.Secret)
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

func (l *loader) read(name string, limit int) ([]byte, error) { return l.readIn(l.fsys, name, limit) }

func (l *loader) readIn(folder fs.FS, name string, limit int) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is too big: the limit is %d bytes", filepath.Join(l.folder, name), limit)
	}
	return data, cmp.Or(err, l.countBytes(len(data)))
}

// countBytes counts some bytes against the limit.
func (l *loader) countBytes(bytes int) error {
	l.bytes += bytes
	if l.bytes > MaxBytes {
		return fmt.Errorf("the assignment's files are more than the limit of %d MiB", MaxBytes>>20)
	}
	return nil
}

// refuse returns an error if any of some keys, which do not suit the game, is given.
func (p part) refuse(prefix string, keys ...string) error {
	for _, key := range keys {
		if p.Has(prefix + key) {
			return p.Errorf(prefix+key, "%s means nothing in a %s assignment: remove it", key, p.Game)
		}
	}
	return nil
}

func (p part) checkFailures(prefix string, keys failureKeys) error {
	check := func(key string, rule Failure) error {
		if rule != "" && rule != Partial && rule != Zero {
			return p.Errorf(prefix+key, "%s must be %s or %s, not %.40q", key, Partial, Zero, rule)
		}
		return nil
	}
	return cmp.Or(check("on_timeout", keys.OnTimeout), check("on_crash", keys.OnCrash))
}

func (p part) warn(key, format string, args ...any) {
	p.Warnings = append(p.Warnings, p.Errorf(key, format, args...).Error())
}

func item(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }
