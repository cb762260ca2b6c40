// Package textfile reads text as people save it, and returns it as valid UTF-8 with LF
// line ends. It is the one place where a file's bytes become text.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\uFEFF"
	endOfFile     = "\x1a" // which some Windows tools append
)

// Read returns the text of a file, which may have at most limit bytes.
func Read(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder, and a file is needed", path)
	}
	// A pipe has no size to ask for.
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", fmt.Errorf("%s is too big: the limit is %d bytes", path, limit)
	}
	return Decode(data), nil
}

// Decode returns data as text. A byte order mark says that it is UTF-8 or UTF-16.
// Without one it is UTF-8 if that is valid, and otherwise Windows-1252, as Excel saves it.
func Decode(data []byte) string {
	unmarked := unicode.UTF8
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252
	}
	// These decoders replace what is invalid, and never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	text := strings.ToValidUTF8(string(decoded), "\uFFFD")
	text = strings.TrimLeft(text, byteOrderMark)
	text = strings.TrimRight(text, endOfFile)
	// CR CR LF is what CRLF becomes when it is written in text mode again.
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// NewReader decodes a stream that is UTF-8 unless its byte order mark says otherwise.
// It leaves the line ends as they are.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Check returns an error if decoded text has zero bytes, as a file that is not text does.
// A parser calls it first, so that its error names the real cause.
func Check(text string) error {
	if strings.Contains(text, "\x00") {
		return errors.New("this is not text, or it is UTF-16 with no byte order mark: save it as UTF-8")
	}
	return nil
}
