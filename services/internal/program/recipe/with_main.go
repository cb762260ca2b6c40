package recipe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// WithMain returns a bundle whose agent.yaml says that the agent starts at main. It keeps
// what a valid agent.yaml said of the protocol and the runtimes, and drops its commands.
func WithMain(b *bundle.Bundle, games game.Catalog, main string) (*bundle.Bundle, error) {
	f := newFiles(b, games, false)
	main = cleanMain(main)
	if !slices.Contains(f.names, main) {
		return nil, fmt.Errorf("there is no file %.200q: the files are %s", main, list(f.names))
	}
	earlier, err := readSettings(f)
	if err != nil {
		earlier = settings{}
	}
	text, err := json.Marshal(map[string]any{ // JSON is YAML
		"main": main, "protocol": earlier.Protocol, "state_file": earlier.StateFile, "needs": earlier.Needs,
	})
	if err != nil {
		return nil, err
	}
	files := []bundle.File{fileWith(bundle.Settings, text)}
	for _, name := range slices.DeleteFunc(b.Names(), isSettings) {
		files = append(files, fileWith(name, f.Data(name)))
	}
	return bundle.PackFiles(files)
}

func fileWith(name string, data []byte) bundle.File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return bundle.File{Name: name, Open: open}
}
