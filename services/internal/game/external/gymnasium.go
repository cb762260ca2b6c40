package external

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// This file makes a game of a Gymnasium or a PettingZoo environment. Such a game is a program like
// any other, whose main file is written here.

const (
	wrapperName = "palestra_environment.py"
	// wrapperFormat takes a function of the SDK's, and the environment's name.
	wrapperFormat = `"""Palestra writes this file from game.yaml."""

from palestra.game import environments, run

run(environments.%s(%q))
`
)

// environmentName matches an id such as "maze:mine/Maze-v0", and a Python module's name.
var environmentName = regexp.MustCompile(`^[\w.:/-]{1,200}$`)

// wrapEnvironment fills in the keys that gymnasium or pettingzoo stands for, if either is there.
func (m *manifest) wrapEnvironment() error {
	var key, name string
	var seats uint32
	switch {
	case m.Gymnasium != "" && m.PettingZoo != "":
		return m.file.Errorf("pettingzoo", "give gymnasium or pettingzoo, and not both")
	case m.Gymnasium != "":
		key, name, seats = "gymnasium", m.Gymnasium, 1
	case m.PettingZoo != "":
		key, name, seats = "pettingzoo", m.PettingZoo, 2
	default:
		return nil
	}
	switch {
	case !environmentName.MatchString(name):
		const format = "%.60q names no environment: write gymnasium: CliffWalking-v1, " +
			"or pettingzoo: pettingzoo.classic.tictactoe_v3"
		return m.file.Errorf(key, format, name)
	case m.Main != "" || m.Run != "" || m.Build != "" || m.Service != "":
		return m.file.Errorf(key, "the environment is the game's program, so remove main, build, run and service")
	case m.Open:
		return m.file.Errorf("open", "an environment may hide its state, so its game cannot be open")
	case len(m.Metrics) > 1 || len(m.Metrics) == 1 && m.Metrics[0].Name != "reward":
		return m.file.Errorf("metrics", "an environment has one metric, which is reward")
	case m.Gymnasium != "" && slices.ContainsFunc(m.Seats, func(n uint32) bool { return n != 1 }):
		return m.file.Errorf("seats", "a Gymnasium environment has one seat")
	}
	if len(m.Seats) == 0 {
		m.Seats = []uint32{seats}
	}
	if len(m.Metrics) == 0 {
		m.Metrics = []metricKeys{{Name: "reward"}}
	}
	m.Main = wrapperName
	m.wrapper = fmt.Sprintf(wrapperFormat, key+"_game", name)
	return nil
}

// withWrapper adds an environment's main file to a game's files. It replaces the one that a
// handout's folder has already.
func (m *manifest) withWrapper(files []bundle.File) []bundle.File {
	if m.wrapper == "" {
		return files
	}
	files = slices.DeleteFunc(files, func(file bundle.File) bool { return file.Name == wrapperName })
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(m.wrapper)), nil }
	return append(files, bundle.File{Name: wrapperName, Open: open})
}
