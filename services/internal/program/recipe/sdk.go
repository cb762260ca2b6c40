package recipe

import (
	"regexp"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// sdkCopy matches the files of an SDK that a program carries: a folder, or a jar.
var sdkCopy = regexp.MustCompile(`(^|/)palestra(/|[^/]*\.jar$)`)

// LacksSDK reports whether a program's code uses the SDK, and its files have no copy of it.
func LacksSDK(b *bundle.Bundle, r Recipe) bool {
	if r.Adapter != nil || slices.ContainsFunc(r.Files, sdkCopy.MatchString) {
		return false
	}
	f := &Files{bundle: b, names: r.Files, texts: map[string]string{}}
	isCode := func(name string) bool { return (LanguageOf(name) != "" || isHeader(name)) && !isLibrary(name) }
	return f.cluesIn(f.filter(isCode)...).sdk
}
