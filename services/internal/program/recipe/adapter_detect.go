package recipe

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// This file finds a course's submission among an agent's files. These are often a whole copy of
// the course's engine, with older versions of the submission beside the one that counts.

func (p Part) hasStem(name string) bool { return bundle.Stem(name) == bundle.Stem(p.Name) }

// resembles reports whether a name is the part's, or one that a download has changed.
func (p Part) resembles(name string) bool {
	return strings.Contains(bundle.Stem(name), bundle.Stem(p.Name))
}

// is reports whether a file is written as the part is.
func (p Part) is(f *Files, name string) bool {
	switch {
	case LanguageOf(name) != LanguageOf(p.Name):
		return false
	case p.Defines != "" && strings.Contains(f.Text(name), p.Defines):
		return true
	case !p.hasStem(name) || f.hasMain(name):
		return false
	}
	// An agent of another kind may have a file of the same name.
	withHeader := f.filter(func(other string) bool { return path.Dir(other) == path.Dir(name) && p.hasStem(other) })
	found := f.cluesIn(withHeader...)
	return found.controller == nil && !found.sdk
}

// class returns the start of the definitions of the part's methods, such as "Player::", or "".
func (p Part) class() string { return p.Defines[:strings.LastIndex(p.Defines, ":")+1] }

// isMain reports whether a file is written as a submission's main file is.
func (a *Adapter) isMain(f *Files, name string) bool { return a.Parts[0].is(f, name) }

func (a *Adapter) isPart(f *Files, name string) bool {
	return slices.ContainsFunc(a.Parts, func(part Part) bool { return part.is(f, name) })
}

// find returns the files that could be one part of a submission, without exact copies. It returns
// none if the files are an agent of another kind.
func (a *Adapter) find(f *Files, part Part) []string {
	telling := func(name string) bool { return part.resembles(name) && strings.Contains(f.Text(name), a.Keyword) }
	if !slices.ContainsFunc(f.names, telling) {
		return nil
	}
	found := prefer(f.filter(func(name string) bool { return part.is(f, name) }), part.hasStem)
	found = slices.CompactFunc(found, func(x, y string) bool { return bytes.Equal(f.Data(x), f.Data(y)) })
	// The one in the engine's own folder is preferred, unless there is one in the top folder.
	if slices.ContainsFunc(found, func(name string) bool { return path.Dir(name) == "." }) {
		return found
	}
	return prefer(found, func(name string) bool { return strings.EqualFold(path.Base(path.Dir(name)), a.Into) })
}

// checkLeftovers returns an error if files that have no main file of the adapter's are still the
// course's: the rest of a submission, or one for another edition.
func (a *Adapter) checkLeftovers(f *Files) error {
	for _, part := range a.Parts[1:] {
		if found := a.find(f, part); len(found) > 0 {
			return a.missing(a.Parts[0], found[0])
		}
	}
	for _, edition := range a.Editions {
		for _, name := range f.names {
			if slices.Contains(edition.Files, bundle.Stem(name)) && LanguageOf(name) == LanguageOf(a.Main) &&
				!f.hasMain(name) && a.Keyword != "" && strings.Contains(f.Text(name), a.Keyword) {
				return fmt.Errorf("%s is for %s; a %s has %s", name, edition.Name, a.Name, a.partNames())
			}
		}
	}
	return nil
}

func (a *Adapter) partNames() string {
	var names []string
	for _, part := range a.Parts {
		names = append(names, part.Name)
	}
	return strings.Join(names, " and ")
}

func (a *Adapter) missing(part Part, beside string) error {
	return fmt.Errorf("there is no %s beside %s: a %s needs it", part.Name, beside, a.Name)
}

// sources returns the files of a submission to compile: one for each part, and then their helpers.
func (a *Adapter) sources(f *Files, main string) ([]string, error) {
	others := f.otherSources(main)
	beside := f.filter(func(name string) bool {
		isCode := isHeader(name) || slices.Contains(others, name)
		isEngine := slices.Contains(a.Replaces, bundle.Stem(name)) || slices.Contains(a.NeverCompile, bundle.Stem(name))
		return isCode && !isEngine && path.Dir(name) == path.Dir(main)
	})
	parts := []string{main}
	for _, part := range a.Parts[1:] {
		found := filter(beside, func(name string) bool { return part.is(f, name) })
		found = prefer(prefer(found, part.resembles), part.hasStem)
		switch len(found) {
		case 0:
			return nil, a.missing(part, main)
		case 1:
			parts = append(parts, found[0])
		default:
			return nil, fmt.Errorf("more than one file could be %s: %s. Keep only one", part.Name, list(found))
		}
	}

	included := a.includedStems(f, parts, beside)
	helpers := filter(beside, func(name string) bool {
		if isHeader(name) || f.hasMain(name) || a.isPart(f, name) {
			return false
		}
		// Some of a class's methods may be in a file of their own.
		return included[bundle.Stem(name)] || slices.ContainsFunc(a.Parts, func(part Part) bool {
			return part.class() != "" && strings.Contains(f.Text(name), part.class())
		})
	})
	return append(parts, f.withoutIncluded(parts, helpers)...), nil
}

// includedStems returns the stems of all that the parts include, directly or through the files
// beside them.
func (a *Adapter) includedStems(f *Files, parts, beside []string) map[string]bool {
	unread := slices.Clone(parts)
	included := map[string]bool{}
	for _, part := range a.Parts {
		included[bundle.Stem(part.Name)] = true
		unread = append(
			unread,
			filter(beside, func(name string) bool { return isHeader(name) && part.hasStem(name) })...)
	}
	for i := 0; i < len(unread); i++ { // The list grows as it is read.
		for _, file := range includes(f.Text(unread[i])) {
			if stem := bundle.Stem(file); !included[stem] {
				included[stem] = true
				unread = append(unread, filter(beside, func(name string) bool { return bundle.Stem(name) == stem })...)
			}
		}
	}
	return included
}
