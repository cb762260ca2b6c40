//go:build linux

package sandbox_test

import (
	"os"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

func benchLevels(b *testing.B, bench func(b *testing.B, box *sandbox.Sandbox)) {
	for _, level := range []sandbox.Level{sandbox.None, sandbox.Landlock, sandbox.Bubblewrap} {
		b.Run(string(level), func(b *testing.B) { bench(b, open(b, level)) })
	}
}

// BenchmarkStart runs a program that does nothing, from its start to its report.
func BenchmarkStart(b *testing.B) {
	benchLevels(b, func(b *testing.B, box *sandbox.Sandbox) {
		var cpu float64
		for b.Loop() {
			p, err := box.Start(sandbox.Command{Args: []string{"true"}})
			if err != nil || !p.Success() {
				b.Fatal(err)
			}
			cpu += (p.State().UserTime() + p.State().SystemTime()).Seconds()
		}
		b.ReportMetric(cpu*1e3/float64(b.N), "cpu-ms/op")
	})
}

// BenchmarkTurn has cat answer a line, as an agent with no opponent does.
func BenchmarkTurn(b *testing.B) {
	benchLevels(b, func(b *testing.B, box *sandbox.Sandbox) { turns(b, box, false) })
}

// BenchmarkPausedTurn also pauses it after each, as for an opponent's turn.
func BenchmarkPausedTurn(b *testing.B) {
	benchLevels(b, func(b *testing.B, box *sandbox.Sandbox) { turns(b, box, true) })
}

func turns(b *testing.B, box *sandbox.Sandbox, pause bool) {
	theirIn, in, _ := os.Pipe()
	out, theirOut, _ := os.Pipe()
	defer in.Close()
	defer out.Close()
	p, err := box.Start(sandbox.Command{Args: []string{"cat"}, Stdin: theirIn, Stdout: theirOut})
	if _, _ = theirIn.Close(), theirOut.Close(); err != nil {
		b.Fatal(err)
	}
	line := make([]byte, 200)
	for b.Loop() {
		if pause {
			p.Pause()
			p.Resume()
		}
		_, _ = in.Write(line)
		if _, err := out.Read(line); err != nil {
			b.Fatal(err)
		}
	}
	p.Stop()
	b.ReportMetric((p.State().UserTime()+p.State().SystemTime()).Seconds()*1e6/float64(b.N), "cpu-µs/op")
}
