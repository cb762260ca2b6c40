//go:build linux && (amd64 || arm64)

package supervisor

import (
	"bytes"
	"strings"
	"testing"
)

// A byte that is left unread would fail the start, and whether one is left depends on the length.
func TestTheLauncherReadsAllOfAConfigurationOfAnyLength(t *testing.T) {
	for length := range 4000 {
		sent := launchConfig{Scratch: strings.Repeat("x", length)}
		var socket bytes.Buffer
		if err := sent.send(&socket); err != nil {
			t.Fatal(err)
		}
		var received launchConfig
		if err := received.receive(&socket); err != nil || received.Scratch != sent.Scratch || socket.Len() > 0 {
			t.Fatalf("with a path of %d bytes, %d are left unread (%v)", length, socket.Len(), err)
		}
	}
}
