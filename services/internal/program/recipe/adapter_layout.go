package recipe

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// Layout is a submission as the course's engine would have it.
type Layout struct {
	// Files are the submission's, by path.
	Files map[string][]byte
	// Sources are the files to compile.
	Sources []string
}

// LayOut moves the folder of a submission's main file to where the adapter expects it, and leaves
// out the rest of an engine that came with it. The recipe must have an adapter.
func (r Recipe) LayOut(files map[string][]byte) Layout {
	a := r.Adapter
	folder := strings.TrimPrefix(path.Dir(r.Main)+"/", "./")
	newPath := func(name string) string { return path.Join(a.Into, strings.TrimPrefix(name, folder)) }

	layout := Layout{Files: map[string][]byte{}}
	for name, data := range files {
		if strings.HasPrefix(name, folder) && !slices.Contains(a.Replaces, bundle.Stem(name)) {
			layout.Files[newPath(name)] = data
		}
	}
	a.aliasIncludes(layout.Files)
	for _, name := range r.Sources {
		layout.Sources = append(layout.Sources, newPath(name))
	}
	for i, part := range a.Parts {
		source := layout.Sources[i]
		switch {
		case LanguageOf(source) != CPP: // a script is imported by its usual name
			layout.Files[path.Join(a.Into, part.Name)] = layout.Files[source]
		case part.Bridge != "": // as part of the source, it spares parsing the headers again
			layout.Files[source] = fmt.Appendf(slices.Clone(layout.Files[source]), "\n\n#include <%s>\n", part.Bridge)
		}
	}
	return layout
}

// aliasIncludes copies a file to the name by which it is included, if its own name differs.
// It may be in another letter case, as Windows and macOS allow, or be "player (1).hpp".
func (a *Adapter) aliasIncludes(files map[string][]byte) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		for _, include := range includes(string(files[name])) {
			wanted := path.Join(path.Dir(name), include)
			i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, wanted) })
			for _, part := range a.Parts {
				if i < 0 && isHeader(wanted) && part.hasStem(wanted) && strings.EqualFold(path.Dir(wanted), a.Into) {
					i = slices.IndexFunc(
						names,
						func(other string) bool { return isHeader(other) && part.resembles(other) },
					)
				}
			}
			if i >= 0 && files[wanted] == nil {
				files[wanted] = files[names[i]]
			}
		}
	}
}
