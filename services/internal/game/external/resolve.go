package external

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
)

// IsPath reports whether what a user wrote for a game is a path, and not a name or an address.
func IsPath(written string) bool { return !IsService(written) && strings.ContainsAny(written, `./\`) }

// Resolve returns the game that a user's own command or file means: one of a catalog's by its
// name, a folder, or a service. A relative path starts from base, which may be empty.
//
// It reads this machine's files and dials, so a server must not call it with a client's text.
func Resolve(ctx context.Context, games game.Catalog, written, base string) (game.Kind, error) {
	named, unknown := games.Named(written)
	if unknown == nil {
		return named, nil
	}
	location := strings.ReplaceAll(written, `\`, "/")
	if base != "" && !filepath.IsAbs(location) {
		location = filepath.Join(base, location)
	}
	var kind *Kind
	var err error
	switch _, noManifest := os.Stat(filepath.Join(location, FileName)); {
	case IsService(written):
		kind, err = ReadService(ctx, written)
	case IsPath(written) || written != "" && noManifest == nil:
		kind, err = readPath(location)
	default:
		err = fmt.Errorf("%w, or a game's folder", unknown)
	}
	if err != nil {
		return nil, err
	}
	if err := games.CheckNewName(kind.Setup.GetGame()); err != nil {
		return nil, kind.manifest.file.Errorf("name", "%w", err)
	}
	return kind, nil
}

// readPath reads a game's folder, which may also be given by its game.yaml.
func readPath(location string) (*Kind, error) {
	info, err := os.Stat(location)
	folder, name := filepath.Dir(location), filepath.Base(location)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf(
			"there is no folder %.200q: `palestra game init python FOLDER` writes a new game",
			location,
		)
	case err != nil:
		return nil, err
	case info.IsDir():
		return Read(location)
	case name == FileName:
		return Read(folder)
	}
	if _, err := os.Stat(filepath.Join(folder, FileName)); err == nil {
		return nil, fmt.Errorf("%s is a file, and a game is a folder: give the folder %s, which has its %s",
			location, folder, FileName)
	}
	return nil, fmt.Errorf("%s is a file, and a game is a folder. Put it in one, beside a file %s like this:\n"+
		"  name: my-game\n  main: %s\n  seats: 2\n"+
		"and give that folder. `palestra game init python FOLDER` writes a whole example", location, FileName, name)
}
