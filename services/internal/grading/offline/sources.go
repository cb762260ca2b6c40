package offline

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// basePrefix begins the names of the folders among the sources that are not students'.
const basePrefix = "palestra-"

// writeBaseCode empties the folder of sources, which is for the plagiarism checker JPlag.
// It then adds the code that any student may have had: the starters, which JPlag should
// ignore, and the built-in agents, which it should compare with.
func (j *Job) writeBaseCode(context.Context) error {
	if err := os.RemoveAll(j.Folder.path(sourcesFolder)); err != nil {
		return err
	}
	for _, language := range starter.Languages() {
		files, err := starter.New(game.Catalog{j.Assignment.Kind}, language, j.Assignment.Game)
		if err == nil {
			err = files.Write(j.Folder.path(sourcesFolder, basePrefix+"starters", language))
		}
		if err != nil {
			return err
		}
	}
	return fs.WalkDir(j.BuiltInSource, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(j.BuiltInSource, name)
		if err != nil {
			return err
		}
		return j.Folder.writeSource(basePrefix+"built-in", name, data)
	})
}

func (f *Folder) writeSources(slug string, b *bundle.Bundle, names []string) error {
	for _, name := range names {
		data, _ := b.File(name)
		if err := f.writeSource(slug, name, data); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) writeSource(slug, name string, data []byte) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return err
	}
	path := f.path(sourcesFolder, slug, local)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
