package totar

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"
	"github.com/ulikunitz/xz"
)

// Each format begins with one of these.
const (
	sevenZipMagic = "7z\xbc\xaf\x27\x1c"
	rarMagic      = "Rar!\x1a\x07"
	xzMagic       = "\xfd7zXZ\x00"
)

var errPassword = errors.New("it has a password")

// Handles reports whether an archive is in one of the formats that Read takes.
func Handles(archive []byte) bool {
	return begins(archive, sevenZipMagic) || begins(archive, rarMagic) || begins(archive, xzMagic)
}

func begins(archive []byte, magic string) bool { return bytes.HasPrefix(archive, []byte(magic)) }

// convert is the child's work.
func convert(in io.Reader, out io.Writer) error {
	archive, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	switch {
	case begins(archive, sevenZipMagic):
		err = fromSevenZip(archive, tar.NewWriter(buffered))
	case begins(archive, rarMagic):
		err = fromRAR(archive, tar.NewWriter(buffered))
	default:
		err = fromXZ(archive, buffered)
	}
	if err != nil {
		return explain(err)
	}
	return buffered.Flush()
}

// explain returns a clearer error for the failures that do not mean that the archive is damaged.
func explain(err error) error {
	failure, isSevenZip := errors.AsType[*sevenzip.ReadError](err)
	switch {
	case isSevenZip && failure.Encrypted,
		errors.Is(err, rardecode.ErrArchiveEncrypted), errors.Is(err, rardecode.ErrArchivedFileEncrypted):
		return errPassword
	case errors.Is(err, rardecode.ErrMultiVolume), errors.Is(err, rardecode.ErrFileNameRequired):
		return errors.New("it is split into several volumes")
	}
	return err
}

func fromXZ(archive []byte, out io.Writer) error {
	stream, err := xz.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	_, err = io.Copy(out, stream)
	return err
}

func fromSevenZip(archive []byte, out *tar.Writer) error {
	reader, err := sevenzip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	for _, file := range reader.File {
		contents, err := file.Open()
		if err != nil {
			return err
		}
		// The library does not verify the checksum.
		sum := crc32.NewIEEE()
		err = writeEntry(out, file.Name, file.Mode(), int64(file.UncompressedSize), io.TeeReader(contents, sum))
		if err := errors.Join(err, contents.Close()); err != nil {
			return err
		}
		if file.Mode().IsRegular() && file.CRC32 != 0 && file.CRC32 != sum.Sum32() {
			return fmt.Errorf("the checksum of %.200q is wrong, so it is damaged or has a password", file.Name)
		}
	}
	return out.Close()
}

func fromRAR(archive []byte, out *tar.Writer) error {
	reader, err := rardecode.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	for {
		file, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return out.Close()
		case err != nil:
			return err
		case file.Encrypted:
			return errPassword
		}
		mode := file.Mode()
		if file.LinkType != 0 { // a hard link has no data of its own either
			mode |= fs.ModeSymlink
		}
		if err := writeEntry(out, file.Name, mode, file.UnPackedSize, reader); err != nil {
			return err
		}
	}
}

// writeEntry keeps an entry's kind, so that the reader of the tar can refuse a link.
func writeEntry(out *tar.Writer, name string, mode fs.FileMode, size int64, contents io.Reader) error {
	switch {
	case mode&fs.ModeSymlink != 0:
		return out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink})
	case mode.IsDir():
		return out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeDir})
	case !mode.IsRegular():
		return out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeFifo})
	}
	if err := out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeReg, Size: size}); err != nil {
		return err
	}
	_, err := io.Copy(out, contents)
	return err
}
