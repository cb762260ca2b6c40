package assignment

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// template is an example of an assignment, which a game brings.
type template struct {
	name     string
	examples fs.FS // which has a folder of that name
}

func templatesOf(games game.Catalog) (templates []template) {
	for _, kind := range games {
		exampler, ok := kind.(game.Exampler)
		if !ok {
			continue
		}
		files, _ := fs.Glob(exampler.Examples(), "*/"+File) // the pattern is valid
		for _, file := range files {
			templates = append(templates, template{name: path.Dir(file), examples: exampler.Examples()})
		}
	}
	return templates
}

// Templates returns the names that Template takes.
func Templates(games game.Catalog) (names []string) {
	for _, t := range templatesOf(games) {
		names = append(names, t.name)
	}
	return names
}

// Template returns the files of an example, by name, with a secret drawn from random.
func Template(games game.Catalog, name string, random io.Reader) (map[string][]byte, error) {
	for _, t := range templatesOf(games) {
		if t.name == name {
			return t.files(random)
		}
	}
	return nil, fmt.Errorf(
		"there is no template called %.40q: choose from %s",
		name,
		strings.Join(Templates(games), ", "),
	)
}

func (t template) files(random io.Reader) (map[string][]byte, error) {
	var key [32]byte
	if _, err := io.ReadFull(random, key[:]); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, file := range []string{File, HiddenFile} {
		text, err := fs.ReadFile(t.examples, path.Join(t.name, file))
		if err != nil {
			return nil, err
		}
		files[file] = bytes.ReplaceAll(text, []byte("$SECRET"), hex.AppendEncode(nil, key[:]))
	}
	return files, nil
}
