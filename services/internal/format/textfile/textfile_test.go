package textfile_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

func wide(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEverySavedFormReadsAlike(t *testing.T) {
	const clean = "Muñoz\n“año” €\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"clean":            clean,
		"CRLF":             windows,
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"CR CR LF":         strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"BOM":              "\uFEFF" + windows,
		"two BOMs":         "\uFEFF\uFEFF" + clean,
		"end-of-file mark": clean + "\x1a",
		"UTF-16LE, BOM":    wide(binary.LittleEndian, "\uFEFF"+windows),
		"UTF-16BE, BOM":    wide(binary.BigEndian, "\uFEFF"+windows),
		"Windows-1252":     "Mu\xf1oz\r\n\x93a\xf1o\x94 \x80\r\n",
	} {
		if got := textfile.Decode([]byte(saved)); got != clean {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestTheWholeFileDecidesItsEncoding(t *testing.T) {
	padding := strings.Repeat("a\n", 5000)
	for _, ending := range []string{"ñ", "\xf1"} {
		if got := textfile.Decode([]byte(padding + ending)); got != padding+"ñ" {
			t.Errorf("a late %q became %q", ending, got[len(padding):])
		}
	}
}

func TestReadKeepsItsLimit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "five.txt")
	if err := os.WriteFile(path, []byte("abc\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := textfile.Read(path, 5); got != "abc\n" || err != nil {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
	if _, err := textfile.Read(path, 4); err == nil || !strings.Contains(err.Error(), "the limit is 4 bytes") {
		t.Errorf("past the limit: got %v", err)
	}
	if _, err := textfile.Read(dir, 5); err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("a folder: got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "a\r", "\xff\xfe\x00\xd8", "\xfe\xffa", "a\x00b", "\x81"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text := textfile.Decode(data); !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Errorf("got %q", text)
		}
	})
}
