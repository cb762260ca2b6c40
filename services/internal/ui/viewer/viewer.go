// Package viewer shows a match in a browser: as one file, or live from a handler.
//
// Package frames turns a record into frames, and scripts in the page draw them. The
// scripts here are what all games share, such as playback, the timeline and graphs. The
// rest of a page comes from the game's Renderer.
package viewer

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"slices"
	"strings"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/general"
)

// compression is a low level of gzip, since someone is waiting for the page.
const compression = 3

var (
	//go:embed viewer.css
	sharedStyle string

	//go:embed viewer.html
	bodyText string
	body     = template.Must(template.New("viewer").Parse(bodyText))
)

// Renderer is a game that draws its own matches. Package general draws any other game.
type Renderer interface {
	frames.Format
	// ViewerFiles holds web/style.css, and web/main.js with the modules that it imports.
	// They import the shared modules by names such as "viewer/dom.js".
	ViewerFiles() fs.FS
}

func rendererOf(kind game.Kind) Renderer {
	if own, ok := kind.(Renderer); ok {
		return own
	}
	return general.Renderer{Kind: kind}
}

// Source says where a live page gets its match.
type Source struct {
	Events string // the address of a Feed
	Moves  string // where a person's moves are posted, if any are asked for
	// Autoplay makes the page play from the start, instead of following the latest step.
	Autoplay bool
}

// content is what viewer.html shows: either a Source, or the frames of a whole match.
type content struct {
	Source
	// Frames is a frames.Batch as JSON, compressed and then encoded in base64.
	Frames template.HTML
}

// Export writes a finished match as one page that needs nothing else. A link to it
// may end in "#step=N".
func Export(ctx context.Context, games game.Catalog, w io.Writer, record *referee.Record) error {
	replay, err := Page(ctx, games, record)
	if err != nil {
		return err
	}
	return replay.Write(w)
}

// Page returns the page of a finished match. It fails if the record breaks the rules.
func Page(ctx context.Context, games game.Catalog, record *referee.Record) (page.Page, error) {
	batch, err := allFrames(ctx, games, record)
	if err != nil {
		return page.Page{}, err
	}
	var compressed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&compressed, compression) // the level is valid
	if err := errors.Join(json.NewEncoder(compressor).Encode(batch), compressor.Close()); err != nil {
		return page.Page{}, err
	}
	spec := record.Header.GetSpec()
	kind, err := games.Of(spec)
	if err != nil {
		return page.Page{}, err
	}
	encoded := base64.StdEncoding.EncodeToString(compressed.Bytes())
	return newPage(kind, Title(kind, spec), content{Frames: template.HTML(encoded)})
}

// LivePage returns a page that follows a match of a game.
func LivePage(kind game.Kind, title string, source Source) (page.Page, error) {
	return newPage(kind, title, content{Source: source})
}

// Title names a match by its agents.
func Title(kind game.Kind, spec *matchv1.Spec) string {
	var names []string
	for _, seat := range spec.GetSeats() {
		names = append(names, seat.GetName())
	}
	if kind.Info().Mode == game.Versus {
		return strings.Join(names, " vs ")
	}
	team := strings.Join(slices.Compact(names), " and ")
	if scenario := kind.Describe(spec).Scenario; scenario != "" {
		return team + " on " + scenario
	}
	return team
}

func newPage(kind game.Kind, title string, shown content) (page.Page, error) {
	files := rendererOf(kind).ViewerFiles()
	style, err := fs.ReadFile(files, "web/style.css")
	if err != nil {
		return page.Page{}, err
	}
	script, err := bundle(files, "web/main.js")
	if err != nil {
		return page.Page{}, err
	}
	html, err := page.Render(body, "viewer", shown)
	return page.Page{Title: title, Body: html, Style: sharedStyle + string(style), Script: script}, err
}

// allFrames verifies the record of a finished match, and returns its frames as one batch.
func allFrames(ctx context.Context, games game.Catalog, record *referee.Record) (*frames.Batch, error) {
	kind, err := games.Of(record.Header.GetSpec())
	if err != nil {
		return nil, err
	}
	// If the record has the game's states, those are what the page shows, so the game is not run.
	playback := func() (game.Instance, error) { return game.Playback(ctx, kind, record.Header) }
	if err := game.VerifyWith(record, playback); err != nil {
		return nil, err
	}
	builder, err := newBuilder(ctx, games, record.Header)
	if err != nil {
		return nil, err
	}
	defer builder.Close()
	return builder.Next(record)
}

func newBuilder(ctx context.Context, games game.Catalog, header *matchv1.Header) (*frames.Builder, error) {
	kind, err := games.Of(header.GetSpec())
	if err != nil {
		return nil, err
	}
	return frames.NewBuilder(ctx, kind, rendererOf(kind), header)
}
