package assignment

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/external"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// OwnGame returns the game that the assignment brings, and its folder among the Files. It
// returns nil if the game is built in.
func (a *Assignment) OwnGame() (kind *external.Kind, folder string) {
	if a.own == nil {
		return nil, ""
	}
	return a.own.Kind, a.own.home
}

// DescribeGameFiles returns a sentence that lists what students get of the assignment's own game,
// or "" if the game is built in. A teacher can see from it that a private file is among them.
func (a *Assignment) DescribeGameFiles() string {
	if a.own == nil {
		return ""
	}
	var entries []string
	for name := range a.visibleFiles {
		if inGame, ok := strings.CutPrefix(name, a.own.home+"/"); ok {
			entries = append(entries, strings.SplitAfter(inGame, "/")[0])
		}
	}
	slices.Sort(entries)
	return "Students get these of the game's files: " + strings.Join(slices.Compact(entries), ", ") +
		". To keep one back, list it under exclude in " + external.FileName + "."
}

// Runtimes returns what it takes to build and run the assignment's own programs, in order.
func (a *Assignment) Runtimes() (runtimes []recipe.Runtime) {
	for _, files := range a.Bundles() {
		// Loading the assignment has checked each recipe.
		var found recipe.Recipe
		if a.own != nil && files == a.own.Files {
			found, _ = external.Recipe(files)
		} else {
			found, _ = recipe.Detect(files, a.Games, recipe.Options{SourceOnly: true})
		}
		runtimes = append(runtimes, found.Needs...)
	}
	slices.Sort(runtimes)
	return slices.Compact(runtimes)
}

// keepGameFiles adds the game's files to the assignment's, once both parts are read. Students get
// the game's program, and the agents that the visible part names. All the rest counts as hidden.
func (l *loader) keepGameFiles() error {
	if l.own == nil {
		return nil
	}
	all, err := l.own.Sources(func(string) bool { return true })
	if err != nil {
		return err
	}
	visible, err := l.own.Sources(l.visiblePartNames)
	if err != nil {
		return err
	}
	for _, name := range l.hiddenInGame() {
		delete(visible, name)
	}
	kept := l.Files()
	for name, data := range all {
		placed := path.Join(l.own.home, name)
		if other, taken := kept[placed]; taken && !bytes.Equal(other, data) {
			const format = "the game's files go in the folder %s, where the assignment has its own %s: rename that folder"
			return l.visibleFile.Errorf("game", format, l.own.home, name)
		}
		if err := l.countBytes(len(data)); err != nil {
			return l.visibleFile.Errorf("game", "%w", err)
		}
		if _, isVisible := visible[name]; isVisible {
			if l.hiddenSecret != "" && bytes.Contains(data, []byte(l.hiddenSecret)) {
				const format = "students get the game's files, and %s has the hidden cases' secret: move it elsewhere"
				return l.visibleFile.Errorf("game", format, name)
			}
			l.visibleFiles[placed] = data
		} else {
			l.hiddenFiles[placed] = data
		}
	}
	if l.own.home == l.own.written {
		return nil
	}
	return l.pointAtHome()
}

// visiblePartNames reports whether the visible part has one of the game's agents play.
func (l *loader) visiblePartNames(agent string) bool {
	return slices.ContainsFunc(l.staffAgents, func(staff staffAgent) bool {
		name, _, _ := strings.Cut(staff.agent, ":")
		return name == agent && !staff.hidden
	})
}

// gameValue matches a key called game, and then its value.
var gameValue = regexp.MustCompile(`\bgame["']?\s*:\s+("[^"\n]*"|'[^'\n]*'|[^,}\n#]*[^,}#\s])`)

// pointAtHome changes the kept copy of assignment.yaml, so that it names the game's place among
// the Files. It leaves the teacher's comments and layout as they are.
func (l *loader) pointAtHome() error {
	text := textfile.Decode(l.visibleFiles[File])
	home := "./" + l.own.home
	for _, found := range gameValue.FindAllStringSubmatchIndex(text, -1) {
		changed := []byte(text[:found[2]] + home + text[found[3]:])
		var keys visibleKeys
		if _, err := l.decodeYAML(File, changed, &keys); err == nil && keys.Game == home {
			l.visibleFiles[File] = changed
			return nil
		}
	}
	return l.visibleFile.Errorf("game", "write the game's path on the same line as its key, as in `game: %s`", home)
}

// dropUnseatedAgents takes out of a spec the game's agents that have no seat. Its stored result
// then outlasts a change to one of those, and its record tells a student nothing of them.
func dropUnseatedAgents(spec *matchv1.Spec) {
	if !game.IsProgram(spec) {
		return
	}
	definition := spec.GetCustom().GetDefinition()
	var seated []*gamev1.Agent
	for _, seat := range spec.GetSeats() {
		agent := external.OwnAgent(definition, seat.GetAgent())
		if agent != nil && !slices.Contains(seated, agent) {
			seated = append(seated, agent)
		}
	}
	definition.Agents = seated
}
