package sandbox_test

import (
	"math"
	"testing"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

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
