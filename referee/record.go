package referee

import (
	"errors"
	"fmt"
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// FormatVersion is the version of the record format that has only actions. It is written for
// every game but a StateGame.
const FormatVersion = 1

// StateFormatVersion is the version that also has the game's states. It is the newest.
const StateFormatVersion = 2

// MaxRecordBytes bounds a record that is read, in either form.
const MaxRecordBytes = 64 << 20

// Record is a match from start to result. A copy shares its steps with the
// original, and can be read while the original grows.
type Record struct {
	Header *matchv1.Header
	Result *matchv1.Result // nil until the match is over

	// The steps stay encoded, as in a matchv1.Record: decoded, those of a Belkan
	// match would take ten times the memory.
	steps []byte
	count int
}

// stepsField is the number of the steps in a matchv1.Record.
const stepsField = 2

// Len returns the number of steps.
func (r *Record) Len() int { return r.count }

// Append adds a step, whose strings must be valid UTF-8.
func (r *Record) Append(step *matchv1.Step) {
	r.steps = protowire.AppendTag(r.steps, stepsField, protowire.BytesType)
	r.steps = protowire.AppendVarint(r.steps, uint64(proto.Size(step)))
	// A move may hold a JSON object, whose keys must always come in one order.
	options := proto.MarshalOptions{UseCachedSize: true, Deterministic: true}
	var err error
	r.steps, err = options.MarshalAppend(r.steps, step)
	if err != nil {
		panic(fmt.Sprintf("referee: a step cannot be encoded: %v", err))
	}
	r.count++
}

// Steps returns the steps after the first skip, each with its number from 1.
func (r *Record) Steps(skip int) iter.Seq2[int, *matchv1.Step] {
	return func(yield func(int, *matchv1.Step) bool) {
		rest := r.steps
		for number := 1; len(rest) > 0; number++ {
			encoded, size := protowire.ConsumeBytes(rest[1:]) // the tag takes one byte
			rest = rest[1+size:]
			if number <= skip {
				continue
			}
			step := new(matchv1.Step)
			if err := proto.Unmarshal(encoded, step); err != nil {
				panic(fmt.Sprintf("referee: a step that Append encoded cannot be decoded: %v", err))
			}
			if !yield(number, step) {
				return
			}
		}
	}
}

// MarshalBinary returns the record as an encoded palestra.match.v1.Record.
func (r *Record) MarshalBinary() ([]byte, error) {
	options := proto.MarshalOptions{Deterministic: true}
	data, err := options.Marshal(&matchv1.Record{Header: r.Header})
	if err != nil {
		return nil, err
	}
	return options.MarshalAppend(append(data, r.steps...), &matchv1.Record{Result: r.Result})
}

// UnmarshalBinary reads what MarshalBinary made of a finished match.
func (r *Record) UnmarshalBinary(data []byte) error {
	if len(data) > MaxRecordBytes {
		return errTooLarge
	}
	*r = Record{}
	// Field by field, so that no more than one step is decoded at a time.
	for len(data) > 0 {
		_, _, size := protowire.ConsumeField(data)
		if size < 0 {
			return errTruncated
		}
		var part matchv1.Record
		if err := proto.Unmarshal(data[:size], &part); err != nil {
			return fmt.Errorf("the record is damaged: %w", err)
		}
		data = data[size:]
		switch {
		case part.GetHeader() != nil:
			r.Header = part.GetHeader()
		case part.GetResult() != nil:
			r.Result = part.GetResult()
		case len(part.GetSteps()) > 0:
			r.Append(part.GetSteps()[0])
		}
	}
	if err := checkVersion(r.Header.GetFormatVersion()); err != nil {
		return err
	}
	if r.Result == nil {
		return errTruncated
	}
	return nil
}

var (
	errNotRecord = errors.New("this is not a Palestra record: `palestra play --record FILE` writes one")
	errTruncated = errors.New("the record is cut short: it ends before its result")
	errTooLarge  = fmt.Errorf("the record is larger than the limit of %d MiB", MaxRecordBytes>>20)
)

func checkVersion(version uint32) error {
	switch {
	case version == 0:
		return errNotRecord
	case version > StateFormatVersion:
		return fmt.Errorf("the record has format version %d, and this Palestra reads up to %d: upgrade it",
			version, StateFormatVersion)
	}
	return nil
}
