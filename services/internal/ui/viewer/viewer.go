// Package viewer shows a match in a browser: as one file, or live from a handler.
//
// Package film turns the record into frames. The scripts only draw them: main.js
// starts a page, and each game has a folder.
package viewer

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"strings"
	"sync"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer/frames"
)

// compression is a low level of gzip, since someone is waiting for the page.
const compression = 3

var (
	//go:embed scripts
	scripts embed.FS
	script  = sync.OnceValues(func() (string, error) { return link(scripts, "scripts/main.js") })

	//go:embed styles/viewer.css
	viewerStyle string
	//go:embed styles/knights.css
	knightsStyle string
	//go:embed styles/belkan.css
	belkanStyle string

	body = template.Must(template.New("viewer").Parse(`<div id="viewer" data-events="{{.Events}}" data-moves="{{.Moves}}" data-autoplay="{{.Autoplay}}">` +
		`<noscript><p class="empty">The viewer needs JavaScript. If this is a preview, save the file and open it in a browser.</p></noscript></div>` +
		"\n" + `<template id="film">{{.Film}}</template>`))
)

// Source says where a live page gets its match.
type Source struct {
	Events string // the address of a Feed
	Moves  string // where a person's moves are posted, if any are asked for
	// Autoplay has the page play from the start, and not follow the latest step.
	Autoplay bool
}

// content is a Source, or else a whole film, compressed, in base64.
type content struct {
	Source
	Film template.HTML
}

// Export writes a finished match as one page that needs nothing else. A link to it
// may end in "#step=N".
func Export(w io.Writer, record *referee.Record) error {
	p, err := Page(record)
	if err != nil {
		return err
	}
	return p.Write(w)
}

// Page returns the page of a finished match. It fails if the record is not true.
func Page(record *referee.Record) (page.Page, error) {
	reel, err := frames.Whole(record)
	if err != nil {
		return page.Page{}, err
	}
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, compression)
	if err := errors.Join(json.NewEncoder(compressor).Encode(reel), compressor.Close()); err != nil {
		return page.Page{}, err
	}
	return newPage(Title(record.Header.GetSpec()), content{Film: template.HTML(base64.StdEncoding.EncodeToString(packed.Bytes()))})
}

// LivePage returns a page that follows a match.
func LivePage(title string, source Source) (page.Page, error) {
	return newPage(title, content{Source: source})
}

// Title names a match.
func Title(spec *matchv1.Spec) string {
	var names []string
	for _, seat := range spec.GetSeats() {
		names = append(names, seat.GetName())
	}
	if mapName := spec.GetBelkan().GetMapName(); mapName != "" {
		return strings.Join(names, " and ") + " on " + mapName
	}
	return strings.Join(names, " vs ")
}

func newPage(title string, from content) (p page.Page, err error) {
	p = page.Page{Title: title, Style: viewerStyle + knightsStyle + belkanStyle}
	if p.Script, err = script(); err != nil {
		return p, err
	}
	p.Body, err = page.Render(body, "viewer", from)
	return p, err
}
