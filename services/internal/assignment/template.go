package assignment

import (
	"bytes"
	"embed"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
)

//go:embed templates
var templates embed.FS

// Templates returns the names that Template takes.
func Templates() []string { return []string{"knights-ladder", "belkan-mapping", "belkan-missions"} }

// Template returns the files of an example, by name, with a secret drawn from random.
func Template(name string, random io.Reader) (map[string][]byte, error) {
	if !slices.Contains(Templates(), name) {
		return nil, fmt.Errorf("there is no template called %.40q: choose from %s", name, strings.Join(Templates(), ", "))
	}
	var key [32]byte
	if _, err := io.ReadFull(random, key[:]); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, file := range []string{File, HiddenFile} {
		text, err := templates.ReadFile("templates/" + name + "/" + file)
		if err != nil {
			return nil, err
		}
		files[file] = bytes.ReplaceAll(text, []byte("$SECRET"), hex.AppendEncode(nil, key[:]))
	}
	return files, nil
}
