package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
)

// ownGame is a game that an assignment brings as a folder.
type ownGame struct {
	*external.Kind
	folder fs.FS
	// written is the folder's path from the assignment's, and home is its path among the
	// assignment's Files. They differ unless it is in a folder below the assignment's.
	written, home string
}

func (p part) readGame() (err error) {
	written := p.keys.Game
	switch {
	case written == "":
		return p.Errorf("game", "say which game it is, as in `game: %s` or `game: ./my-game`", p.games.Names()[0])
	case external.IsService(written):
		const format = "an assignment names a service through a folder, whose %s has the line `service: %.200s`"
		return p.Errorf("game", format, external.FileName, written)
	case external.IsPath(written):
		err = p.readOwnGame(written)
	default:
		p.Kind, err = p.games.Named(written)
		if err != nil {
			err = fmt.Errorf("%w, or a game's folder, as in ./my-game", err)
		}
	}
	if err != nil {
		return p.Errorf("game", "%w", err)
	}
	if p.Has("seats") {
		if p.Kind, err = game.WithSeats(p.Kind, p.keys.Seats); err != nil {
			return p.Errorf("seats", "%w", err)
		}
	}
	p.info = p.Kind.Info()
	p.Game = p.info.Name
	p.Games = p.games
	if p.own != nil {
		p.Games = p.games.With(p.Kind)
	}
	return nil
}

func (p part) readOwnGame(written string) (err error) {
	own := &ownGame{written: path.Clean(strings.ReplaceAll(written, `\`, "/"))}
	isInside := fs.ValidPath(own.written) && !strings.Contains(own.written, ":")
	switch {
	case isInside:
		own.folder, err = fs.Sub(p.fsys, own.written)
	case p.folder == "":
		_, err = pathInside(written)
	default:
		own.folder = os.DirFS(p.onDisk(own.written))
	}
	if err != nil {
		return err
	}
	switch info, err := fs.Stat(own.folder, "."); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no folder %.200q: `palestra game init python FOLDER` writes a new game", written)
	case err != nil || !info.IsDir():
		return fmt.Errorf("%.200q is not a folder: a game is a folder with a %s", written, external.FileName)
	}
	own.Kind, err = external.ReadFS(folderWithout{own.folder, p.withheld}, p.onDisk(own.written))
	if err != nil {
		return err
	}
	own.home = own.written
	if !isInside || own.written == "." {
		own.home = own.Info().Name
	}
	p.own = own
	p.Kind = own.Kind
	return p.games.CheckNewName(own.Info().Name)
}

// onDisk returns where a path from the assignment's folder leads.
func (l *loader) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(l.folder, name)
}

// hiddenInGame returns the files in the game's folder that only the hidden part names, by their
// paths there. A teacher may well keep a solution or a hidden map beside the game.
func (l *loader) hiddenInGame() (names []string) {
	if l.own == nil {
		return nil
	}
	gameFolder, _ := filepath.Abs(l.onDisk(l.own.written)) // without it, no path is inside
	gamesOwn := l.own.NamedFiles()
	for name := range l.hiddenFiles {
		if _, isVisible := l.visibleFiles[name]; isVisible {
			continue
		}
		location, _ := filepath.Abs(l.onDisk(name))
		if inGame, err := filepath.Rel(gameFolder, location); err == nil {
			names = append(names, filepath.ToSlash(inGame))
		}
		if inGame, ok := strings.CutPrefix(name, l.own.home+"/"); ok {
			names = append(names, inGame)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(gamesOwn, name) })
}

// toWithhold returns those of hiddenInGame that were packed with the game's program.
func (l *loader) toWithhold() []string {
	return slices.DeleteFunc(l.hiddenInGame(), func(name string) bool {
		return l.own.Files == nil || !slices.Contains(l.own.Files.Names(), name)
	})
}

// folderWithout is a folder whose listings leave some files out.
type folderWithout struct {
	fs.FS
	names []string
}

// ReadDir implements fs.ReadDirFS.
func (f folderWithout) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	isLeftOut := func(entry fs.DirEntry) bool { return slices.Contains(f.names, path.Join(name, entry.Name())) }
	return slices.DeleteFunc(entries, isLeftOut), err
}
