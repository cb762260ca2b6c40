package recipe

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/unicode/norm"

	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// maxCommandBytes keeps a command within what every system can start.
const maxCommandBytes = 4096

// settings is agent.yaml.
type settings struct {
	Program   `yaml:",inline"`
	Protocol  Protocol `yaml:"protocol"`
	StateFile string   `yaml:"state_file"`
}

// Program holds the keys that say how any program is built and run.
type Program struct {
	Main  string    `yaml:"main"`
	Build string    `yaml:"build"`
	Run   string    `yaml:"run"`
	Needs []Runtime `yaml:"needs"`
}

// Recipe returns the recipe of a program that speaks JSON lines. The keys must have been read
// from file, and must give main or run.
func (p Program) Recipe(b *bundle.Bundle, file *yamlfile.File) (Recipe, error) {
	f := newFiles(b, nil, false)
	s := settings{Program: p.cleaned(), Protocol: Stdio}
	if err := s.check(f, file); err != nil {
		return Recipe{}, err
	}
	return s.recipe(f)
}

func (p Program) cleaned() Program {
	p.Build = strings.TrimSpace(p.Build)
	p.Run = strings.TrimSpace(p.Run)
	if p.Main != "" {
		p.Main = cleanMain(p.Main)
	}
	return p
}

// isSettings reports whether a file is agent.yaml. Editors on Windows may add ".txt" to it.
func isSettings(name string) bool {
	return slices.Contains([]string{bundle.Settings, "agent.yml", bundle.Settings + ".txt"}, strings.ToLower(name))
}

// cleanMain spells a path as a bundle does.
func cleanMain(main string) string {
	return path.Clean(norm.NFC.String(strings.ReplaceAll(main, `\`, "/")))
}

func readSettings(f *Files) (s settings, err error) {
	i := slices.IndexFunc(f.names, isSettings)
	if i < 0 {
		return s, nil
	}
	file, err := yamlfile.Decode(f.names[i], f.Data(f.names[i]), &s)
	if err != nil {
		return s, err
	}
	s.Program = s.cleaned()
	if s.StateFile != "" && s.Protocol == "" {
		s.Protocol = Controller
	}
	return s, s.check(f, file)
}

func (s settings) check(f *Files, file *yamlfile.File) error {
	for key, command := range map[string]string{"build": s.Build, "run": s.Run} {
		if len(command) > maxCommandBytes || strings.ContainsRune(command, 0) {
			return file.Errorf(key, "a command must be text of at most %d bytes", maxCommandBytes)
		}
	}
	protocols := f.interfaces.protocols()
	adapter := f.interfaces.adapterFor(s.Protocol)
	switch {
	case s.Protocol != "" && !slices.Contains(protocols, string(s.Protocol)):
		choices := english.WordSeries(protocols, "or")
		return file.Errorf("protocol", "the protocol must be %s, not %q", choices, s.Protocol)
	case s.Main != "" && s.Run != "":
		return file.Errorf("main", "give either main, to have the program built and run in the usual way, or run")
	case s.Build != "" && s.Run == "":
		return file.Errorf("build", "build needs run too: the command that starts what was built")
	case s.Main != "" && !slices.Contains(f.names, s.Main):
		return file.Errorf("main", "there is no file %q that can be used; the files are %s", s.Main, list(f.names))
	case s.Main != "" && LanguageOf(s.Main) == "" && !IsExecutable(f.Data(s.Main)):
		return file.Errorf("main",
			"%q is not a Python, JavaScript, Go, Java or C++ program: give run in place of main", s.Main)
	case adapter != nil && (s.Run != "" || s.Main != "" && LanguageOf(s.Main) != LanguageOf(adapter.Main)):
		language := map[Language]string{CPP: "C++", Python: "Python", JavaScript: "JavaScript"}[LanguageOf(adapter.Main)]
		return file.Errorf("protocol", "the protocol %s needs a %s file as main, and no run", s.Protocol, language)
	case s.StateFile != "" && s.Protocol != Controller:
		return file.Errorf("state_file", "only the protocol %s has a state file", Controller)
	case s.StateFile != "" && !isPlainName(s.StateFile):
		example := f.interfaces.controller().ExampleStateFile
		return file.Errorf("state_file", "the state file must be a plain name, such as %s", example)
	}
	return nil
}

// isPlainName reports whether a name is that of a file directly inside a folder.
func isPlainName(name string) bool {
	const maxNameBytes = 255
	return filepath.IsLocal(name) && filepath.Base(name) == name && name != "." && len(name) <= maxNameBytes
}
