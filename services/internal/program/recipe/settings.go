package recipe

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// maxCommandBytes keeps a command within what every system can start.
const maxCommandBytes = 4096

// settings is agent.yaml.
type settings struct {
	Main      string    `yaml:"main"`
	Build     string    `yaml:"build"`
	Run       string    `yaml:"run"`
	Protocol  Protocol  `yaml:"protocol"`
	StateFile string    `yaml:"state_file"`
	Needs     []Runtime `yaml:"needs"`
}

// isSettings allows for editors on Windows, which add ".txt" without showing it.
func isSettings(name string) bool {
	return slices.Contains([]string{bundle.Settings, "agent.yml", bundle.Settings + ".txt"}, strings.ToLower(name))
}

// cleanMain spells a path as a bundle does.
func cleanMain(main string) string {
	return path.Clean(norm.NFC.String(strings.ReplaceAll(main, `\`, "/")))
}

func readSettings(t *tree) (s settings, err error) {
	i := slices.IndexFunc(t.names, isSettings)
	if i < 0 {
		return s, nil
	}
	file, err := yamlfile.Decode(t.names[i], t.data(t.names[i]), &s)
	if err != nil {
		return s, err
	}
	s.Build, s.Run = strings.TrimSpace(s.Build), strings.TrimSpace(s.Run)
	if s.Main != "" {
		s.Main = cleanMain(s.Main)
	}
	if s.StateFile != "" && s.Protocol == "" {
		s.Protocol = Controller
	}
	return s, s.check(t, file)
}

func (s settings) check(t *tree, file *yamlfile.File) error {
	for key, command := range map[string]string{"build": s.Build, "run": s.Run} {
		if len(command) > maxCommandBytes || strings.ContainsRune(command, 0) {
			return file.Errorf(key, "a command must be text of at most %d bytes", maxCommandBytes)
		}
	}
	switch {
	case !slices.Contains([]Protocol{"", Stdio, GRPC, Controller, Jugador}, s.Protocol):
		return file.Errorf("protocol", "the protocol must be %s, %s, %s or %s, not %q", Stdio, GRPC, Controller, Jugador, s.Protocol)
	case s.Main != "" && s.Run != "":
		return file.Errorf("main", "give either main, to have the program built and run in the usual way, or run")
	case s.Build != "" && s.Run == "":
		return file.Errorf("build", "build needs run too: the command that starts what was built")
	case s.Main != "" && !slices.Contains(t.names, s.Main):
		return file.Errorf("main", "there is no file %q that can be used; the files are %s", s.Main, list(t.names))
	case s.Main != "" && languageOf(s.Main) == "" && !IsExecutable(t.data(s.Main)):
		return file.Errorf("main", "%q is not a Python, JavaScript, Go, Java or C++ program: give run in place of main", s.Main)
	case s.Protocol == Jugador && (s.Run != "" || s.Main != "" && languageOf(s.Main) != CPP):
		return file.Errorf("protocol", "the protocol %s needs a C++ file as main, and no run", Jugador)
	case s.StateFile != "" && s.Protocol != Controller:
		return file.Errorf("state_file", "only the protocol %s has a state file", Controller)
	case s.StateFile != "" && (!filepath.IsLocal(s.StateFile) || filepath.Base(s.StateFile) != s.StateFile || s.StateFile == "." || len(s.StateFile) > 255):
		return file.Errorf("state_file", "the state file must be a plain name, such as tablero.json")
	}
	return nil
}
