package handout

import (
	"path"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// Starter returns a first agent for an assignment's game, in a folder of its own. Its README
// expects the handout's folder beside that one.
func Starter(a *assignment.Assignment, language string) (Files, error) {
	location := a.Game
	if own, folder := a.OwnGame(); own != nil {
		var err error
		if location, err = syntax.Quote(path.Join("..", folderName, folder), syntax.LangPOSIX); err != nil {
			return nil, err
		}
	}
	first, err := starter.For(a.Kind, language, location)
	if err != nil {
		return nil, err
	}
	return inFolder("my-agent", first.Files()), nil
}

// StarterLanguages returns the languages that an assignment allows and that its game has a starter in.
func StarterLanguages(a *assignment.Assignment) []string {
	return slices.DeleteFunc(starter.Languages(), func(language string) bool {
		if len(a.Languages) > 0 && !slices.Contains(a.Languages, language) {
			return true
		}
		_, err := Starter(a, language)
		return err != nil
	})
}
