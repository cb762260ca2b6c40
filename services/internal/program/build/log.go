package build

import (
	"bytes"
	"io"
	"regexp"
	"strings"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/process"
)

const maxErrorBytes = 300

var (
	workFolder = regexp.MustCompile(
		`(file://)?([A-Z]:)?([/\\][^\s"'(),:;/\\]+)*[/\\]` + folderPrefix + `\d+[/\\]`)
	errorLine = regexp.MustCompile(`(?m)^.*(\berror\b:|undefined reference|multiple definition|\.go:\d+:\d+:).*`)
)

// Relative returns a writer that takes the names of the temporary folders out of an
// agent's output, so that its errors name its files as its author knows them.
func Relative(out io.Writer) io.Writer { return &relative{out} }

type relative struct{ out io.Writer }

func (r *relative) Write(data []byte) (int, error) {
	short := data
	if bytes.Contains(data, []byte(folderPrefix)) {
		short = workFolder.ReplaceAll(data, nil)
	}
	_, err := r.out.Write(short)
	return len(data), err
}

// buildCause picks the first error, since later ones often only follow from it.
func buildCause(end launch.Ending, log *process.Log) string {
	if line := errorLine.FindString(log.String()); line != "" && !end.Limit {
		return "it did not compile: " + plain.Line(strings.TrimSpace(line), maxErrorBytes)
	}
	if line := log.LastLine(); line != "" && !end.Limit {
		return "its build failed: " + line
	}
	return "its build failed: " + end.Cause
}
