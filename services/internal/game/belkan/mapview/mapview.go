// Package mapview shows Belkan's maps in a terminal: as a list, a survey or a picture.
package mapview

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/format/texttable"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
)

// List is what `map list` shows.
type List []mapEntry

type mapEntry struct {
	Name  string `json:"name"`
	Style string `json:"style"`
	Size  int    `json:"size"`
	Seed  uint32 `json:"seed"`
	About string `json:"about"`
}

// NewList returns the list of the built-in maps.
func NewList() List {
	var list List
	for _, b := range maps.Builtins() {
		list = append(list, mapEntry{Name: b.Name, Style: b.Style, Size: b.Size, Seed: b.Seed, About: b.About})
	}
	return list
}

// String returns a table.
func (list List) String() string {
	return texttable.Render([]any{"map", "style", "size", "seed", "about"}, list, func(m mapEntry) []any {
		return []any{m.Name, m.Style, m.Size, m.Seed, m.About}
	})
}

// Survey is what `map check` finds in a map. Scripts rely on its fields.
type Survey struct {
	Name           string         `json:"name"`
	Rows           int            `json:"rows"`
	Columns        int            `json:"columns"`
	Terrain        map[string]int `json:"terrain"` // cells by letter
	VisiblePercent float64        `json:"visible_percent"`
	Warnings       []string       `json:"warnings"`
}

// NewSurvey surveys a map.
func NewSurvey(m maps.Map) Survey {
	s := Survey{
		Name:           m.Name,
		Rows:           len(m.Rows),
		Columns:        len(m.Rows[0]),
		Terrain:        map[string]int{},
		VisiblePercent: m.VisiblePercent(),
		Warnings:       append([]string{}, m.Warnings...),
	}
	for _, letter := range maps.Letters {
		s.Terrain[string(letter)] = m.Count(belkan.Terrain(letter))
	}
	return s
}

// String tells the findings in a few lines.
func (s Survey) String() string {
	var counts []string
	for _, letter := range maps.Letters {
		counts = append(counts, fmt.Sprintf("%d %c", s.Terrain[string(letter)], letter))
	}
	rows := english.Plural(s.Rows, "row", "rows")
	cells := english.Plural(s.Columns, "cell", "cells")
	lines := []string{
		fmt.Sprintf("%s: playable, %s of %s; %.2f%% can be seen", s.Name, rows, cells, s.VisiblePercent),
		strings.Join(counts, ", "),
	}
	for _, warning := range s.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	return strings.Join(lines, "\n  ") + "\n"
}
