package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/program/bundle/internal/totar"
)

// OpenArchive is zip.NewReader with the entries' names as their authors saw them: in
// UTF-8 whatever they were written in, and with slashes. It checks no names or sizes.
func OpenArchive(r io.ReaderAt, size int64) (*zip.Reader, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, Refuse("it is not a whole zip file: pack it again (%v)", err)
	}
	for _, entry := range archive.File {
		entry.Name = strings.ReplaceAll(decodeName(entry.Name), `\`, "/")
	}
	return archive, nil
}

// decodeName guesses between the two old encodings of Western names. Windows writes
// zips in its DOS code page, whose accented letters lie where Latin-1 has none.
func decodeName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	table := charmap.Windows1252
	for _, b := range []byte(name) {
		if b >= 0x80 && b <= 0xb7 {
			table = charmap.CodePage850
		}
	}
	decoded, _ := table.NewDecoder().String(name) // every byte has a meaning
	return decoded
}

// addArchive adds the files of an archive, with a prefix to their names. The archive is already in
// memory, so every error wraps ErrRefused, unless the unpacking process could not run.
func (p *packer) addArchive(prefix string, data []byte) (err error) {
	switch {
	case len(data) > MaxBytes:
		return Refuse("the archive is larger than the limit of %d MiB", MaxBytes>>20)
	case totar.Handles(data):
		err = totar.Read(data, func(stream io.Reader) error { return p.addTar(prefix, stream) })
		if err != nil && !errors.Is(err, ErrRefused) && !errors.Is(err, totar.ErrChild) {
			return Refuse("the archive cannot be opened: pack it again as a zip (%s)", plain.Line(err.Error(), 300))
		}
		return err
	case bytes.HasPrefix(data, []byte("BZh")) && !isTar(data):
		err = p.addTar(prefix, bzip2.NewReader(bytes.NewReader(data)))
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		var unzipped io.Reader
		unzipped, err = gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			err = p.addTar(prefix, unzipped)
		}
	case !bytes.HasPrefix(data, []byte("PK\x03\x04")) && isTar(data):
		err = p.addTar(prefix, bytes.NewReader(data))
	default:
		err = p.addZip(prefix, data)
	}
	if err != nil && !errors.Is(err, ErrRefused) {
		return Refuse("the archive is damaged: pack it again (%v)", err)
	}
	return err
}

func isTar(data []byte) bool {
	const magicAt = 257
	return bytes.HasPrefix(data[min(len(data), magicAt):], []byte("ustar"))
}

func (p *packer) addZip(prefix string, data []byte) error {
	archive, err := OpenArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		const encrypted = 1
		if entry.Flags&encrypted != 0 {
			return Refuse("the zip has a password: pack it again without one")
		}
		size := int64(min(entry.UncompressedSize64, MaxBytes))
		if err := p.addEntry(prefix, File{Name: entry.Name, Open: entry.Open}, entry.Mode(), size); err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) addTar(prefix string, stream io.Reader) error {
	// Even the entries that are left out of a tar must be read through.
	bounded := &io.LimitedReader{R: stream, N: p.bytesLeft + MaxBytes - MaxContentBytes}
	archive := tar.NewReader(bounded)
	for {
		before := bounded.N
		entry, err := archive.Next()
		p.bytesLeft -= max(0, before-bounded.N-4<<10) // what was skipped, apart from a header
		switch {
		case bounded.N == 0 || p.bytesLeft < 0:
			return Refuse("the archive passes the limit of %d MiB, unpacked", MaxContentBytes>>20)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		case entry.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		mode := entry.FileInfo().Mode()
		if entry.Typeflag == tar.TypeLink {
			mode |= fs.ModeSymlink
		}
		file := File{
			Name: decodeName(entry.Name),
			Open: func() (io.ReadCloser, error) { return io.NopCloser(archive), nil },
		}
		if err := p.addEntry(prefix, file, mode, entry.Size); err != nil {
			return err
		}
	}
}

// addEntry checks an entry's declared size first, so that a decompression bomb is never unpacked.
func (p *packer) addEntry(prefix string, file File, mode fs.FileMode, size int64) error {
	name, err := cleanName(file.Name)
	switch {
	case err != nil:
		return err
	case mode.IsDir() || LeavesOut(name):
		return p.count()
	case !mode.IsRegular():
		return p.addSpecialFile(name, mode)
	case size > p.bytesLeft:
		return tooLarge(name)
	}
	return p.add(File{Name: prefix + name, Open: file.Open})
}
