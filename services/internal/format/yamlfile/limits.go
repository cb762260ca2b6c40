package yamlfile

import (
	"slices"

	"github.com/goccy/go-yaml/token"
)

const (
	maxDepth    = 32
	maxKeyBytes = 128
	maxTokens   = 20_000

	// These count each use of an alias in full.
	maxValues        = 50_000
	maxExpandedBytes = 1 << 20
)

// checkLimits must run before the parser. The parser copies the path of keys into every value, so a
// small file could otherwise take gigabytes of memory.
func checkLimits(tokens token.Tokens) error {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t *token.Token) bool { return t.Type == token.CommentType })
	if len(tokens) > maxTokens {
		return positionOf(tokens[maxTokens]).errorf("the file has more than %d keys, values and marks", maxTokens)
	}
	var indents []int
	brackets := 0
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.MappingKeyType:
			return positionOf(t).errorf(`write "key: value" with no ? before it, or put the text in quotes`)
		case token.MappingValueType:
			t = tokens[max(0, i-1)] // the key before the colon
			if len(t.Value) > maxKeyBytes {
				return positionOf(
					t,
				).errorf(
					"a key may have at most %d bytes: put text that has a colon in quotes",
					maxKeyBytes,
				)
			}
			fallthrough
		case token.SequenceEntryType:
			if brackets == 0 {
				outer, _ := slices.BinarySearch(indents, t.Position.Column)
				indents = append(indents[:outer], t.Position.Column)
			}
		}
		if brackets+len(indents) > maxDepth {
			return positionOf(t).errorf("values are nested more than %d deep", maxDepth)
		}
	}
	return nil
}
