package referee

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// WriteText writes the record of a finished match as JSON lines: {"header": …},
// a {"step": …} for each step, and {"result": …}.
func (r *Record) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	var line bytes.Buffer
	write := func(key string, message proto.Message) error {
		encoded, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
		if err != nil {
			return err
		}
		// protojson varies its spacing on purpose; equal records should be equal files.
		line.Reset()
		if err := json.Compact(&line, encoded); err != nil {
			return err
		}
		_, err = fmt.Fprintf(out, "{%q:%s}\n", key, line.Bytes())
		return err
	}

	if err := write("header", r.Header); err != nil {
		return err
	}
	for _, step := range r.Steps(0) {
		if err := write("step", step); err != nil {
			return err
		}
	}
	if err := write("result", r.Result); err != nil {
		return err
	}
	return out.Flush()
}

// ReadText reads what WriteText wrote. It ignores unknown fields.
func ReadText(in io.Reader) (*Record, error) {
	text, err := io.ReadAll(io.LimitReader(in, MaxRecordBytes+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errTruncated
	case err != nil:
		return nil, err
	case len(text) > MaxRecordBytes:
		return nil, errTooLarge
	}

	r := new(Record)
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := r.readLine(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch {
	case r.Header == nil:
		return nil, errNotRecord
	case r.Result == nil:
		return nil, fmt.Errorf("%w, after step %d", errTruncated, r.count)
	}
	return r, nil
}

func (r *Record) readLine(line []byte) error {
	var entry struct{ Header, Step, Result json.RawMessage }
	decoder := json.NewDecoder(bytes.NewReader(line))
	switch err := decoder.Decode(&entry); {
	case errors.Is(err, io.ErrUnexpectedEOF) && (r.Header != nil || bytes.HasPrefix(line, []byte(`{"header"`))):
		return errTruncated
	case r.Header == nil && entry.Header == nil:
		return errNotRecord
	case err != nil:
		return err
	case decoder.More():
		return errors.New("expected one entry on the line, and found more")
	}

	decode := protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal
	switch {
	case r.Header == nil:
		// The version comes first, since a later format may not decode as this one.
		var version struct {
			Number uint32 `json:"format_version"`
		}
		_ = json.Unmarshal(entry.Header, &version) // on an error the version is 0, which is refused
		if err := checkVersion(version.Number); err != nil {
			return err
		}
		r.Header = new(matchv1.Header)
		return decode(entry.Header, r.Header)
	case r.Result != nil:
		return errors.New("expected nothing after the result: a file holds one record")
	case entry.Step != nil:
		step := new(matchv1.Step)
		if err := decode(entry.Step, step); err != nil {
			return err
		}
		r.Append(step)
		return nil
	case entry.Result != nil:
		r.Result = new(matchv1.Result)
		return decode(entry.Result, r.Result)
	}
	return errors.New("expected a step or the result")
}
