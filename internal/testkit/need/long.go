package need

import (
	"os"
	"testing"
)

// Long skips a test that takes long, unless PALESTRA_LONG is set. CI sets it.
func Long(t testing.TB) {
	t.Helper()
	if os.Getenv("PALESTRA_LONG") == "" || testing.Short() {
		t.Skip("set PALESTRA_LONG=1 to run this long test")
	}
}
