package route

import (
	"math/bits"
	"slices"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/body"
	"github.com/palestra-arena/palestra/services/agent/internal/belkan/master/chart"
)

// Tools is a set of the items that open ground.
type Tools uint8

// The tools.
const (
	Key Tools = 1 << iota
	Shoes
	Bikini
	AllTools = Key | Shoes | Bikini
)

// Count returns the number of tools.
func (t Tools) Count() int { return bits.OnesCount8(uint8(t)) }

// ToolOf returns the set of just one item, which is empty if it is no tool.
func ToolOf(item belkan.Thing) Tools {
	switch item {
	case belkan.Key:
		return Key
	case belkan.Shoes:
		return Shoes
	case belkan.Bikini:
		return Bikini
	default:
		return 0
	}
}

// toolFor returns the item that must be in hand to enter a ground, or Nothing.
func toolFor(g chart.Ground) belkan.Thing {
	switch g {
	case chart.Door:
		return belkan.Key
	case chart.Forest:
		return belkan.Shoes
	case chart.Water:
		return belkan.Bikini
	default:
		return belkan.Nothing
	}
}

// Inventory is all that the player carries. The backpack is a queue, so a push and a pop
// turn the hand and the backpack together like a ring.
type Inventory struct {
	ring []belkan.Thing // the hand, if it is full, and then the backpack
	held bool
}

// InventoryOf returns what a body carries.
func InventoryOf(b *body.Body) Inventory {
	if b.Hand == belkan.Nothing {
		return Inventory{ring: slices.Clone(b.Backpack)}
	}
	return Inventory{ring: append([]belkan.Thing{b.Hand}, b.Backpack...), held: true}
}

// Items returns the items in the order in which they come to hand.
func (p Inventory) Items() []belkan.Thing { return p.ring }

// Tools returns the tools among the items.
func (p Inventory) Tools() (tools Tools) {
	for _, item := range p.ring {
		tools |= ToolOf(item)
	}
	return tools
}

// Jammed reports whether the ring cannot turn, because the backpack has no room for a push.
func (p Inventory) Jammed() bool { return len(p.ring) > belkan.BackpackSize }

func (p Inventory) hand() belkan.Thing {
	if p.held {
		return p.ring[0]
	}
	return belkan.Nothing
}

// take returns the actions that bring an item to hand, or empty the hand for
// Nothing, and the pack after them. It reports false if that cannot be done.
func (p Inventory) take(item belkan.Thing) ([]belkan.Action, Inventory, bool) {
	if p.hand() != item && (p.Jammed() || item != belkan.Nothing && !slices.Contains(p.ring, item)) {
		return nil, p, false
	}
	var actions []belkan.Action
	for p.hand() != item {
		if p.held {
			actions = append(actions, belkan.Push)
			p.ring = slices.Concat(p.ring[1:], p.ring[:1])
		} else {
			actions = append(actions, belkan.Pop)
		}
		p.held = !p.held
	}
	return actions, p, true
}

// Useful returns the tools that open some ground on a chart.
func Useful(c *chart.Chart) (tools Tools) {
	for _, g := range c.Grounds() {
		if g.NeedsTool() {
			tools |= ToolOf(toolFor(g))
		}
	}
	return tools
}
