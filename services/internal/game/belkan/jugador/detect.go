// Package jugador runs the C++ submissions of the Belkan course unchanged. Such a
// submission, a "player", defines the class ComportamientoJugador in jugador.cpp.
//
// The folder engine has the headers that a player expects, and a main function that speaks
// JSON lines and prints the stack of a crash.
package jugador

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

const (
	// playerFolder is where the course's engine keeps jugador.cpp.
	playerFolder = "Comportamientos_Jugador"
	// playerStem is the name of the player's source and header, without the extension.
	playerStem = "jugador"
)

// Adapter is the recipe.Adapter for the course's engine.
type Adapter struct{}

// Info implements recipe.Adapter.
func (Adapter) Info() recipe.AdapterInfo {
	return recipe.AdapterInfo{
		Protocol:    "jugador",
		Name:        "Belkan player",
		Description: "player for the Belkan course's engine",
	}
}

// IsMain implements recipe.Adapter. It knows a player by its think method too, since a
// download or a learning platform may have renamed the file.
func (Adapter) IsMain(files *recipe.Files, name string) bool {
	if recipe.LanguageOf(name) != recipe.CPP {
		return false
	}
	if strings.Contains(files.Text(name), "ComportamientoJugador::think") {
		return true
	}
	if !hasPlayerStem(name) || files.HasMain(name) {
		return false
	}
	// "Jugador" is Spanish for "player", so a controller may have a file of that name too.
	withHeader := files.Filter(func(other string) bool {
		return path.Dir(other) == path.Dir(name) && hasPlayerStem(other)
	})
	return !files.HasControllerReply(withHeader)
}

func hasPlayerStem(name string) bool { return bundle.Stem(name) == playerStem }

// FindMain implements recipe.Adapter. It leaves out exact copies.
func (a Adapter) FindMain(files *recipe.Files) []string {
	// An agent of another kind may have a class of the same name, but not in such a file.
	playerFiles := files.Filter(func(name string) bool {
		return strings.Contains(bundle.Stem(name), playerStem) && strings.Contains(files.Text(name), "Comportamiento")
	})
	if len(playerFiles) == 0 {
		return nil
	}
	found := files.Filter(func(name string) bool { return a.IsMain(files, name) })
	found = recipe.Prefer(found, hasPlayerStem)
	found = slices.CompactFunc(found, func(x, y string) bool { return bytes.Equal(files.Data(x), files.Data(y)) })
	// The one in the engine's own folder is preferred, unless there is one in the top folder.
	if slices.ContainsFunc(found, func(name string) bool { return path.Dir(name) == "." }) {
		return found
	}
	return recipe.Prefer(found, func(name string) bool {
		return strings.EqualFold(path.Base(path.Dir(name)), playerFolder)
	})
}

// Helpers implements recipe.Adapter. They are the files beside the player whose headers
// it includes, except the engine's own files and older versions of the player.
func (a Adapter) Helpers(files *recipe.Files, main string) []string {
	engineStems := []string{"aldeano", "perro", "personaje", "comportamiento", "entidad"}
	sources := files.OtherSources(main)
	beside := files.Filter(func(name string) bool {
		isCode := recipe.IsHeader(name) || slices.Contains(sources, name)
		return isCode && path.Dir(name) == path.Dir(main) && !slices.Contains(engineStems, bundle.Stem(name))
	})
	included := includedStems(files, main, beside)

	var helpers []string
	for _, name := range beside {
		if recipe.IsHeader(name) || files.HasMain(name) || a.IsMain(files, name) {
			continue
		}
		// Some of the class's methods may be in a file of their own.
		if included[bundle.Stem(name)] || strings.Contains(files.Text(name), "ComportamientoJugador::") {
			helpers = append(helpers, name)
		}
	}
	return files.WithoutIncluded(main, helpers)
}

// includedStems returns the stems of all that a player includes, directly or through the
// files beside it.
func includedStems(files *recipe.Files, main string, beside []string) map[string]bool {
	unread := []string{main}
	for _, name := range beside {
		if recipe.IsHeader(name) && hasPlayerStem(name) {
			unread = append(unread, name)
		}
	}
	included := map[string]bool{playerStem: true}
	for i := 0; i < len(unread); i++ { // The list grows as it is read.
		for _, file := range recipe.Includes(files.Text(unread[i])) {
			stem := bundle.Stem(file)
			if included[stem] {
				continue
			}
			included[stem] = true
			for _, name := range beside {
				if bundle.Stem(name) == stem {
					unread = append(unread, name)
				}
			}
		}
	}
	return included
}
