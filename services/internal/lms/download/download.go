// Package download finds the submissions in what a teacher has: one student's files,
// a folder of them, or Moodle's or Canvas's download, unpacked or not.
package download

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// MaxEntries is the most submissions in one download.
const MaxEntries = 20_000

// Kind is what a download turned out to be.
type Kind string

// The kinds of download.
const (
	One    Kind = "one"
	Class  Kind = "class" // a folder or an archive for each student
	Moodle Kind = "moodle"
	Canvas Kind = "canvas"
)

// Download is some submissions. None is read until it is packed.
type Download struct {
	Kind    Kind
	Entries []*Entry
	// Strays are files beside the submissions, such as a roster.
	Strays []string

	folder       string // where it is, unless it is an archive
	archive      io.Closer
	programNames programNames
}

// Entry is one submission.
type Entry struct {
	// Name is what the download calls its student or team.
	Name string
	// Origins are the names of its folders and files in the download.
	Origins []string
	// Number is Moodle's for the participant or the team, or Canvas's for the user.
	Number string
	// MoodleFolder is the name under which Moodle takes files back for it, if it is Moodle's.
	MoodleFolder string
	Late         bool // as only Canvas says
	// Pack returns its files. An error is bundle.ErrRefused if the files are at fault.
	Pack func() (*bundle.Bundle, error)
}

// Open finds the submissions at a path. As is One or Class if the caller knows which
// it is, and else empty.
func Open(games game.Catalog, location string, as Kind) (*Download, error) {
	info, err := os.Stat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there are no submissions at %s: no such file or folder", location)
	} else if err != nil {
		return nil, err
	}
	d := &Download{programNames: programNamesOf(games)}
	if as != One {
		if err := d.findClass(location, info, as == Class); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", location, err), d.Close())
		}
	}
	if d.Kind == "" {
		d.Kind = One
		d.Entries = []*Entry{Single(location)}
	}
	return d, nil
}

// Single returns the submission that is all of a folder, an archive or a program.
func Single(location string) *Entry {
	absolute, _ := filepath.Abs(location) // the name is only for show
	name := filepath.Base(absolute)
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		packFolder := func() (*bundle.Bundle, error) { return bundle.PackFS(folderAt(location)) }
		return &Entry{Name: name, Origins: []string{name}, Pack: packFolder}
	}
	packFile := func() (*bundle.Bundle, error) { return bundle.Pack(location) }
	return &Entry{Name: stem(name), Origins: []string{name}, Pack: packFile}
}

// Omit leaves out whatever is at one of some paths.
func (d *Download) Omit(paths ...string) {
	if d.folder == "" {
		return
	}
	for _, omitted := range paths {
		info, err := os.Stat(omitted)
		if err != nil {
			continue
		}
		same := func(name string) bool {
			other, err := os.Stat(filepath.Join(d.folder, name))
			return err == nil && os.SameFile(info, other)
		}
		d.Strays = slices.DeleteFunc(d.Strays, same)
		d.Entries = slices.DeleteFunc(d.Entries, func(e *Entry) bool { return same(e.Origins[0]) })
	}
}

// Close ends the use of the entries.
func (d *Download) Close() error {
	if d.archive == nil {
		return nil
	}
	return d.archive.Close()
}

// findClass fills in the download, unless it is one submission. Sure is true if the user
// has said that it is a class.
func (d *Download) findClass(location string, info fs.FileInfo, sure bool) error {
	if info.IsDir() {
		return d.list(folderAt(location), location, sure)
	}
	if !strings.EqualFold(filepath.Ext(location), ".zip") {
		if sure {
			return errors.New("a class must be a folder or a zip: unpack it first")
		}
		return nil
	}
	file, err := os.Open(location)
	if err != nil {
		return err
	}
	d.archive = file
	archive, err := bundle.OpenArchive(file, info.Size())
	if err != nil {
		return err
	}
	return d.list(archive, "", sure)
}

// list is findClass for a tree. Folder is where the tree is on disk, or "" if it is in a zip.
func (d *Download) list(tree fs.FS, folder string, sure bool) error {
	items, strays, err := top(tree)
	if err != nil {
		return err
	}
	if len(items) > MaxEntries {
		return fmt.Errorf("there are more than the limit of %d submissions", MaxEntries)
	}
	kind := kindOf(items)
	if len(items) == 1 && kind == Class && (sure || !slices.ContainsFunc(strays, d.programNames.has)) {
		if found, err := d.listInside(tree, folder, items[0], sure); found || err != nil {
			return err
		}
	}
	if sure && len(items) == 0 {
		return errors.New("there are no submissions in it")
	}
	if !sure && kind == Class {
		isZipOfOne := folder == "" && len(items) == 1
		if len(items) == 0 || isZipOfOne || d.programNames.isOneAgent(items, strays) {
			return nil
		}
	}
	d.Kind = kind
	d.Entries = entriesOf(tree, kind, items)
	d.Strays = strays
	d.folder = folder
	return nil
}

// listInside takes the only item of a tree for the download, if it is one.
func (d *Download) listInside(tree fs.FS, folder string, only item, sure bool) (found bool, err error) {
	inner := &Download{programNames: d.programNames}
	if only.folder {
		sub, _ := fs.Sub(tree, only.name) // the name is valid
		if folder != "" {
			folder = filepath.Join(folder, only.name)
		}
		err = inner.list(sub, folder, false)
	} else if folder != "" {
		if info, _ := fs.Stat(tree, only.name); info != nil {
			_ = inner.findClass(filepath.Join(folder, only.name), info, false) // a damaged zip is a student's
		}
	}
	// Unless a class was asked for, a single entry is likelier to be part of one agent.
	tooSmall := inner.Kind == Class && len(inner.Entries) < 2 && !sure
	if err != nil || inner.Kind == "" || tooSmall {
		return false, errors.Join(err, inner.Close())
	}
	if inner.archive == nil {
		inner.archive = d.archive
	}
	*d = *inner
	return true, nil
}

// item is a file or a folder at the top of a download.
type item struct {
	name   string
	folder bool
}

// top lists the top of a tree. Strays are documents and data, which are not submissions.
func top(tree fs.FS) (items []item, strays []string, err error) {
	listed, err := fs.ReadDir(tree, ".")
	for _, entry := range listed {
		name, folder := entry.Name(), entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := fs.Stat(tree, name)
			folder = err == nil && info.IsDir()
		}
		_, fromLMS := parseName(name)
		isDocument := hasExtension(
			name,
			".csv",
			".tsv",
			".xlsx",
			".ods",
			".yaml",
			".yml",
			".json",
			".md",
			".txt",
			".html",
		)
		switch {
		case strings.HasPrefix(name, "."), slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name):
			// An operating system left it there.
		case !folder && fromLMS == "" && isDocument:
			strays = append(strays, name)
		default:
			items = append(items, item{name: name, folder: folder})
		}
	}
	return items, strays, err
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// stem returns "ana" for "ana.tar.gz", and "a.perez" for "a.perez.zip".
func stem(name string) string {
	name = strings.TrimSuffix(name, path.Ext(name))
	if hasExtension(name, ".tar") {
		return stem(name)
	}
	return name
}
