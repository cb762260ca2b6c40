package yamlfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
)

type kind int

const (
	empty kind = iota
	scalar
	list
	mapping
)

type position struct{ line, column int }

func positionOf(t *token.Token) position {
	if t == nil || t.Position == nil {
		return position{line: 1, column: 1}
	}
	return position{line: t.Position.Line, column: t.Position.Column}
}

func (p position) errorf(format string, args ...any) error {
	if p == (position{}) { // the value is not from a file
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%d:%d: %w", p.line, p.column, fmt.Errorf(format, args...))
}

// node is a value with its aliases and merges resolved. The library's own decoder
// is not used: even in its strict mode it reads 2.5 as the integer 2, 010 as 8, and
// 1.10 as the text "1.1", and it drops a second document, all without an error.
type node struct {
	position // in a mapping, that of the key
	key      string
	kind     kind
	text     string
	quoted   bool // whether a scalar was written as text, and so is not a number
	children []*node
	size     int // how many values are below this one
	bytes    int // how much text their keys and values have
}

func parse(text string) (*node, error) {
	if err := textfile.Check(text); err != nil {
		return nil, positionOf(nil).errorf("%w", err)
	}
	// Text that is pasted from a web page has no-break spaces, which look like any other.
	tokens := lexer.Tokenize(strings.ReplaceAll(text, "\u00a0", " "))
	if err := checkLimits(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey()) // merge refuses them, with advice
	if located, ok := errors.AsType[yaml.Error](err); ok {
		cause := plain.Line(located.GetMessage(), 200)
		if strings.Contains(located.GetMessage(), "'\t'") { // a tab would be shown as a space
			cause = "indent with spaces, and not with tabs"
		}
		return nil, positionOf(located.GetToken()).errorf("this is not valid YAML: %s", cause)
	} else if err != nil {
		return nil, positionOf(nil).errorf("this is not valid YAML: %s", plain.Line(err.Error(), 200))
	}
	root := &node{}
	for _, document := range file.Docs {
		next, err := anchors{}.resolve(document.Body)
		switch {
		case err != nil:
			return nil, err
		case next.kind == empty:
		case root.kind != empty:
			return nil, next.errorf("a second document begins here, and a file may have only one")
		default:
			root = next
		}
	}
	return root, nil
}

// anchors holds the values that aliases may name. One is added only when it is
// complete, so no value can contain itself.
type anchors map[string]*node

func (a anchors) resolve(source ast.Node) (*node, error) {
	if source == nil {
		return &node{}, nil
	}
	n := &node{position: positionOf(source.GetToken())}
	switch source := source.(type) {
	case *ast.NullNode, *ast.CommentGroupNode, *ast.DirectiveNode:
	case *ast.TagNode:
		return a.resolve(source.Value)
	case *ast.AnchorNode:
		value, err := a.resolve(source.Value)
		a[source.Name.GetToken().Value] = value
		return value, err
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		if a[name] == nil {
			return nil, n.errorf("no anchor is called %.40q: put text that begins with * in quotes", name)
		}
		value := *a[name]
		value.position = n.position
		return &value, nil
	case *ast.SequenceNode:
		return n, a.fillList(n, source)
	case ast.MapNode:
		return n, a.fillMapping(n, source)
	case *ast.LiteralNode:
		n.kind = scalar
		n.text = source.Value.Value
		n.quoted = true
	default:
		n.kind = scalar
		n.text = source.GetToken().Value
		n.quoted = slices.Contains([]token.Type{token.SingleQuoteType, token.DoubleQuoteType}, source.GetToken().Type)
	}
	return n, nil
}

func (a anchors) fillList(n *node, source *ast.SequenceNode) error {
	n.kind = list
	for _, value := range source.Values {
		item, err := a.resolve(value)
		if err != nil {
			return err
		}
		if err := n.add(item); err != nil {
			return err
		}
	}
	return nil
}

func (a anchors) fillMapping(n *node, source ast.MapNode) error {
	n.kind = mapping
	var own, merged []*node
	for pairs := source.MapRange(); pairs.Next(); {
		key, err := a.resolve(pairs.Key())
		if err != nil {
			return err
		}
		value, err := a.resolve(pairs.Value())
		if err != nil {
			return err
		}
		if len(own)+len(merged) == 0 {
			n.position = key.position
		}
		switch {
		case key.kind != scalar:
			return key.errorf("a key must be plain text")
		case pairs.Key().IsMergeKey():
			merged = append(merged, value.items()...)
		default:
			child := *value
			child.key = key.text
			child.position = key.position
			own = append(own, &child)
		}
	}
	return n.merge(own, merged)
}

// merge gives n its own keys, then those of other mappings that it lacks.
func (n *node) merge(own, others []*node) error {
	children := own
	for _, other := range others {
		if other.kind != mapping {
			return other.errorf("<< takes keys with values")
		}
		children = append(children, other.children...)
		if len(children) > maxValues {
			return other.errorf("aliases expand to more than %d values", maxValues)
		}
	}
	seen := map[string]bool{}
	for i, child := range children {
		switch {
		case !seen[child.key]:
			seen[child.key] = true
			if err := n.add(child); err != nil {
				return err
			}
		case i < len(own):
			return child.errorf("the key %.40q is given twice%s", child.key, commaHint(child))
		}
	}
	return nil
}

func (n *node) add(child *node) error {
	n.children = append(n.children, child)
	n.size += 1 + child.size
	n.bytes += len(child.key) + len(child.text) + child.bytes
	switch {
	case n.size > maxValues:
		return child.errorf("aliases expand to more than %d values", maxValues)
	case n.bytes > maxExpandedBytes:
		return child.errorf("aliases expand to more than %d MiB of text", maxExpandedBytes>>20)
	}
	return nil
}

// items returns a list's values, or any other value as a list of one.
func (n *node) items() []*node {
	if n.kind == list {
		return n.children
	}
	return []*node{n}
}

// find follows a key such as "agents[2].name" as far as the tree goes.
func (n *node) find(key string) (nearest *node, exact bool) {
	for step := range strings.FieldsFuncSeq(key, func(r rune) bool { return r == '.' || r == '[' }) {
		children := n.children
		i := slices.IndexFunc(children, func(c *node) bool { return n.kind == mapping && c.key == step })
		if digits, isIndex := strings.CutSuffix(step, "]"); isIndex {
			children = n.items()
			i, _ = strconv.Atoi(digits)
		}
		if i < 0 || i >= len(children) {
			return n, false
		}
		n = children[i]
	}
	return n, true
}
