// Package bundle packs an agent's files, however they were handed in, into one
// canonical zip that is named by its SHA-256. The same files give the same bytes on
// every machine, whatever their dates, modes, order and wrapping folders.
package bundle

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// The limits of a bundle.
const (
	// MaxContentBytes bounds its files together, unpacked.
	MaxContentBytes = 64 << 20
	MaxFiles        = 5000
	// MaxBytes limits the size of any archive. It leaves room for the longest names.
	MaxBytes = MaxContentBytes + 8<<20

	maxNameBytes = 500
	maxPartBytes = 255
	maxEntries   = 50_000 // with those that are left out
	maxNesting   = 3      // of archives in archives
)

// ErrRefused is wrapped by every error that is the fault of the files, and not a failure to read them.
var ErrRefused = errors.New("the files are refused")

type refusal struct{ error }

func (refusal) Is(target error) bool { return target == ErrRefused }

// Refuse returns a formatted error that wraps ErrRefused.
func Refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// Bundle is an agent's files. It never changes.
type Bundle struct {
	files map[string][]byte
	names []string
	zip   []byte
	sum   string
}

// Sum returns the SHA-256 of Bytes, in hex.
func (b *Bundle) Sum() string { return b.sum }

// Spec returns the seat spec that names the bundle.
func (b *Bundle) Spec() string { return "files:" + b.sum }

// Bytes returns the canonical zip, which must not be changed.
func (b *Bundle) Bytes() []byte { return b.zip }

// Names returns the files' paths, with slashes and in order.
func (b *Bundle) Names() []string { return slices.Clone(b.names) }

// File returns a file's contents, which must not be changed, and whether it exists.
func (b *Bundle) File(name string) ([]byte, bool) {
	data, ok := b.files[name]
	return data, ok
}

// IsSum reports whether text has the form of a Sum.
func IsSum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

// build writes the zip. Nothing is compressed, since a compressor's output may change
// from one release of Go to the next, and the sums with it.
func build(files map[string][]byte) (*Bundle, error) {
	b := &Bundle{files: make(map[string][]byte, len(files)), names: slices.Sorted(maps.Keys(files))}
	const (
		version            = 20
		utf8Names          = 1 << 11
		firstOfJanuary1980 = 1<<5 | 1
	)
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	ends := make([]int, len(b.names))
	for i, name := range b.names {
		data := files[name]
		entry, err := writer.CreateRaw(&zip.FileHeader{
			Name: name, CreatorVersion: version, ReaderVersion: version, Flags: utf8Names,
			ModifiedDate: firstOfJanuary1980, CRC32: crc32.ChecksumIEEE(data),
			CompressedSize64: uint64(len(data)), UncompressedSize64: uint64(len(data)),
		})
		if err == nil {
			_, err = entry.Write(data)
		}
		if err = errors.Join(err, writer.Flush()); err != nil {
			return nil, err
		}
		ends[i] = out.Len()
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(out.Bytes())
	b.zip = out.Bytes()
	b.sum = hex.EncodeToString(sum[:])
	for i, name := range b.names { // the files are kept once, inside the zip
		b.files[name] = b.zip[ends[i]-len(files[name]) : ends[i] : ends[i]]
	}
	return b, nil
}
