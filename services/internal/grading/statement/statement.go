// Package statement reads the Markdown in which a teacher sets a task, and shows it as safe HTML.
//
// Raw HTML is left out. A link may lead to the web, to an email address, to a heading, or to an
// attachment, which is an image or a PDF in the assignment's folder. Any other link becomes text.
package statement

import (
	"bytes"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"
)

// MaxBytes limits a statement's Markdown.
const MaxBytes = 256 << 10

const lowestHeading = 6

// MediaType returns the type of a file that may be an attachment, or "" for any other file.
func MediaType(name string) string {
	return map[string]string{
		".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
		".webp": "image/webp", ".svg": "image/svg+xml", ".pdf": "application/pdf",
	}[strings.ToLower(path.Ext(name))]
}

func newMarkdown() goldmark.Markdown {
	// Pages allow no style attribute, which is how a table would be aligned otherwise.
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(
		goldmark.WithExtensions(tables, extension.Strikethrough, extension.Linkify),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	)
}

// nodesOf returns all the nodes of a document in their order, so that the caller may change the tree.
func nodesOf(document ast.Node) (nodes []ast.Node) {
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // It never fails.
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

// parseAddress reads a link's destination as a browser will get it, with its escapes resolved.
// One that is not an address gives the empty URL, which leads nowhere.
func parseAddress(destination []byte) *url.URL {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	if err != nil {
		return &url.URL{}
	}
	return address
}

func isExternal(address *url.URL) bool {
	return slices.Contains([]string{"http", "https", "mailto"}, address.Scheme)
}

// fileOf returns the path in the assignment's folder that an address names, or "".
func fileOf(address *url.URL) string {
	name := path.Clean(norm.NFC.String(address.Path))
	if address.Scheme != "" || address.Host != "" || name == "." || !fs.ValidPath(name) {
		return ""
	}
	return name
}

// Outline is what a statement refers to, and what of it cannot be shown.
type Outline struct {
	// Files are the paths in the folder that it links to or shows, each once.
	Files []string
	// HasHTML is whether it has raw HTML, apart from comments.
	HasHTML bool
}

// Read returns the outline of a statement.
func Read(markdown string) (outline Outline) {
	source := []byte(markdown)
	seen := map[string]bool{"": true}
	for _, node := range nodesOf(newMarkdown().Parser().Parse(text.NewReader(source))) {
		name := ""
		switch node := node.(type) {
		case *ast.Link:
			name = fileOf(parseAddress(node.Destination))
		case *ast.Image:
			name = fileOf(parseAddress(node.Destination))
		case *ast.HTMLBlock:
			outline.HasHTML = outline.HasHTML || node.HTMLBlockType != ast.HTMLBlockType2
		case *ast.RawHTML:
			outline.HasHTML = outline.HasHTML || !bytes.HasPrefix(node.Segments.Value(source), []byte("<!--"))
		}
		if !seen[name] {
			seen[name] = true
			outline.Files = append(outline.Files, name)
		}
	}
	return outline
}

// HTML returns a statement for a page that has its own first heading. The addresses of the
// attachments are given by their paths.
func HTML(markdown string, addresses map[string]string) (template.HTML, error) {
	source := []byte(markdown)
	converter := newMarkdown()
	document := converter.Parser().Parse(text.NewReader(source))
	for _, node := range nodesOf(document) {
		switch node := node.(type) {
		case *ast.Heading:
			placeHeading(node)
		case *ast.Link:
			placeLink(node, addresses)
		case *ast.Image:
			placeImage(node, addresses)
		case *ast.AutoLink:
			if node.AutoLinkType == ast.AutoLinkURL && !isExternal(parseAddress(node.URL(source))) {
				node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(source)))
			}
		}
	}
	var html strings.Builder
	err := converter.Renderer().Render(&html, source, document)
	return template.HTML(html.String()), err
}

// anchorPrefix keeps the ids of a statement's headings apart from those of its page.
const anchorPrefix = "task-"

func placeHeading(heading *ast.Heading) {
	heading.Level = min(heading.Level+1, lowestHeading)
	value, _ := heading.AttributeString("id")
	if id, ok := value.([]byte); ok {
		heading.SetAttributeString("id", anchorPrefix+string(id))
	}
}

func placeLink(link *ast.Link, addresses map[string]string) {
	address := parseAddress(link.Destination)
	switch attachment := addresses[fileOf(address)]; {
	case isExternal(address):
	case attachment != "":
		link.Destination = []byte(attachment)
	case bytes.HasPrefix(link.Destination, []byte("#")):
		link.Destination = slices.Concat([]byte("#"+anchorPrefix), link.Destination[1:])
	default:
		unwrap(link)
	}
}

// placeImage makes a link of an image that a page cannot show: one on another site, or a PDF.
func placeImage(image *ast.Image, addresses map[string]string) {
	name := fileOf(parseAddress(image.Destination))
	if addresses[name] != "" && strings.HasPrefix(MediaType(name), "image/") {
		image.Destination = []byte(addresses[name])
		return
	}
	link := ast.NewLink()
	link.Destination = image.Destination
	if !image.HasChildren() {
		link.AppendChild(link, ast.NewString(image.Destination))
	}
	image.Parent().ReplaceChild(image.Parent(), image, link)
	link.AppendChild(link, image)
	unwrap(image)
	placeLink(link, addresses)
}

// unwrap replaces a node with its children.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}
