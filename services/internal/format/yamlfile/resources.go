package yamlfile

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/span"
)

// Limits holds the keys that set a confined agent's resource limits in any file.
type Limits struct {
	Memory    Size      `yaml:"memory"`
	Processes uint32    `yaml:"processes"`
	Disk      Size      `yaml:"disk"`
	Output    Size      `yaml:"output"`
	Cores     uint32    `yaml:"cores"`
	CPUTime   span.Span `yaml:"cpu_time"`
	BuildTime span.Span `yaml:"build_time"`
}

// Proto returns the limits that the file gave, or nil if it gave none.
func (l Limits) Proto() *matchv1.Limits {
	if l == (Limits{}) {
		return nil
	}
	return &matchv1.Limits{
		MemoryMib: uint32(l.Memory), Processes: l.Processes, DiskMib: uint32(l.Disk), OutputMib: uint32(l.Output),
		Cores: l.Cores, CpuSeconds: l.CPUTime.Seconds(), BuildSeconds: l.BuildTime.Seconds(),
	}
}

// Size is a number of MiB, written as 256MiB, 1.5GiB or a bare number. MB and GB, or M
// and G, mean the same, as they do to most who write them.
type Size uint32

// UnmarshalText reads a size.
func (s *Size) UnmarshalText(text []byte) error {
	compact := strings.ToLower(strings.ReplaceAll(string(text), " ", ""))
	number := strings.TrimRight(compact, "mgib")
	suffix := cmp.Or(compact[len(number):], "m")
	unit := map[string]float64{"m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}[suffix]
	value, err := strconv.ParseFloat(number, 64)
	if mib := value * unit; err == nil && mib >= 1 && mib <= math.MaxUint32 {
		*s = Size(mib)
		return nil
	}
	return fmt.Errorf("expected a size of at least 1MiB, such as 256MiB or 2GiB, and found %.40q", text)
}
