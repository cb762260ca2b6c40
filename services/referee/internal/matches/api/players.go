package api

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
)

// What a player's matches may take of a server.
const (
	maxPlayerMatches = 100 // queued at once
	maxPlayerTurns   = 20_000
	maxPlayerThreads = 2
	maxMoveSeconds   = 10
	maxBankSeconds   = 600
	maxStartSeconds  = 60
	maxSlackSeconds  = 0.25 // each of increment, margin and lag
	maxPlayerUploads = 256 << 20
)

// checkPlayersMatch refuses a spec that would run anything outside the sandbox, dial
// anything, or hold a worker for long.
func (s *refereeService) checkPlayersMatch(ctx context.Context, caller *access.Caller, spec *matchv1.Spec) error {
	kind, err := s.Games.Of(spec)
	if err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	// A game whose usual clock is a bank has too many turns for a limit on each to bound it.
	needsBank := kind.Info().BankSeconds > 0
	for _, one := range spec.GetSeats() {
		if err := checkPlayersSeat(one, needsBank); err != nil {
			return err
		}
		if err := s.checkPlayersFiles(ctx, caller, one); err != nil {
			return err
		}
	}
	switch {
	case runner.Cores(spec) > maxPlayerThreads:
		return forAdmins("use more than %d threads", maxPlayerThreads)
	case kind.Describe(spec).MaxTurns > maxPlayerTurns:
		return forAdmins("play more than %d steps", maxPlayerTurns)
	}
	queued, err := s.Store.QueuedBy(ctx, caller.Name)
	if err == nil && queued >= maxPlayerMatches {
		return status.Errorf(codes.ResourceExhausted, "a player may have %d matches waiting: let some finish, or cancel them", maxPlayerMatches)
	}
	return err
}

// checkPlayersFiles refuses another's files. A hash is no secret: receipts show them.
func (s *refereeService) checkPlayersFiles(ctx context.Context, caller *access.Caller, spec *matchv1.Seat) error {
	address, _ := seat.Parse(spec.GetAgent())
	if address.Kind != seat.Files {
		return nil
	}
	own, err := s.Store.HasUploaded(ctx, caller.Name, address.Target)
	if err == nil && !own {
		return status.Error(codes.InvalidArgument, "you have not uploaded those files")
	}
	return err
}

func checkPlayersSeat(spec *matchv1.Seat, needsBank bool) error {
	address, err := seat.Parse(spec.GetAgent())
	clock := spec.GetClock()
	switch {
	case err != nil:
		return status.Error(codes.InvalidArgument, err.Error())
	case address.Kind != seat.BuiltIn && address.Kind != seat.Files && address.Kind != seat.Join, spec.GetAccess() != nil:
		return forAdmins("name a command, a path or an address: use a built-in agent, your own files, or join")
	case spec.GetLimits() != nil:
		return forAdmins("set the sandbox's limits")
	case clock.GetUntimed(), needsBank && clock.GetBankSeconds() == 0:
		return forAdmins("play with no clock, or with no bank in a game that has one")
	case clock.GetMoveSeconds() > maxMoveSeconds, clock.GetBankSeconds() > maxBankSeconds, clock.GetStartupSeconds() > maxStartSeconds,
		max(clock.GetIncrementSeconds(), clock.GetMarginSeconds(), clock.GetLagSeconds()) > maxSlackSeconds:
		return forAdmins("give more than %ds a move, %ds in the bank, %ds to start, or %gs of increment, margin or lag",
			maxMoveSeconds, maxBankSeconds, maxStartSeconds, maxSlackSeconds)
	}
	return nil
}

func forAdmins(format string, args ...any) error {
	return status.Errorf(codes.PermissionDenied, "only an admin may "+format, args...)
}
