package api

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/match/runner"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/access"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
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
	// maxOwnGameHours bounds a match of a player's own game, if it and its agents use all their time.
	maxOwnGameHours = 6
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
	}
	if err := cmp.Or(checkPlayersGame(spec), s.checkPlayersFiles(ctx, caller, spec)); err != nil {
		return err
	}
	switch {
	case runner.Cores(spec) > maxPlayerThreads:
		return forAdmins("use more than %d threads", maxPlayerThreads)
	case kind.Describe(spec).MaxTurns > maxPlayerTurns:
		return forAdmins("play more than %d steps", maxPlayerTurns)
	}
	queued, err := s.Store.QueuedBy(ctx, caller.Name)
	if err == nil && queued >= maxPlayerMatches {
		return status.Errorf(
			codes.ResourceExhausted,
			"a player may have %d matches waiting: let some finish, or cancel them",
			maxPlayerMatches,
		)
	}
	return err
}

// checkPlayersFiles refuses another's files. A hash is no secret: receipts show them.
func (s *refereeService) checkPlayersFiles(ctx context.Context, caller *access.Caller, spec *matchv1.Spec) error {
	for _, sum := range store.UploadsOf(spec) {
		own, err := s.Store.HasUploaded(ctx, caller.Name, sum)
		if err != nil {
			return err
		}
		if !own {
			return status.Error(codes.InvalidArgument, "you have not uploaded those files")
		}
	}
	return nil
}

// checkPlayersGame refuses a service, and a game of the player's own that could hold a worker for
// long. Its definition is only what the player says, but the worker holds the game to it.
func checkPlayersGame(spec *matchv1.Spec) error {
	if !game.IsProgram(spec) {
		return nil
	}
	definition := spec.GetCustom().GetDefinition()
	if external.IsService(definition.GetProgram()) {
		return forAdmins("name a game's service: give the game's folder")
	}
	var moveSeconds float64 // a bank has a limit of its own
	for _, one := range spec.GetSeats() {
		if one.GetClock().GetBankSeconds() == 0 {
			moveSeconds = max(moveSeconds, one.GetClock().GetMoveSeconds())
		}
	}
	seconds := float64(definition.GetMaxTurns()) * (definition.GetAnswerSeconds() + moveSeconds)
	if seconds > maxOwnGameHours*time.Hour.Seconds() {
		const format = "play a game that could take more than %d hours: lower max_turns or answer_time in game.yaml"
		return forAdmins(format, maxOwnGameHours)
	}
	return nil
}

func checkPlayersSeat(spec *matchv1.Seat, needsBank bool) error {
	address, err := seat.Parse(spec.GetAgent())
	clock := spec.GetClock()
	switch {
	case err != nil:
		return status.Error(codes.InvalidArgument, err.Error())
	case address.Kind != seat.BuiltIn && address.Kind != seat.Files && address.Kind != seat.Join,
		spec.GetAccess() != nil:
		return forAdmins("name a command, a path or an address: use a built-in agent, your own files, or join")
	case spec.GetLimits() != nil:
		return forAdmins("set the sandbox's limits")
	case clock.GetUntimed(), needsBank && clock.GetBankSeconds() == 0:
		return forAdmins("play with no clock, or with no bank in a game that has one")
	case clock.GetMoveSeconds() > maxMoveSeconds,
		clock.GetBankSeconds() > maxBankSeconds,
		clock.GetStartupSeconds() > maxStartSeconds,
		max(clock.GetIncrementSeconds(), clock.GetMarginSeconds(), clock.GetLagSeconds()) > maxSlackSeconds:
		return forAdmins("give more than %ds a move, %ds in the bank, %ds to start, or %gs of increment, margin or lag",
			maxMoveSeconds, maxBankSeconds, maxStartSeconds, maxSlackSeconds)
	}
	return nil
}

func forAdmins(format string, args ...any) error {
	return status.Errorf(codes.PermissionDenied, "only an admin may "+format, args...)
}
