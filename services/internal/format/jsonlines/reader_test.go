package jsonlines_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
)

func TestALineSurvivesAnInterruptedRead(t *testing.T) {
	source := iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("one\r\n\ntwo")))
	reader := jsonlines.NewReader(source)
	if _, err := reader.ReadLine(); !errors.Is(err, iotest.ErrTimeout) {
		t.Fatalf("the first read gave %v", err)
	}
	var lines []string
	line, err := reader.ReadLine()
	for ; err == nil; line, err = reader.ReadLine() {
		lines = append(lines, string(line))
	}
	if !slices.Equal(lines, []string{"one", "", "two"}) || !errors.Is(err, io.EOF) {
		t.Errorf("got %q, and then %v", lines, err)
	}
}

func TestALineMayBeAsLongAsTheLimit(t *testing.T) {
	longest := strings.Repeat("x", rpc.MaxMessageBytes)
	reader := jsonlines.NewReader(strings.NewReader(longest + "\r\n" + longest + "x\n"))
	if line, err := reader.ReadLine(); len(line) != len(longest) {
		t.Errorf("got %d bytes and %v", len(line), err)
	}
	if _, err := reader.ReadLine(); !errors.Is(err, jsonlines.ErrTooLong) {
		t.Errorf("one byte more gave %v", err)
	}
}
