package assignment

import "github.com/palestra-arena/palestra/services/internal/seat"

// agent returns the seat spec of an opponent or a reference. An assignment names no
// command and no host, since whoever grades it need not trust its author.
func (p part) agent(key, written string) (string, error) {
	address, err := seat.Parse(written)
	if err != nil {
		return "", p.Errorf(key, "%w", err)
	}
	if address.Kind != seat.BuiltIn {
		return "", p.Errorf(key, "an assignment names no command and no host: give a built-in agent, not %.80q", written)
	}
	return written, nil
}
