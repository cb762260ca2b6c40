package sandbox

import (
	"time"

	"github.com/palestra-arena/palestra/internal/seconds"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// fairShare is the part of its wall time below which an agent's CPU time is clearly less.
const fairShare = 0.75

// Usage is what an agent used in a match.
type Usage struct {
	Level Level
	CPU   time.Duration
	// Disk is the bytes that it added to its folders, and Output to its log.
	Disk, Output int64
	// TurnCPU and TurnWall are of its longest turn: its longest run without a pause.
	TurnCPU, TurnWall time.Duration
}

// Add returns the usage of an agent that ran one more program.
func (u Usage) Add(next Usage) Usage {
	next.CPU, next.Disk, next.Output = u.CPU+next.CPU, u.Disk+next.Disk, u.Output+next.Output
	if u.TurnWall > next.TurnWall {
		next.TurnCPU, next.TurnWall = u.TurnCPU, u.TurnWall
	}
	return next
}

// Report adds the usage to a seat's result, which must have its status and time.
func (u Usage) Report(result *matchv1.SeatResult) {
	result.Sandbox, result.CpuSeconds = string(u.Level), u.CPU.Round(time.Millisecond).Seconds()
	// A bank is lost over the whole match, and a limit on a move in the longest turn.
	short := func(cpu, wall time.Duration) bool { return float64(cpu) < fairShare*float64(wall) }
	think := seconds.Duration(result.GetThinkSeconds())
	late := result.GetStatus() == referee.StatusTimeout
	result.Starved = late && (short(u.CPU, think) || short(u.TurnCPU, min(u.TurnWall, think)))
}
