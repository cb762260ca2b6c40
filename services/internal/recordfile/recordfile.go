// Package recordfile keeps records in files.
package recordfile

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/durable"
)

// Save writes a record as JSON lines, compressed if the name ends in ".gz".
func Save(path string, record *referee.Record) error {
	return durable.WriteFile(path, 0o644, func(w io.Writer) error {
		if filepath.Ext(path) != ".gz" {
			return record.WriteText(w)
		}
		compressed := gzip.NewWriter(w)
		return errors.Join(record.WriteText(compressed), compressed.Close())
	})
}

// Load reads a record, compressed or not, whatever its name.
func Load(path string) (*referee.Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	record, err := read(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}

func read(file *bufio.Reader) (_ *referee.Record, err error) {
	var text io.Reader = file
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("the compressed file is damaged: %w", err)
		}
	}
	// An editor or PowerShell may have added a byte-order mark, or made it UTF-16.
	return referee.ReadText(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
}

// Numbered returns the path for match n of total: "game.jsonl" becomes
// "game-007.jsonl". A single match keeps the path as it is.
func Numbered(path string, n, total int) string {
	if total == 1 {
		return path
	}
	stem := strings.TrimSuffix(path, ".gz")
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	return fmt.Sprintf("%s-%0*d%s", stem, len(fmt.Sprint(total)), n, path[len(stem):])
}
