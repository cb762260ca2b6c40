package recipe

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// AdapterGame is a game whose course has students write for an engine of its own.
type AdapterGame interface {
	// Adapter returns the game's adapter, or nil if it has none. It must not be changed.
	Adapter() *Adapter
}

// Adapter takes the place of a course's engine. It recognises the submissions that were written
// for that engine, and lays around them a main program that speaks JSON lines. It is what
// game.yaml gives as its interface.
type Adapter struct {
	// Name is what messages call a submission, after "a".
	Name string `yaml:"name"`
	// Protocol is the adapter's name in agent.yaml.
	Protocol Protocol `yaml:"protocol"`

	// Folder holds the adapter's own code, and Main is the file in it that starts the program.
	// A main file in C++ is compiled once for all submissions.
	Folder string `yaml:"folder"`
	Main   string `yaml:"main"`

	// Parts are the sources that every submission has. The first is its main file.
	Parts []Part `yaml:"files"`
	// Keyword is a word that the code of every submission has, if there is one. It tells them
	// from other agents that happen to have a file of the same name.
	Keyword string `yaml:"keyword"`
	// Into is the folder in which the course's engine keeps a submission's files.
	Into string `yaml:"into"`
	// Replaces and NeverCompile name, without extensions, the engine's own files that may come
	// with a submission. The first are left out. The second may still be included.
	Replaces     []string `yaml:"replaces"`
	NeverCompile []string `yaml:"never_compile"`
	// Options are given to the compiler with a submission in C++.
	Options []string `yaml:"options"`

	// Editions are the course's other editions, whose submissions are refused.
	Editions []Edition `yaml:"other_editions"`

	library map[string][]byte
	sum     [sha256.Size]byte
}

// Part is one source file of a submission.
type Part struct {
	Name string `yaml:"name"`
	// Defines is text by which the file is known even if a download has renamed it, such as
	// "Player::think".
	Defines string `yaml:"defines"`
	// Bridge is one of the adapter's files. It is compiled at the end of this one, so it can
	// hand the submission's classes to the main program.
	Bridge string `yaml:"bridge"`
}

// UnmarshalText reads the short form of a part, which is only its name.
func (p *Part) UnmarshalText(text []byte) error {
	p.Name = string(text)
	return nil
}

// Edition says how to recognise the submissions for another edition of a course.
type Edition struct {
	Name string `yaml:"name"`
	// Files are the names of its sources, without extensions.
	Files []string `yaml:"files"`
	// Uses are regular expressions for the identifiers that only it has.
	Uses []string `yaml:"uses"`
}

// defaultProtocol is the protocol of an adapter that names none.
const defaultProtocol Protocol = "course"

// Load checks an adapter, and reads its code from a game's folder. Errors are placed by errorf,
// which is given the key of the mistake.
func (a *Adapter) Load(folder fs.FS, errorf func(key, format string, args ...any) error) error {
	a.Protocol = cmp.Or(a.Protocol, defaultProtocol)
	a.Folder = cleanMain(a.Folder)
	a.Main = cleanMain(a.Main)
	a.Into = cleanMain(a.Into)
	if err := a.readLibrary(folder); err != nil {
		return errorf("folder", "give the folder of the game's that has the interface's code: %w", err)
	}
	language := LanguageOf(a.Main)
	switch {
	case a.Name == "":
		return errorf("name", "give what messages should call a submission, as in name: maze submission")
	case slices.Contains([]Protocol{Stdio, GRPC, Controller}, a.Protocol):
		return errorf("protocol", "the protocol %s is taken: choose another name", a.Protocol)
	case a.library[a.Main] == nil || !slices.Contains([]Language{CPP, Python, JavaScript}, language):
		return errorf("main", "main must be a C++, Python or JavaScript file in %s", a.Folder)
	case len(a.Parts) == 0:
		return errorf("files", "list the source files that every submission has")
	case !fs.ValidPath(a.Into):
		return errorf("into", "%.200q must be a folder inside the program's own", a.Into)
	}
	for i, part := range a.Parts {
		key := fmt.Sprintf("files[%d]", i)
		if LanguageOf(part.Name) != language || !isPlainName(part.Name) {
			return errorf(
				key,
				"%.200q must be the plain name of a source file in the language of %s",
				part.Name,
				a.Main,
			)
		}
		if part.Bridge != "" && (a.library[part.Bridge] == nil || language != CPP) {
			return errorf(key, "the bridge %.200q must be a C++ file in %s", part.Bridge, a.Folder)
		}
	}
	for i, edition := range a.Editions {
		if _, err := edition.errorPattern(); err != nil {
			return errorf(fmt.Sprintf("other_editions[%d].uses", i), "%w", err)
		}
	}
	a.sum = sha256.Sum256(fmt.Appendf(nil, "%q", *a))
	return nil
}

func (a *Adapter) readLibrary(folder fs.FS) error {
	if a.Folder == "." || folder == nil {
		return fs.ErrNotExist
	}
	a.library = map[string][]byte{}
	size := 0
	return fs.WalkDir(folder, a.Folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || bundle.LeavesOut(name) {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		a.library[strings.TrimPrefix(name, a.Folder+"/")] = data
		size += len(data)
		if size > maxLibraryBytes {
			return fmt.Errorf("it has more than the limit of %d MiB", maxLibraryBytes>>20)
		}
		return err
	})
}

const maxLibraryBytes = 16 << 20

// Library returns the adapter's own code, by path. It must not be changed.
func (a *Adapter) Library() map[string][]byte { return a.library }

// String returns a hash of all that the adapter is, so that it can be part of a build's key.
func (a *Adapter) String() string { return fmt.Sprintf("%x", a.sum) }

// errorPattern matches a compiler's error about one of the edition's identifiers. It is nil if
// the edition lists none.
func (e Edition) errorPattern() (*regexp.Regexp, error) {
	if len(e.Uses) == 0 {
		return nil, nil
	}
	return regexp.Compile(`error: .*(?:‘|')(` + strings.Join(e.Uses, "|") + `)(?:’|')`)
}

// Explain returns a likely reason for the errors in a compiler's log, or "".
func (a *Adapter) Explain(log string) string {
	for _, edition := range a.Editions {
		pattern, _ := edition.errorPattern() // Load has checked it
		if pattern == nil {
			continue
		}
		if match := pattern.FindStringSubmatch(log); match != nil {
			return fmt.Sprintf("it uses %s, so it seems to be for %s", match[1], edition.Name)
		}
	}
	return ""
}
