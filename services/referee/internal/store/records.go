package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"io"
	"sync"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
)

// Finish stores a queued match's record and result together, durably. It returns
// ErrNotFound if the match is no longer queued, so a match never gets two.
func (s *Store) Finish(ctx context.Context, id uint32, record *referee.Record) error {
	data, err := s.compress(record)
	if err != nil {
		return err
	}
	result, err := proto.Marshal(withoutLogs(record.Result))
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		// The record has the spec, without the agents' tokens.
		err := changeOne(ctx, tx, `UPDATE matches SET state = 'finished', result = ?, finished_at = ?, spec = NULL
			WHERE id = ? AND state = 'queued'`, result, s.stamp(), id)
		if err != nil {
			return err
		}
		return changeOne(ctx, tx, "INSERT INTO records VALUES (?, ?)", id, data)
	})
}

func withoutLogs(result *matchv1.Result) *matchv1.Result {
	result = proto.CloneOf(result)
	for _, seat := range result.GetSeats() {
		seat.Log = ""
	}
	return result
}

// newCompressors returns a pool, since making a compressor costs more than playing a
// short match.
func newCompressors() *sync.Pool {
	return &sync.Pool{New: func() any {
		compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
		return compressor
	}}
}

func (s *Store) compress(record *referee.Record) ([]byte, error) {
	encoded, err := record.MarshalBinary()
	if err != nil {
		return nil, err
	}
	compressor := s.compressors.Get().(*gzip.Writer)
	defer s.compressors.Put(compressor)
	var data bytes.Buffer
	compressor.Reset(&data)
	_, err = compressor.Write(encoded)
	err = errors.Join(err, compressor.Close())
	return data.Bytes(), err
}

// Record returns a finished match's record, unless it has been pruned.
func (s *Store) Record(ctx context.Context, id uint32) (*referee.Record, error) {
	data, err := queryOne(ctx, s.readers, scanValue[[]byte], "SELECT data FROM records WHERE match_id = ?", id)
	if err != nil {
		return nil, err
	}
	return decompress(data)
}

func decompress(data []byte) (*referee.Record, error) {
	decompressor, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	encoded, err := io.ReadAll(decompressor)
	if err != nil {
		return nil, err
	}
	record := new(referee.Record)
	return record, record.UnmarshalBinary(encoded)
}
