// Package belkan holds what an agent may know of Belkan's worlds: the letters,
// the actions, the cone and the sheet. The true state is in package world, which
// no agent links.
//
// It needs only the standard library.
package belkan

const (
	// Steps is the length of a match in the course.
	Steps = 20000
	// FullLife is the player's life at the start and after a death.
	FullLife = 1000
	// GiftLife is the life that a mission earns.
	GiftLife = 200
	// BackpackSize is the number of items that the backpack holds.
	BackpackSize = 4
)

// Ruleset names one of the course's two assignments.
type Ruleset string

// The rulesets.
const (
	Missions Ruleset = "missions" // deliver gifts to kings, and map the world
	Mapping  Ruleset = "mapping"  // only map the world
)

// Terrain is what a cell is made of, as its letter on a map.
type Terrain byte

// The kinds of terrain.
const (
	Earth     Terrain = 'T'
	Stone     Terrain = 'S'
	GPS       Terrain = 'K'
	Doorway   Terrain = 'D'
	Forest    Terrain = 'B'
	Water     Terrain = 'A'
	Wall      Terrain = 'M'
	Precipice Terrain = 'P'
	// Unknown is a cell of the sheet with nothing written on it.
	Unknown Terrain = '?'
)

// Valid reports whether t may appear on a map.
func (t Terrain) Valid() bool {
	switch t {
	case Earth, Stone, GPS, Doorway, Forest, Water, Wall, Precipice:
		return true
	default:
		return false
	}
}

// Thing is what stands on a cell or is carried, as its letter in an observation.
type Thing byte

// The kinds of thing.
const (
	Nothing  Thing = '_'
	Player   Thing = 'j'
	King     Thing = 'r'
	Wolf     Thing = 'l'
	Villager Thing = 'a'
	Door     Thing = 'd'
	Bone     Thing = '0'
	Bikini   Thing = '1'
	Shoes    Thing = '2'
	Key      Thing = '3'
	Gift     Thing = '4'
)

// IsItem reports whether t can be picked up.
func (t Thing) IsItem() bool { return t >= Bone && t <= Gift }

// Observation is what the player senses at one step. The cones and the gifts are
// from before the wolves and villagers move.
type Observation struct {
	Terrain   [ConeSize]Terrain
	Surface   [ConeSize]Thing
	Life      int
	Hand      Thing
	Backpack  Thing  // the item at its front
	Collision bool   // the last step ran into something
	Reset     bool   // the player died in the last step
	HasGPS    bool   // the last step walked onto a GPS point
	GPS       Cell   // where the player is, if HasGPS
	Gifts     []Cell // every gift on the ground, oldest first
}
