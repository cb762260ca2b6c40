package landscape

import "github.com/palestra-arena/palestra/referee/belkan"

const (
	// minRoom is the least width of a room, which leaves a way round a king.
	minRoom = 3
	// mazePitch is a maze's corridor and one wall. A corridor is two cells wide, so
	// that no single item or villager can block it.
	mazePitch = 3
)

// claim finds a place for a building, apart from the others, and paves round it.
func (c *canvas) claim(height, width int) (site area, ok bool) {
	corners := area{
		top:    border + 1,
		left:   border + 1,
		height: c.inland.height - height - 1,
		width:  c.inland.width - width - 1,
	}
	for range 40 {
		corner := c.pickCell(corners)
		site = area{top: corner.Row, left: corner.Column, height: height, width: width}
		if c.isVacant(site.grown(border)) {
			c.fill(site.grown(1), belkan.Stone)
			for at := range site.all() {
				c.built[c.index(at)] = true
			}
			return site, true
		}
	}
	return area{}, false
}

func (c *canvas) isVacant(a area) bool {
	for at := range a.all() {
		if c.built[c.index(at)] {
			return false
		}
	}
	return true
}

// buildHouses builds about one house for each plot of ground. Their floors are
// stone, so neither the player nor a key ever starts locked in.
func (c *canvas) buildHouses(plot int) {
	if plot == 0 {
		return
	}
	side := span{minRoom + 2, min(16, 4+c.inland.width/5)}
	side.low = max(side.low, side.high/2)
	for range 1 + c.inland.height*c.inland.width/plot {
		height := c.pick(side)
		site, ok := c.claim(height, c.pick(side))
		if !ok {
			continue
		}
		c.fill(site, belkan.Wall)
		c.divideIntoRooms(site.grown(-1))
		c.openDoor(site, belkan.Heading(c.randomBelow(4)))
	}
}

// divideIntoRooms carves rooms out of solid wall, each with a door to another.
func (c *canvas) divideIntoRooms(floor area) {
	longest := max(floor.height, floor.width)
	if longest < c.pick(span{2*minRoom + 2, 4 * minRoom}) {
		c.fill(floor, belkan.Stone)
		return
	}
	cut := c.pick(span{minRoom, longest - minRoom - 1})
	first := floor
	second := floor
	across := belkan.South
	if floor.height == longest {
		first.height = cut
		second.top = floor.top + cut + 1
		second.height = longest - cut - 1
	} else {
		first.width = cut
		second.left = floor.left + cut + 1
		second.width = longest - cut - 1
		across = belkan.East
	}
	c.divideIntoRooms(first)
	c.divideIntoRooms(second)
	c.openDoor(first.grown(1), across)
}

// openDoor puts a doorway in one side of some walls, with floor before and behind it.
func (c *canvas) openDoor(walls area, side belkan.Heading) {
	var places []belkan.Cell
	for at := range walls.grown(-1).all() {
		wall, beyond := at.Toward(side, 1), at.Toward(side, 2)
		if !walls.contains(beyond) && c.at(at) == belkan.Stone && c.at(beyond) == belkan.Stone {
			places = append(places, wall)
		}
	}
	c.set(places[c.randomBelow(len(places))], belkan.Doorway)
}

// buildMaze builds a labyrinth whose side is some percent of the inland's.
func (c *canvas) buildMaze(percent int) {
	if percent == 0 {
		return
	}
	n := min(c.inland.width*percent/100, c.inland.width-3) / mazePitch
	site, _ := c.claim(n*mazePitch+1, n*mazePitch+1) // the first building always has room
	c.fill(site, belkan.Wall)
	plan := area{top: 0, left: 0, height: n, width: n}
	// carve clears the corridors between two places of the plan, and the wall between.
	carve := func(from, to belkan.Cell) {
		top := site.top + 1 + min(from.Row, to.Row)*mazePitch
		left := site.left + 1 + min(from.Column, to.Column)*mazePitch
		bottom := site.top + (max(from.Row, to.Row)+1)*mazePitch
		right := site.left + (max(from.Column, to.Column)+1)*mazePitch
		for at := range (area{top: top, left: left, height: bottom - top, width: right - left}).all() {
			if site.contains(at) {
				c.set(at, belkan.Earth)
			}
		}
	}
	c.walkMaze(plan, carve)
	for range n * n / 12 { // loops, so that a wolf can be walked round
		from := c.pickCell(plan)
		carve(from, plan.nearest(from.Toward(belkan.Heading(c.randomBelow(4)), 1)))
	}
	for range n * n / 50 { // courtyards
		from := c.pickCell(plan)
		carve(from, plan.nearest(belkan.Cell{Row: from.Row + 1, Column: from.Column + c.pick(span{1, 2})}))
	}
	for gate := range 4 * (1 + n/16) {
		side := belkan.Heading(gate % 4)
		inside := plan.nearest(c.pickCell(plan).Toward(side, n))
		carve(inside, inside.Toward(side, 1))
	}
}

// walkMaze visits every place of a plan depth first, which makes long corridors.
func (c *canvas) walkMaze(plan area, carve func(from, to belkan.Cell)) {
	trail := []belkan.Cell{c.pickCell(plan)}
	visited := map[belkan.Cell]bool{trail[0]: true}
	for len(trail) > 0 {
		here := trail[len(trail)-1]
		var choices []belkan.Cell
		for _, next := range around(here) {
			if plan.contains(next) && !visited[next] {
				choices = append(choices, next)
			}
		}
		if len(choices) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := choices[c.randomBelow(len(choices))]
		carve(here, next)
		visited[next] = true
		trail = append(trail, next)
	}
}
