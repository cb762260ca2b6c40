package pages

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// contextLines is how many lines are shown on each side of a mistake.
const contextLines = 2

// place matches the file and the line that an error names.
var place = regexp.MustCompile(`([^\s:"]+\.ya?ml):(\d+)`)

// mistake is a refusal of an assignment, with the lines of the file that it is about.
type mistake struct {
	refusal *status.Status
	File    string
	Lines   []excerptLine
}

type excerptLine struct {
	Number  int
	Text    string
	IsWrong bool
}

func (m *mistake) Error() string { return m.refusal.Message() }

// GRPCStatus keeps the refusal's code and words.
func (m *mistake) GRPCStatus() *status.Status { return m.refusal }

// locate returns an error as a mistake if it names a line of one of the folder's files, and otherwise as it is.
func (f folder) locate(err error) error {
	refusal := status.Convert(err)
	found := place.FindStringSubmatch(refusal.Message())
	if found == nil || f[found[1]] == nil {
		return err
	}
	wrong, _ := strconv.Atoi(found[2]) // A number that is too large matches no line.
	m := &mistake{refusal: status.New(refusal.Code(), "there is a mistake in "+refusal.Message()), File: found[1]}
	number := 0
	for line := range strings.Lines(textfile.Decode(f[m.File])) {
		number++
		if number >= wrong-contextLines && number-contextLines <= wrong {
			m.Lines = append(
				m.Lines,
				excerptLine{Number: number, Text: strings.TrimRight(line, "\n"), IsWrong: number == wrong},
			)
		}
	}
	return m
}

// excerptOf returns the mistake that an error is, or nil.
func excerptOf(err error) *mistake {
	m, _ := errors.AsType[*mistake](err)
	return m
}
