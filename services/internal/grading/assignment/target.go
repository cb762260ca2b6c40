package assignment

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// target is what a match must achieve to count. The empty target asks for nothing.
type target []bound

// bound is the least value of a metric that is good enough, or the most of a cost.
type bound struct {
	measure
	value float64
}

// readTarget returns a base target with the bounds that a key adds or replaces.
func (p part) readTarget(key string, written map[Metric]float64, base target) (target, error) {
	isReplaced := func(b bound) bool {
		_, replaced := written[b.name]
		return replaced
	}
	t := slices.DeleteFunc(slices.Clone(base), isReplaced)
	for _, name := range slices.Sorted(maps.Keys(written)) {
		m, err := p.findMeasure(key+"."+string(name), name)
		if err != nil {
			return nil, err
		}
		t = append(t, bound{measure: m, value: written[name]})
	}
	return t, nil
}

// missedBy says how a performance falls short of the target, or returns "" if it does not.
func (t target) missedBy(own Performance) string {
	var misses []string
	for _, b := range t {
		value := Round(b.of(own))
		switch {
		case b.cost && value > Round(b.value):
			misses = append(misses, fmt.Sprintf("%s is %g, and may be at most %g", b.name, value, b.value))
		case !b.cost && value < Round(b.value):
			misses = append(misses, fmt.Sprintf("%s is %g, and must be at least %g", b.name, value, b.value))
		}
	}
	return strings.Join(misses, "; ")
}
