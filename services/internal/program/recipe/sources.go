package recipe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// PlayerFolder is where the Belkan course's engine keeps jugador.cpp.
const PlayerFolder = "Comportamientos_Jugador"

var include = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]`)

// Includes returns the paths that a C++ file includes.
func Includes(text string) (paths []string) {
	for _, match := range include.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

// sources returns the files to compile, with main first.
func (t *tree) sources(main string, protocol Protocol) []string {
	language := languageOf(main)
	others := t.filter(func(name string) bool { return name != main && languageOf(name) == language && !isTest(name) })
	switch {
	case protocol == Jugador:
		others = t.helpers(main, others)
	case language == CPP:
		others = t.units(main, filter(others, func(name string) bool { return !t.hasMain(name) }))
	case language == Go:
		others = filter(others, func(name string) bool { return path.Dir(name) == path.Dir(main) && !t.hasMain(name) })
	case language != Java:
		return nil
	}
	return append([]string{main}, others...)
}

// units leaves out the C++ files that are included, and so must not be compiled again.
func (t *tree) units(main string, others []string) []string {
	included := map[string]bool{}
	for _, name := range slices.Concat([]string{main}, others, t.filter(isHeader)) {
		for _, file := range Includes(t.text(name)) {
			included[strings.ToLower(path.Base(file))] = true
		}
	}
	return filter(others, func(name string) bool { return !included[strings.ToLower(path.Base(name))] })
}

// helpers returns the files beside a Belkan player that it needs: those whose headers
// it includes, and that are not the engine's or an older try at the same class.
func (t *tree) helpers(main string, others []string) []string {
	beside := t.filter(func(name string) bool {
		engine := slices.Contains([]string{"aldeano", "perro", "personaje", "comportamiento", "entidad"}, bundle.Stem(name))
		return path.Dir(name) == path.Dir(main) && !engine && (isHeader(name) || slices.Contains(others, name))
	})
	wanted := map[string]bool{"jugador": true}
	for unread := append(filter(beside, func(name string) bool { return isHeader(name) && bundle.Stem(name) == "jugador" }), main); len(unread) > 0; unread = unread[1:] {
		for _, file := range Includes(t.text(unread[0])) {
			if stem := bundle.Stem(file); !wanted[stem] {
				wanted[stem] = true
				unread = append(unread, filter(beside, func(name string) bool { return bundle.Stem(name) == stem })...)
			}
		}
	}
	return t.units(main, filter(beside, func(name string) bool {
		// More of the class's methods may be in a file of their own.
		methods := strings.Contains(t.text(name), "ComportamientoJugador::")
		return !isHeader(name) && !t.hasMain(name) && !t.isPlayer(name) && (wanted[bundle.Stem(name)] || methods)
	}))
}

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp"}, extension(name))
}

// OwnFiles leaves out the course's engine, if a Belkan player came inside a copy of it.
func OwnFiles(b *bundle.Bundle, r Recipe) []string {
	if r.Protocol != Jugador {
		return r.Files
	}
	own := slices.Clone(r.Sources)
	for i := 0; i < len(own); i++ {
		text, _ := b.File(own[i])
		for _, included := range Includes(string(text)) {
			for _, name := range r.Files {
				if path.Dir(name) == path.Dir(r.Main) && bundle.Stem(name) == bundle.Stem(included) && !slices.Contains(own, name) {
					own = append(own, name)
				}
			}
		}
	}
	return own
}
