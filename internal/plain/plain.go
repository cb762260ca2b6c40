// Package plain makes text from agents and users safe to store and to print: valid
// UTF-8, of bounded length, with no control characters to drive a terminal.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns text as one line of at most limit bytes.
func Line(text string, limit int) string {
	return clean(text, limit, func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return printable(r)
	})
}

// Lines returns text in at most limit bytes, with its line breaks and tabs.
func Lines(text string, limit int) string {
	return clean(text, limit, func(r rune) rune {
		switch r {
		case '\n', '\t':
			return r
		case '\r':
			return -1
		}
		return printable(r)
	})
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return utf8.RuneError
	}
	return r
}

// clean always copies, so that a short result does not keep a long text alive.
func clean(text string, limit int, mapping func(rune) rune) string {
	var out strings.Builder
	out.Grow(min(len(text), limit))
	for _, r := range text {
		r = mapping(r)
		if r < 0 {
			continue
		}
		if out.Len()+utf8.RuneLen(r) > limit {
			break
		}
		out.WriteRune(r)
	}
	return out.String()
}
