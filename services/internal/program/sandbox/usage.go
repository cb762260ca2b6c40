package sandbox

import (
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// Usage is what an agent used in a match.
type Usage struct {
	Level Level
	CPU   time.Duration
	// Disk is the bytes that it added to its folders, and Output to its log.
	Disk, Output int64
}

// Add returns the usage of an agent that ran one more program.
func (u Usage) Add(next Usage) Usage {
	next.CPU += u.CPU
	next.Disk += u.Disk
	next.Output += u.Output
	return next
}

// Report adds the usage to a seat's result.
func (u Usage) Report(result *matchv1.SeatResult) {
	result.Sandbox = string(u.Level)
	result.CpuSeconds = u.CPU.Round(time.Millisecond).Seconds()
}
