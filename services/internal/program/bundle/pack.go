package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// File is a file to be packed.
type File struct {
	Name string // its path in the agent's folder
	Open func() (io.ReadCloser, error)
}

// Pack packs a folder, an archive, or one program with the files beside it that it uses.
func Pack(location string) (*Bundle, error) {
	b, err := pack(location)
	if errors.Is(err, ErrRefused) {
		err = fmt.Errorf("%s: %w", location, err)
	}
	return b, err
}

func pack(location string) (*Bundle, error) {
	target, err := filepath.EvalSymlinks(location)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, Refuse("there is no such file or folder")
	}
	info, err := os.Stat(target)
	if err != nil {
		return nil, err
	}
	folder := os.DirFS(filepath.Dir(target))
	name := filepath.Base(target)
	switch {
	case info.IsDir():
		return PackFS(os.DirFS(target))
	case !info.Mode().IsRegular():
		return nil, Refuse("it is neither a file nor a folder")
	case name == Settings:
		return PackFS(folder)
	case isSource(name):
		return PackProgram(folder, name)
	}
	return PackFiles([]File{fileIn(folder, name)})
}

// PackFS packs a folder.
func PackFS(folder fs.FS) (*Bundle, error) {
	p := newPacker()
	if err := p.addTree(folder, "."); err != nil {
		return nil, err
	}
	return p.finish()
}

// PackFiles packs a list of files.
func PackFiles(files []File) (*Bundle, error) {
	p := newPacker()
	for _, file := range files {
		if err := p.add(file); err != nil {
			return nil, err
		}
	}
	return p.finish()
}

// Open checks and packs an archive from anyone. A bundle's Bytes open as that
// same bundle.
func Open(archive []byte) (*Bundle, error) {
	p := newPacker()
	if err := p.addArchive("", archive); err != nil {
		return nil, err
	}
	// A stored bundle must keep its sum, even if it holds an archive in a format that the
	// release which packed it did not open.
	if slices.ContainsFunc(slices.Collect(maps.Keys(p.files)), IsArchive) {
		if b, err := p.checkAndBuild(); err == nil && bytes.Equal(b.Bytes(), archive) {
			return b, nil
		}
	}
	return p.finish()
}

// packer gathers files within the limits.
type packer struct {
	files     map[string][]byte
	bytesLeft int64 // bytes that may still be read
	entries   int
}

func newPacker() *packer { return &packer{files: map[string][]byte{}, bytesLeft: MaxContentBytes} }

func fileIn(folder fs.FS, name string) File {
	return File{Name: name, Open: func() (io.ReadCloser, error) { return folder.Open(name) }}
}

func (p *packer) addTree(folder fs.FS, root string) error {
	return fs.WalkDir(folder, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && LeavesOut(name):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := fs.Stat(folder, name+"/pyvenv.cfg"); err == nil {
				return fs.SkipDir // a virtual environment works only where it was made
			}
			return p.count()
		case !entry.Type().IsRegular():
			return p.addSpecialFile(name, entry.Type())
		}
		return p.add(fileIn(folder, name))
	})
}

// addSpecialFile skips or refuses an entry that is neither a file nor a folder.
func (p *packer) addSpecialFile(raw string, kind fs.FileMode) error {
	name, err := cleanName(raw)
	switch {
	case err != nil:
		return err
	case LeavesOut(name) || kind&fs.ModeSocket != 0:
		return p.count()
	case kind&fs.ModeSymlink != 0:
		return Refuse("%q is a link: put a copy of the file in its place", name)
	}
	return Refuse("%q is not an ordinary file", name)
}

func (p *packer) count() error {
	p.entries++
	if p.entries > maxEntries {
		return Refuse("there are more than %d files and folders: give only the agent's own", maxEntries)
	}
	return nil
}

func (p *packer) add(file File) error {
	name, err := cleanName(file.Name)
	err = errors.Join(err, p.count())
	if err != nil || LeavesOut(name) {
		return err
	}
	if len(p.files) == MaxFiles {
		return Refuse("there are more than the limit of %d files: give only the agent's own", MaxFiles)
	}
	reader, err := file.Open()
	if err != nil {
		return err
	}
	defer reader.Close()
	data, err := io.ReadAll(io.LimitReader(reader, p.bytesLeft+1))
	if err != nil {
		return err
	}
	p.bytesLeft -= int64(len(data))
	if p.bytesLeft < 0 {
		return tooLarge(name)
	}
	if earlier, twice := p.files[name]; twice && !bytes.Equal(earlier, data) {
		return Refuse("there are two different files called %q", name)
	}
	p.files[name] = data
	return nil
}

func tooLarge(name string) error {
	return Refuse("with %q the files pass the limit of %d MiB, unpacked", name, MaxContentBytes>>20)
}

func (p *packer) finish() (*Bundle, error) {
	if err := p.openArchives(); err != nil {
		return nil, err
	}
	return p.checkAndBuild()
}

func (p *packer) checkAndBuild() (*Bundle, error) {
	if len(p.files) == 0 {
		return nil, Refuse("there are no files, apart from hidden ones and documents")
	}
	files := unwrap(p.files)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := cleanName(name); err != nil { // a folder called "C:" may have come to the top
			return nil, err
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, clash := files[folder]; clash {
				return nil, Refuse("%q is both a file and a folder", folder)
			}
		}
	}
	return build(files)
}

// openArchives unpacks archives in place for as long as there is no code beside them.
func (p *packer) openArchives() error {
	isCode := func(name string) bool { return isSource(name) || path.Base(name) == Settings }
	for depth := 0; ; depth++ {
		names := slices.Sorted(maps.Keys(p.files))
		if slices.ContainsFunc(names, isCode) {
			return nil
		}
		archives := slices.DeleteFunc(names, func(name string) bool { return !IsArchive(name) })
		if len(archives) == 0 {
			return nil
		}
		if depth == maxNesting {
			return Refuse("archives are nested more than %d deep", maxNesting)
		}
		for _, name := range archives {
			data := p.files[name]
			delete(p.files, name)
			if depth == 0 { // only the outermost archives do not count towards the limit
				p.bytesLeft += int64(len(data))
			}
			if err := p.addArchive(strings.TrimSuffix(name, path.Ext(name))+"/", data); err != nil {
				return fmt.Errorf("in %q: %w", name, err)
			}
		}
	}
}
