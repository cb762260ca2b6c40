// Package textfile reads text as people save it, in any common encoding and with any
// line ends, and returns it as valid UTF-8 with LF.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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

// Decode returns data as text. It knows UTF-8 and UTF-16, with a byte order mark or
// without, and takes anything else for Windows-1252.
func Decode(data []byte) string {
	var text string
	if wide := utf16Of(data); wide != nil {
		decoded, _ := wide.NewDecoder().Bytes(data) // what is invalid is replaced
		text = string(decoded)
	} else {
		text = fromBytes(data)
	}
	text = strings.TrimRight(strings.TrimLeft(text, byteOrderMark), endOfFile)
	// CR CR LF is what CRLF becomes when it is written in text mode again.
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// utf16Of returns data's encoding if it is UTF-16. With no mark, the sign is that
// the high bytes are zero in most characters, as they are in Latin letters.
func utf16Of(data []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), zeros[1] > zeros[0] && zeros[1] >= len(data)/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), zeros[0] > zeros[1] && zeros[0] >= len(data)/8:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// fromBytes chooses the encoding line by line, since a file that two editors have
// saved can hold both.
func fromBytes(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte(byteOrderMark))) {
		if utf8.Valid(line) {
			text.Write(line)
			continue
		}
		for _, b := range line {
			text.WriteRune(charmap.Windows1252.DecodeByte(b))
		}
	}
	return text.String()
}
