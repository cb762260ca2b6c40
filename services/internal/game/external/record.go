package external

import (
	"errors"

	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// Exported returns a record that also carries its game's files, if the game has any. It can
// then be verified with nothing else at hand.
func Exported(record *referee.Record, kind game.Kind) *referee.Record {
	held, ok := kind.(*Kind)
	if !ok || held.Files == nil {
		return record
	}
	exported := *record
	exported.Header = proto.CloneOf(record.Header)
	exported.Header.GameFiles = held.Files.Bytes()
	return &exported
}

// FromRecord returns the game whose files a record carries, or nil if it carries none. The files
// are anyone's, so the game runs only in a sandbox.
func FromRecord(record *referee.Record) (*Kind, error) {
	data := record.Header.GetGameFiles()
	if len(data) == 0 {
		return nil, nil
	}
	files, err := bundle.Open(data)
	if err != nil || files.Spec() != record.Header.GetSpec().GetCustom().GetDefinition().GetProgram() {
		return nil, errors.New("the game's files in the record are not those that its match was played with")
	}
	return &Kind{
		Defined:  game.Defined{Setup: record.Header.GetSpec().GetCustom()},
		manifest: new(manifest),
		Files:    files,
	}, nil
}
