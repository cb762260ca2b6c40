package build

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// The limits of a built folder.
const (
	maxBuiltBytes = 256 << 20
	maxBuiltFiles = 50_000
)

// writeFiles writes files, by their paths with slashes, into a folder.
func writeFiles(folder string, files map[string][]byte) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, data := range files {
		mode := fs.FileMode(0o644)
		if recipe.IsExecutable(data) || path.Ext(name) == ".sh" {
			mode = 0o755
		}
		if err := writeFile(root, name, mode, bytes.NewReader(data)); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(root *os.Root, name string, mode fs.FileMode, contents io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	// A fork by another match would inherit the open file, which could then not be
	// run ("text file busy") until that fork had become its own program.
	if mode&0o111 != 0 {
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}

var pythonCoding = regexp.MustCompile(`\A(.*\n)?[ \t]*#.*coding[:=]`)

// normalize undoes what editors do to a source file and its tools cannot bear: CRLF after a
// shebang, a byte request mark, UTF-16, and Latin-1 where only UTF-8 is read.
func normalize(name string, data []byte) []byte {
	hasBOM := bytes.HasPrefix(data, []byte("\xff\xfe")) ||
		bytes.HasPrefix(data, []byte("\xfe\xff")) ||
		bytes.HasPrefix(data, []byte("\ufeff"))
	firstLine, _, _ := bytes.Cut(data, []byte("\n"))
	var needsDecoding bool
	switch strings.ToLower(path.Ext(name)) {
	case ".py":
		needsDecoding = hasBOM || !utf8.Valid(data) && !pythonCoding.Match(data)
	case ".js", ".mjs", ".cjs", ".go", ".java":
		needsDecoding = hasBOM || !utf8.Valid(data)
	case ".cpp", ".cc", ".cxx", ".hpp", ".hh", ".h": // 'ñ' must stay one byte
		needsDecoding = hasBOM
	case ".sh":
		needsDecoding = hasBOM || bytes.HasSuffix(firstLine, []byte("\r"))
	}
	switch {
	case needsDecoding:
		return []byte(textfile.Decode(data))
	case bytes.HasPrefix(data, []byte("#!")) && bytes.HasSuffix(firstLine, []byte("\r")):
		return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return data
}

// archive writes a built folder as a tar. It follows no link out of the folder.
func archive(w io.Writer, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	out := tar.NewWriter(w)
	var size, count int64
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		count++
		if size > maxBuiltBytes || count > maxBuiltFiles {
			const format = "its build left more than the limit of %d MiB or %d files"
			return &Failure{Cause: fmt.Sprintf(format, maxBuiltBytes>>20, maxBuiltFiles)}
		}
		return archiveFile(out, root, name, info)
	})
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENAMETOOLONG) {
		return &Failure{Cause: "its build left a file that cannot be read: " + err.Error()}
	}
	if err != nil {
		return err
	}
	return out.Close()
}

func archiveFile(out *tar.Writer, root *os.Root, name string, info fs.FileInfo) (err error) {
	header := &tar.Header{Name: name, Mode: int64(info.Mode().Perm()), ModTime: info.ModTime()}
	switch info.Mode().Type() {
	case fs.ModeDir:
		header.Typeflag = tar.TypeDir
		return out.WriteHeader(header)
	case fs.ModeSymlink:
		header.Typeflag = tar.TypeSymlink
		if header.Linkname, err = root.Readlink(name); err != nil {
			return err
		}
		return out.WriteHeader(header)
	case 0: // a regular file
		file, err := root.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		header.Typeflag = tar.TypeReg
		header.Size = info.Size()
		if err = out.WriteHeader(header); err == nil {
			_, err = io.CopyN(out, file, header.Size)
		}
		return err
	}
	return nil // a pipe or a socket is of no use later
}

// extract undoes archive.
func extract(r io.Reader, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	in := tar.NewReader(r)
	for {
		header, err := in.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case header.Typeflag == tar.TypeDir:
			err = root.MkdirAll(header.Name, 0o755)
		case header.Typeflag == tar.TypeSymlink:
			err = root.Symlink(header.Linkname, header.Name)
		default:
			err = writeFile(root, header.Name, fs.FileMode(header.Mode).Perm(), in)
		}
		if err != nil {
			return err
		}
	}
}
