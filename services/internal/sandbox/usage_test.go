package sandbox_test

import (
	"math"
	"testing"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/sandbox"
)

func TestStarved(t *testing.T) {
	const s = time.Second
	for _, c := range []struct {
		name, status string
		think        float64
		usage        sandbox.Usage
		starved      bool
	}{
		{"an endless loop", "timeout", 5, sandbox.Usage{CPU: 5 * s, TurnCPU: 4900 * time.Millisecond, TurnWall: 5 * s}, false},
		{"a bank lost on half a core", "timeout", 300, sandbox.Usage{CPU: 150 * s, TurnCPU: s, TurnWall: s}, true},
		{"one move lost in a stall", "timeout", 100, sandbox.Usage{CPU: 96 * s, TurnCPU: s, TurnWall: 5 * s}, true},
		{"a solo match with a slow referee", "timeout", 10, sandbox.Usage{CPU: 10 * s, TurnCPU: 10 * s, TurnWall: 20 * s}, false},
		{"slow but in time", "ok", 100, sandbox.Usage{CPU: s}, false},
	} {
		result := &matchv1.SeatResult{Status: c.status, ThinkSeconds: c.think}
		if c.usage.Report(result); result.GetStarved() != c.starved || result.GetCpuSeconds() != c.usage.CPU.Seconds() {
			t.Errorf("%s: %v", c.name, result)
		}
	}
}

func TestCheckLimits(t *testing.T) {
	for _, good := range []*matchv1.Limits{nil, {MemoryMib: 32, Processes: 4096, CpuSeconds: 0.1}} {
		if err := sandbox.CheckLimits(good); err != nil {
			t.Error(err)
		}
	}
	for _, bad := range []*matchv1.Limits{{MemoryMib: 1}, {Processes: 4097}, {Cores: 1000}, {CpuSeconds: -1}, {CpuSeconds: math.NaN()}, {BuildSeconds: math.Inf(1)}} {
		if sandbox.CheckLimits(bad) == nil {
			t.Errorf("%v is accepted", bad)
		}
	}
}
