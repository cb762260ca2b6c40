package jsonlines

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/palestra-arena/palestra/internal/rpc"
)

// ErrTooLong is the error for a line of over rpc.MaxMessageBytes.
var ErrTooLong = fmt.Errorf("it wrote a line over the limit of %d MiB", rpc.MaxMessageBytes>>20)

// Reader splits a program's output into lines. Unlike a bufio.Scanner, it can go on after an error
// from its source, such as a deadline, and it then loses no part of a line.
type Reader struct {
	source *bufio.Reader
	line   []byte // the part of the next line that has been read
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader) *Reader {
	return &Reader{source: bufio.NewReaderSize(source, 64<<10)}
}

// ReadLine returns the next line without its ending, or io.EOF. The last line needs no newline.
// The bytes are valid until the next call.
func (r *Reader) ReadLine() ([]byte, error) {
	for {
		part, err := r.source.ReadSlice('\n')
		r.line = append(r.line, part...)
		line := bytes.TrimSuffix(bytes.TrimSuffix(r.line, []byte("\n")), []byte("\r"))
		switch {
		case len(line) > rpc.MaxMessageBytes:
			return nil, ErrTooLong
		case err == nil, errors.Is(err, io.EOF) && len(r.line) > 0:
			r.line = r.line[:0]
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
	}
}

// HasMessage reports whether the start of another message has already been read from the source.
func (r *Reader) HasMessage() bool {
	unread, _ := r.source.Peek(r.source.Buffered())
	return bytes.HasPrefix(unread, []byte("{"))
}
