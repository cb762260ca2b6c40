package download

import (
	"cmp"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

var (
	moodleName = regexp.MustCompile(
		`^(?P<owner>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)$`)
	// canvasNames are tried in order. Long ids come before short ones, since the name of a
	// team or of a file may have short numbers in it.
	canvasNames = []*regexp.Regexp{
		regexp.MustCompile(`^(?P<late>LATE_)?(?P<owner>anon_[[:alnum:]]+)_\d+_(?P<file>.+)$`),
		regexp.MustCompile(`^(?P<owner>\P{Lu}*?)_(?P<late>LATE_)?(?P<number>\d+)_(?P<plugin>text|link)\.html$`),
		regexp.MustCompile(`^(?P<owner>\P{Lu}*?)_(?P<late>LATE_)?(?P<number>\d{3,})_\d{3,}_(?P<file>.+)$`),
		regexp.MustCompile(`^(?P<owner>\P{Lu}*?)_(?P<late>LATE_)?(?P<number>\d+)_\d+_(?P<file>.+)$`),
	}
	// resubmitted is what Canvas adds to the name of a file that is handed in again.
	// It counts the first few times, and then adds a UUID.
	resubmitted = regexp.MustCompile(`-(?:\d{1,2}|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\.\w+)?$`)
)

// label is what an LMS says in the name of a file or a folder.
type label struct {
	owner, number, file string
	late                bool
	typed               bool // into the LMS, and not uploaded
}

// parseName returns a name's label and the LMS that wrote it, if any did.
func parseName(name string) (label, Kind) {
	for _, pattern := range append([]*regexp.Regexp{moodleName}, canvasNames...) {
		match := pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		part := func(group string) string {
			if at := pattern.SubexpIndex(group); at >= 0 {
				return match[at]
			}
			return ""
		}
		l := label{
			owner:  part("owner"),
			number: part("number"),
			file:   part("file"),
			late:   part("late") != "",
			typed:  cmp.Or(part("plugin"), "file") != "file",
		}
		if pattern == moodleName {
			return l, Moodle
		}
		return l, Canvas
	}
	return label{}, ""
}

// kindOf returns the LMS that named most of the items, or else Class.
func kindOf(items []item) Kind {
	counts := map[Kind]int{}
	for _, it := range items {
		if _, kind := parseName(it.name); kind == Moodle || !it.folder {
			counts[kind]++
		}
	}
	switch {
	case counts[Moodle] > 0:
		return Moodle
	case 2*counts[Canvas] > len(items):
		return Canvas
	}
	return Class
}

// part is an item of one submission.
type part struct {
	item
	label
}

// entriesOf groups the items by whose they are.
func entriesOf(tree fs.FS, kind Kind, items []item) []*Entry {
	var entries []*Entry
	parts := map[*Entry][]part{}
	entryOf := map[string]*Entry{}
	for _, it := range items {
		l, from := parseName(it.name)
		key := l.owner + "/" + l.number
		if from != kind { // the LMS did not name it, so it is a submission by itself
			key = it.name
			l = label{owner: stem(it.name), file: it.name}
			if it.folder {
				l.owner = it.name
			}
		}
		entry := entryOf[key]
		if entry == nil {
			owner := strings.TrimSpace(norm.NFC.String(l.owner))
			entry = &Entry{Name: cmp.Or(owner, l.number, it.name), Number: l.number}
			if from == Moodle {
				entry.MoodleFolder = moodleFolder(l)
			}
			entry.Pack = func() (*bundle.Bundle, error) { return pack(tree, kind, parts[entry]) }
			entries = append(entries, entry)
			entryOf[key] = entry
		}
		entry.Origins = append(entry.Origins, it.name)
		entry.Late = entry.Late || l.late
		parts[entry] = append(parts[entry], part{item: it, label: l})
	}
	return entries
}

// moodleFolder returns the folder that a label's files have, or would have if the download
// had folders.
func moodleFolder(l label) string {
	if l.number == "" { // as the default team has none
		return l.owner + "_assignsubmission_file"
	}
	return l.owner + "_" + l.number + "_assignsubmission_file"
}

func pack(tree fs.FS, kind Kind, parts []part) (*bundle.Bundle, error) {
	uploaded := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.typed })
	switch {
	case len(uploaded) == 0:
		return nil, bundle.Refuse("it is text or a link that was typed in, and no file: see %q", parts[0].name)
	case len(uploaded) == 1 && uploaded[0].folder:
		folder, err := fs.Sub(tree, uploaded[0].name)
		if err != nil {
			return nil, err
		}
		return bundle.PackFS(folder)
	}
	var files []bundle.File
	for _, p := range uploaded {
		if info, err := fs.Stat(tree, p.name); err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			return nil, bundle.Refuse(
				"%q is not an ordinary file, or is one of several folders for one student",
				p.name,
			)
		}
		name := p.file
		sharesName := func(other part) bool { return other != p && other.originalName() == p.originalName() }
		if kind == Canvas && !slices.ContainsFunc(uploaded, sharesName) {
			name = p.originalName()
		}
		open := func() (io.ReadCloser, error) { return tree.Open(p.name) }
		files = append(files, bundle.File{Name: name, Open: open})
	}
	return bundle.PackFiles(files)
}

// originalName returns the file's name without what Canvas adds when it is handed in again.
func (l label) originalName() string { return resubmitted.ReplaceAllString(l.file, "$1") }
