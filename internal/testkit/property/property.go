// Package property runs property tests that try the same cases every time.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed. RAPID_SEED or -rapid.seed chooses another.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	// rapid takes its seed from this flag alone, and a random one for 0.
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, holds)
}
