package agent

import (
	"fmt"
	"strconv"
)

// Options are the settings in a spec such as "mcts:iterations=5000,threads=2".
type Options map[string]string

// Int returns a whole-number option between low and high, or fallback if it is
// not given.
func (o Options) Int(name string, fallback, low, high int) (int, error) {
	text, ok := o[name]
	if !ok {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.40q", name, low, high, text)
	}
	return n, nil
}

// Float returns a numeric option between low and high, or fallback if it is not
// given.
func (o Options) Float(name string, fallback, low, high float64) (float64, error) {
	text, ok := o[name]
	if !ok {
		return fallback, nil
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && x >= low && x <= high {
		return x, nil
	}
	return 0, fmt.Errorf("%s must be a number from %g to %g, not %.40q", name, low, high, text)
}

// Bool returns an option that is true or false, or fallback if it is not given.
func (o Options) Bool(name string, fallback bool) (bool, error) {
	text, ok := o[name]
	if !ok {
		return fallback, nil
	}
	b, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%s must be true or false, not %.40q", name, text)
	}
	return b, nil
}
