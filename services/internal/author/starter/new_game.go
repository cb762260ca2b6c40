package starter

import (
	"bytes"
	"embed"
	"encoding/hex"
	"fmt"
	"go/format"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/recipe"
	"github.com/palestra-arena/palestra/services/internal/program/sdk"
)

//go:embed newgame/common newgame/go newgame/python/*.py newgame/python/*.yaml
var newGames embed.FS

// newGoGame is the import path of the Go game here. A copy is a module of its own.
const newGoGame = "github.com/palestra-arena/palestra/services/internal/author/starter/newgame/go"

// NewGame returns a small game that works, with an opponent, an assignment and a copy of the SDK.
// The assignment's secret is drawn from random.
func NewGame(language string, random io.Reader) (*Starter, error) {
	s := &Starter{files: sdk.Files(recipe.Language(language))}
	switch recipe.Language(language) {
	case recipe.Python:
		s.Main = "game.py"
	case recipe.Go:
		s.Main = "rules/rules.go"
		s.files["go.mod"] = sdk.GoMod("game")
	default:
		return nil, fmt.Errorf("there is no SDK for games in %.40q: choose python or go", language)
	}
	secret := make([]byte, 32)
	if _, err := io.ReadFull(random, secret); err != nil {
		return nil, err
	}
	for _, folder := range []string{"common", language} {
		if err := s.addGameFiles(path.Join("newgame", folder)); err != nil {
			return nil, err
		}
	}
	s.files["hidden.yaml"] = bytes.Replace(s.files["hidden.yaml"], []byte("$SECRET"), hex.AppendEncode(nil, secret), 1)
	return s, nil
}

func (s *Starter) addGameFiles(folder string) error {
	return fs.WalkDir(newGames, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := newGames.ReadFile(name)
		if err == nil && path.Ext(name) == ".go" {
			// Formatting puts the changed import in its place.
			text, err = format.Source(bytes.ReplaceAll(text, []byte(newGoGame), []byte("game")))
		}
		s.files[strings.TrimPrefix(name, folder+"/")] = text
		return err
	})
}
