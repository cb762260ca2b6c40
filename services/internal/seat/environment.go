package seat

import (
	"context"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/build"
)

// CheckEnvironment returns an error if a closed seat's agent crashed, and this machine's runtimes or
// programs may be the cause. The result must then not count. Moved is whether the agent made a move.
func CheckEnvironment(ctx context.Context, seat referee.Seat, result *matchv1.SeatResult, moved bool) error {
	if status := result.GetStatus(); status != referee.StatusCrashed && status != referee.StatusNoStart {
		return nil
	}
	switch s := seat.(type) {
	case tracedSeat:
		return CheckEnvironment(ctx, s.Seat, result, moved)
	case *workspaceSeat:
		crash := build.Crash{Cause: result.GetCause(), Log: result.GetLog(), Moved: moved}
		return s.workspace.CheckEnvironment(ctx, crash)
	}
	return nil
}
