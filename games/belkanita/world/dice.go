package world

// dice is glibc's rand(): an additive generator with lags 31 and 3.
type dice struct {
	state [31]uint32
	next  int
	drawn int
}

func newDice(seed int) *dice {
	const modulus, multiplier, warmUp = 1<<31 - 1, 16807, 310
	d := &dice{}
	word := max(seed, 1)
	for i := range d.state {
		d.state[i] = uint32(word)
		word = word * multiplier % modulus
	}
	for range warmUp {
		d.draw()
	}
	d.drawn = 0
	return d
}

func (d *dice) draw() int {
	front := (d.next + 3) % len(d.state)
	d.state[front] += d.state[d.next]
	d.next = (d.next + 1) % len(d.state)
	d.drawn++
	return int(d.state[front] >> 1)
}

// roll returns a number from 0 to n-1.
func (d *dice) roll(n int) int { return d.draw() * n >> 31 }
