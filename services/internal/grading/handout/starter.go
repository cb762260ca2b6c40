package handout

import (
	"slices"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// Starter returns a first agent for an assignment's game, in a folder of its own.
func Starter(a *assignment.Assignment, language string) (Files, error) {
	first, err := starter.New(game.Catalog{a.Kind}, language, a.Game)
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
