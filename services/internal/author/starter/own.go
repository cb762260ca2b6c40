package starter

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"

	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// layOver puts the game's own starter in a language, if it has one, over the general one. In its
// files, $GAME stands for the game's location.
func (s *Starter) layOver(kind *external.Kind, l language, location string) error {
	own := map[string][]byte{}
	folder := kind.Starter(l.Name)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || bundle.LeavesOut(name) {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		own[name] = bytes.ReplaceAll(text, []byte("$GAME"), []byte(location))
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A submission for a course's interface has no main function and no SDK of its own.
	if adapter := kind.Adapter(); adapter != nil && own[adapter.Parts[0].Name] != nil {
		s.Main = adapter.Parts[0].Name
		s.files = map[string][]byte{}
	}
	maps.Copy(s.files, own)
	return nil
}
