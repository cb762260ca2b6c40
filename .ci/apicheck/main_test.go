package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A module's files are each a path, a line break and the text. "---" separates them.
const released = `go.mod
module example.test/m
---
server/server.go
package server
import "example.test/m/internal/seat"
type Config struct{ Seats seat.Config }
type Game interface{ Name() string }
func Start(Config) error { return nil }
---
internal/seat/seat.go
package seat
type Config struct{ InProcess bool }
func Open() {}
---
proto/v1/service.go
package v1
type Client interface{ Get() }
`

// writeModule writes the released module with some pairs of old and new text replaced.
func writeModule(t *testing.T, edits ...string) string {
	t.Helper()
	folder := t.TempDir()
	for file := range strings.SplitSeq(strings.NewReplacer(edits...).Replace(released), "---\n") {
		name, text, _ := strings.Cut(file, "\n")
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestOnlyBreakingChangesAreReported(t *testing.T) {
	before := writeModule(t)
	for _, c := range []struct {
		name  string
		edits []string
		want  string
	}{
		{"a new gRPC call", []string{"Get()", "Get(); Put()"}, ""},
		{"a renamed internal function", []string{"Open", "Dial"}, ""},
		{"a moved internal struct", []string{"internal/seat", "internal/match/seat"}, ""},
		{"a new field in it", []string{"InProcess bool", "InProcess, Quiet bool"}, ""},
		{"a renamed field in it", []string{"InProcess", "Inside"}, "server: Config.Seats.InProcess: removed"},
		{"a field of another type in it", []string{"bool", "int"}, "InProcess: changed from bool to int"},
		{"a pointer to it", []string{"Seats seat", "Seats *seat"}, "server: Config.Seats: changed from"},
		{"a renamed function", []string{"Start", "Begin"}, "server: Start: removed"},
		{"a wider interface", []string{"Name() string", "Name() string; Close()"}, "server: Game.Close: added"},
		{"a removed gRPC call", []string{"Get()", ""}, "v1: Client.Get: removed"},
		{"a moved package", []string{"server/server.go", "host/server.go"}, "server: removed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			breaks, err := check(before, writeModule(t, c.edits...))
			if err != nil {
				t.Fatal(err)
			}
			got := strings.Join(breaks, "\n")
			if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
