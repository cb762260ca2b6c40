// Package recordfile keeps records in files.
package recordfile

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

// Binary is the extension of a record in protobuf's own encoding, which is several
// times as quick to write and to read as JSON lines are.
const Binary = ".binpb"

// Save writes a record as JSON lines, unless the name has the extension Binary. It is
// compressed if ".gz" follows.
func Save(path string, record *referee.Record) error {
	name, compress := strings.CutSuffix(path, ".gz")
	write := record.WriteText
	level := gzip.DefaultCompression
	if filepath.Ext(name) == Binary {
		level = gzip.BestSpeed
		write = func(w io.Writer) error {
			data, err := record.MarshalBinary()
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		}
	}
	return atomicfile.WriteFile(path, 0o644, func(w io.Writer) error {
		if !compress {
			return write(w)
		}
		compressed, _ := gzip.NewWriterLevel(w, level) // the level is valid
		return errors.Join(write(compressed), compressed.Close())
	})
}

// Load reads a record in any of those forms, whatever its name.
func Load(path string) (*referee.Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	record, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}

// Read is Load for a file that is open.
func Read(in io.Reader) (*referee.Record, error) {
	file := bufio.NewReader(in)
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return nil, fmt.Errorf("the compressed file is damaged: %w", err)
		}
		file = bufio.NewReader(unpacked)
	}
	if !isBinary(file) {
		// An editor or PowerShell may have added a byte-order mark, or made it UTF-16.
		return referee.ReadText(textfile.NewReader(file))
	}
	data, err := io.ReadAll(io.LimitReader(file, referee.MaxRecordBytes+1))
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	record := new(referee.Record)
	return record, record.UnmarshalBinary(data)
}

// isBinary reports whether a file begins as a binary record does: with the header's tag, its
// length, and the tag of the format's version. That last byte never appears in text.
func isBinary(file *bufio.Reader) bool {
	const headerTag, versionTag = 0x0a, 0x08
	start, _ := file.Peek(2 + binary.MaxVarintLen32)
	if len(start) == 0 || start[0] != headerTag {
		return false
	}
	_, size := binary.Uvarint(start[1:])
	return size > 0 && 1+size < len(start) && start[1+size] == versionTag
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
