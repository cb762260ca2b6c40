package remote

import (
	"context"
	"errors"
	"io"

	"github.com/palestra-arena/palestra/internal/rpc"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Record returns the record of a finished match.
func Record(ctx context.Context, client refereev1.RefereeServiceClient, id uint32) (*referee.Record, error) {
	return getRecord(ctx, client, &refereev1.GetRecordRequest{Id: id})
}

// RecordToSave is Record with the game's files, if it has any and the caller may have them.
func RecordToSave(ctx context.Context, client refereev1.RefereeServiceClient, id uint32) (*referee.Record, error) {
	return getRecord(ctx, client, &refereev1.GetRecordRequest{Id: id, WithGameFiles: true})
}

func getRecord(
	ctx context.Context, client refereev1.RefereeServiceClient, request *refereev1.GetRecordRequest,
) (*referee.Record, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := client.GetRecord(ctx, request)
	if err != nil {
		return nil, err
	}
	encoded, err := rpc.Gather(referee.MaxRecordBytes, stream.Recv)
	if err != nil {
		return nil, err
	}
	record := new(referee.Record)
	return record, record.UnmarshalBinary(encoded)
}

// Follow calls see whenever a match changes, with its record so far, until the match is
// finished, parked or cancelled, and returns the match then. The record has no header
// before the match starts, or if the caller may not have its steps. It begins anew if a
// worker is lost.
func Follow(
	ctx context.Context, client refereev1.RefereeServiceClient, id uint32, see func(*refereev1.Match, referee.Record),
) (*refereev1.Match, error) {
	return watch(ctx, client, &refereev1.WatchMatchRequest{Id: id, Steps: true}, see)
}

func watch(
	ctx context.Context, client refereev1.RefereeServiceClient, request *refereev1.WatchMatchRequest,
	see func(*refereev1.Match, referee.Record),
) (*refereev1.Match, error) {
	stream, err := client.WatchMatch(ctx, request)
	if err != nil {
		return nil, err
	}
	var match *refereev1.Match
	var record referee.Record
	for {
		update, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return match, nil
		}
		if err != nil {
			return nil, err
		}
		if update.GetHeader() != nil {
			record = referee.Record{Header: update.GetHeader()}
		}
		for _, step := range update.GetSteps() {
			record.Append(step)
		}
		match = update.GetMatch()
		record.Result = match.GetResult()
		see(match, record)
	}
}

// FollowTournament calls see whenever a tournament changes, until it is no longer
// running, and returns it then, with its standings.
func FollowTournament(
	ctx context.Context, client refereev1.RefereeServiceClient, id uint32, see func(*refereev1.Tournament),
) (*refereev1.Tournament, error) {
	stream, err := client.WatchTournament(ctx, &refereev1.WatchTournamentRequest{Id: id})
	if err != nil {
		return nil, err
	}
	var last *refereev1.Tournament
	for {
		update, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return last, nil
		}
		if err != nil {
			return nil, err
		}
		last = update.GetTournament()
		see(last)
	}
}

// Upload stores an agent's files, and returns what a seat calls them.
func Upload(ctx context.Context, client refereev1.RefereeServiceClient, archive []byte) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := client.UploadFiles(ctx)
	if err != nil {
		return "", err
	}
	send := func(chunk []byte) error { return stream.Send(&refereev1.UploadFilesRequest{Chunk: chunk}) }
	if err := rpc.Scatter(archive, send); err != nil {
		return "", err
	}
	stored, err := stream.CloseAndRecv()
	return stored.GetAgent(), err
}
