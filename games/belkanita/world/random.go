package world

// generator is glibc's rand(): an additive generator with lags 31 and 3.
type generator struct {
	state [31]uint32
	next  int
	drawn int
}

func newGenerator(seed int) *generator {
	const modulus, multiplier, warmUp = 1<<31 - 1, 16807, 310
	g := &generator{}
	word := max(seed, 1)
	for i := range g.state {
		g.state[i] = uint32(word)
		word = word * multiplier % modulus
	}
	for range warmUp {
		g.draw()
	}
	g.drawn = 0
	return g
}

func (g *generator) draw() int {
	front := (g.next + 3) % len(g.state)
	g.state[front] += g.state[g.next]
	g.next = (g.next + 1) % len(g.state)
	g.drawn++
	return int(g.state[front] >> 1)
}

// roll returns a number from 0 to n-1.
func (g *generator) roll(n int) int { return g.draw() * n >> 31 }
