package external

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// MaxFilesBytes bounds a game's files, since every exported record carries them.
const MaxFilesBytes = 16 << 20

// Read reads the game in one of the user's own folders.
func Read(folder string) (*Kind, error) {
	kind, err := ReadFS(os.DirFS(folder), folder)
	if err != nil {
		return nil, err
	}
	kind.Path = folder
	return kind, nil
}

// ReadFS reads the game at the top of anyone's files. Errors call their folder name.
func ReadFS(folder fs.FS, name string) (*Kind, error) {
	m, err := manifestIn(folder, filepath.Join(name, FileName))
	if err != nil {
		return nil, err
	}
	kind := &Kind{manifest: m, folder: folder}
	program := m.Service
	var agents []*gamev1.Agent
	if m.Service == "" {
		if agents, err = kind.pack(); err != nil {
			return nil, err
		}
		program = kind.Files.Spec()
	} else if m.Main != "" || m.Run != "" || len(m.Agents) > 0 || !strings.HasPrefix(m.Service, "grpc") {
		return nil, m.file.Errorf("service", "a service is an address such as grpc://localhost:9000, "+
			"and its game.yaml has no main, run or agents")
	}
	if kind.Setup, err = m.setup(program, agents); err != nil {
		return nil, err
	}
	return kind, kind.checkNamedFiles()
}

// manifestIn reads the game.yaml of a folder. Errors call it name.
func manifestIn(folder fs.FS, name string) (*manifest, error) {
	file, err := folder.Open(FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s%s", name, missingManifestHint(folder))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, yamlfile.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m, err := readManifest(name, data)
	if err != nil || m.Interface == nil {
		return m, err
	}
	return m, m.Interface.Load(folder, func(key, format string, args ...any) error {
		return m.file.Errorf("interface."+key, format, args...)
	})
}

func missingManifestHint(folder fs.FS) string {
	entries, _ := fs.ReadDir(folder, ".") // with none, there is only the general hint
	for _, entry := range entries {
		if slices.Contains([]string{FileName, "game.yml", FileName + ".txt"}, strings.ToLower(entry.Name())) {
			return fmt.Sprintf(": rename %s", entry.Name())
		}
	}
	return ": a game's folder needs one, and `palestra game init python FOLDER` writes an example"
}

// checkNamedFiles returns an error if game.yaml names a file that is not there.
func (k *Kind) checkNamedFiles() error {
	m := k.manifest
	named := map[string]string{"statement": m.Statement}
	for _, setting := range m.FileSettings {
		named["settings."+setting] = fmt.Sprint(m.Settings[setting].JSON())
	}
	for _, key := range slices.Sorted(maps.Keys(named)) {
		if _, err := k.readOwn(named[key]); err != nil && named[key] != "" {
			return m.file.Errorf(key, "%w", err)
		}
	}
	return nil
}

// pack divides the folder into the game's files and those of each of its agents.
func (k *Kind) pack() ([]*gamev1.Agent, error) {
	m := k.manifest
	if m.Main == "" && m.Run == "" {
		return nil, m.file.Errorf("main", "say which file starts the game, as in main: game.py")
	}
	names, err := m.publishedFiles(k.folder)
	if err != nil {
		return nil, m.file.Errorf("", "the game's folder cannot be read: %w", err)
	}
	own := slices.DeleteFunc(slices.Clone(names), m.belongsToAgent)
	if k.Files, err = bundle.PackFiles(m.withWrapper(filesIn(k.folder, own))); err != nil {
		return nil, m.file.Errorf("", "the game's files: %w", err)
	}
	if size := len(k.Files.Bytes()); size > MaxFilesBytes {
		return nil, m.file.Errorf("exclude", "the game's files have %d MiB, and the limit is %d MiB: "+
			"list those that it does not need under exclude", size>>20, MaxFilesBytes>>20)
	}
	if _, err := m.Recipe(k.Files, m.file); err != nil {
		return nil, err
	}
	return k.packAgents(names)
}

func filesIn(folder fs.FS, names []string) []bundle.File {
	files := make([]bundle.File, len(names))
	for i, name := range names {
		files[i] = bundle.File{Name: name, Open: func() (io.ReadCloser, error) { return folder.Open(name) }}
	}
	return files
}

// ReadBundle reads the game in a bundle, such as the Files of a Kind.
func ReadBundle(files *bundle.Bundle) (*Kind, error) {
	folder, err := zip.NewReader(bytes.NewReader(files.Bytes()), int64(len(files.Bytes())))
	if err != nil {
		return nil, err
	}
	return ReadFS(folder, "")
}

// Recipe returns how a game's files are built and run.
func Recipe(files *bundle.Bundle) (recipe.Recipe, error) {
	data, _ := files.File(FileName)
	m, err := readManifest(FileName, data)
	if err != nil {
		return recipe.Recipe{}, err
	}
	return m.Recipe(files, m.file)
}
