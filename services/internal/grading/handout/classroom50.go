package handout

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// maxClassroom50Bytes is the most that its runner fetches of a compressed bundle. The
// program alone is larger, even with no symbols and under xz.
const maxClassroom50Bytes = 10 << 20

//go:embed autograder.py
var classroom50Script []byte

// Download is where an autograder gets the program, and how it knows the right one.
type Download struct {
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
	Bytes  int    `json:"bytes"`
}

// NewDownload describes a program that the teacher will serve at an address.
func NewDownload(address string, program []byte) (*Download, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return nil, errors.New("it must be a web address, such as https://example.edu/ai/palestra")
	}
	if parsed.User != nil {
		return nil, errors.New("students can read it, so it must have no user or password")
	}
	return &Download{URL: parsed.String(), SHA256: fmt.Sprintf("%x", sha256.Sum256(program)), Bytes: len(program)}, nil
}

// Classroom50 returns an autograder, which runs in the student's own repository. With no
// download, it uses the palestra on the runner's PATH.
func Classroom50(a *assignment.Assignment, download *Download) (Files, error) {
	visible := a.Visible()
	if len(visible.Cases) == 0 {
		return nil, errors.New("the assignment has no visible case, and Classroom 50 can be given no other")
	}
	files := filesOf(visible)
	files["autograder.py"] = withLF(classroom50Script)
	if download != nil {
		text, err := json.MarshalIndent(download, "", "  ")
		if err != nil {
			return nil, err
		}
		files["program.json"] = append(text, '\n')
	}

	// Classroom 50 makes a tar.gz, which has the same compression as this zip.
	var compressed bytes.Buffer
	if err := files.WriteZip(&compressed); err != nil {
		return nil, err
	}
	if compressed.Len() > maxClassroom50Bytes {
		const format = "the assignment's files come to %.1f MiB compressed, and Classroom 50 takes %d: leave some out"
		return nil, fmt.Errorf(format, float64(compressed.Len())/(1<<20), maxClassroom50Bytes>>20)
	}
	return files, nil
}
