package maps

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/referee/belkan/world"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps/internal/landscape"
)

const (
	// Default is the built-in map that is played when none is named.
	Default = "valley30"
	// DefaultStyle is the style with some of everything.
	DefaultStyle = "mixed"
	// DefaultSize is the side of a generated map when none is given.
	DefaultSize = 50
)

// The bounds on the side of a generated map, with its border.
const (
	MinSize = 20
	MaxSize = world.MaxSide
)

// Recipe says what kind of map to generate. The same recipe and seed always give the same map.
type Recipe struct {
	Style string
	Size  int
}

// Styles returns the names of the generator's styles.
func Styles() []string {
	var names []string
	for _, style := range landscape.Styles() {
		names = append(names, style.Name)
	}
	return names
}

// Check returns an error if the style is unknown or the size is out of range.
func (r Recipe) Check() error {
	_, err := r.style()
	return err
}

func (r Recipe) style() (landscape.Style, error) {
	if r.Size < MinSize || r.Size > MaxSize {
		return landscape.Style{}, fmt.Errorf("a generated map's size must be from %d to %d, not %d",
			MinSize, MaxSize, r.Size)
	}
	for _, style := range landscape.Styles() {
		if style.Name == r.Style {
			return style, nil
		}
	}
	return landscape.Style{}, fmt.Errorf("there is no map style called %.40q: use one of %s",
		r.Style, strings.Join(Styles(), ", "))
}

// Name returns the name of the map that FromKey gives.
func (r Recipe) Name() string { return r.Style + strconv.Itoa(r.Size) }

// NameFor returns the name of the map that FromSeed gives.
func (r Recipe) NameFor(seed uint32) string {
	return r.Name() + "-" + strconv.FormatUint(uint64(seed), 10)
}

// FromSeed returns the recipe's map for a seed, which is the same in every release
// and on every machine.
func (r Recipe) FromSeed(seed uint32) (Map, error) {
	m, err := r.FromKey(sha256.Sum256(fmt.Appendf(nil, "map/%d", seed)))
	if err == nil {
		m.Name = r.NameFor(seed)
	}
	return m, err
}

// FromKey is FromSeed for a hidden map: there are too many keys to try them all, and
// the map's name says nothing of the key.
func (r Recipe) FromKey(key [32]byte) (Map, error) {
	style, err := r.style()
	if err != nil {
		return Map{}, err
	}
	// Maps of two recipes under one key must have nothing in common.
	key = sha256.Sum256(fmt.Appendf(key[:], "%s/%d", r.Style, r.Size))
	return Map{Name: r.Name(), Rows: style.Draw(r.Size, key)}, nil
}

// Builtin is a generated map that has a name of its own.
type Builtin struct {
	Name  string
	About string
	Recipe
	Seed uint32
}

// Builtins returns the built-in maps, from the smallest.
func Builtins() []Builtin {
	builtin := func(name, style string, size int, seed uint32, about string) Builtin {
		return Builtin{Name: name, About: about, Recipe: Recipe{Style: style, Size: size}, Seed: seed}
	}
	return []Builtin{
		builtin(Default, "mixed", 30, 6, "a little of everything"),
		builtin("meadow30", "meadow", 30, 5, "open ground, for a first agent"),
		builtin("lakes50", "lakes", 50, 3, "lakes and a river, crossed by causeways"),
		builtin("forest50", "forest", 50, 3, "paths and clearings in deep woods"),
		builtin("maze50", "maze", 50, 1, "a walled labyrinth in a park"),
		builtin("rooms60", "rooms", 60, 3, "a town of locked rooms"),
		builtin("cliffs75", "cliffs", 75, 2, "plateaus between chasms, with narrow bridges"),
		builtin("islands75", "islands", 75, 3, "more water than land"),
		builtin("realm100", "mixed", 100, 3, "everything, at the size of the course's biggest maps"),
	}
}

// Map returns the built-in map.
func (b Builtin) Map() Map {
	m, err := b.FromSeed(b.Seed)
	if err != nil {
		panic(err) // the list above is wrong
	}
	m.Name = b.Name
	return m
}
