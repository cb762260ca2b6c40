package sandbox

import (
	"cmp"
	"fmt"
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/environment"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/supervisor"
)

// Limits bound a program, with all that it starts.
type Limits = supervisor.Limits

const mib = 1 << 20

// RunLimits returns a seat's limits for playing, with the defaults filled in.
func RunLimits(seat *matchv1.Limits) Limits {
	return Limits{
		Memory:    int64(cmp.Or(seat.GetMemoryMib(), 512)) * mib,
		Processes: int(cmp.Or(seat.GetProcesses(), 128)),
		Disk:      int64(cmp.Or(seat.GetDiskMib(), 64)) * mib,
		Output:    int64(cmp.Or(seat.GetOutputMib(), 256)) * mib,
		Cores:     int(cmp.Or(seat.GetCores(), 1)),
		CPU:       cmp.Or(seconds.Duration(seat.GetCpuSeconds()), time.Hour),
	}
}

// BuildLimits returns a seat's limits for building. Compilers need more than agents
// do, so a tight limit on playing does not carry over.
func BuildLimits(seat *matchv1.Limits) Limits {
	limits := RunLimits(seat)
	limits.Memory = max(limits.Memory, 2048*mib)
	limits.Processes = max(limits.Processes, 256)
	limits.Disk = max(limits.Disk, 512*mib)
	limits.Output = 16 * mib
	limits.CPU = 2 * BuildTime(seat) * time.Duration(limits.Cores) // the caller's timer comes first
	return limits
}

// BuildTime returns how long a seat's build may take.
func BuildTime(seat *matchv1.Limits) time.Duration {
	return cmp.Or(seconds.Duration(seat.GetBuildSeconds()), 2*time.Minute)
}

// CheckLimits returns an error if a limit is set to what no agent could meet, or no
// machine could give, or if the environment is written wrongly.
func CheckLimits(seat *matchv1.Limits) error {
	const day = 24 * 60 * 60
	for _, limit := range []struct {
		name, unit         string
		value, least, most float64
	}{
		{"memory", " MiB", float64(seat.GetMemoryMib()), 32, 1 << 20},
		{"processes", "", float64(seat.GetProcesses()), 1, 4096},
		{"disk", " MiB", float64(seat.GetDiskMib()), 1, 1 << 16},
		{"output", " MiB", float64(seat.GetOutputMib()), 1, 1 << 16},
		{"cores", "", float64(seat.GetCores()), 1, 256},
		{"CPU time", " s", seat.GetCpuSeconds(), 0.1, 7 * day},
		{"build time", " s", seat.GetBuildSeconds(), 0.1, day},
	} {
		inRange := limit.least <= limit.value && limit.value <= limit.most
		if limit.value != 0 && !inRange {
			return fmt.Errorf("the limit on %s must be from %.10g to %.10g%s, not %.10g",
				limit.name, limit.least, limit.most, limit.unit, limit.value)
		}
	}
	return environment.Check(seat.GetEnvironment())
}
