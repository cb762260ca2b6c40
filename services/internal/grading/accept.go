package grading

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// Submission is a student's agent, ready to be graded.
type Submission struct {
	// Agent is its address for a seat. Stored results are found by it, so it must change
	// whenever the agent does.
	Agent    string
	Language string
	Files    []string // their paths
	Own      []string // those of them that its author may have written
	Notes    []string // for the report
}

// Describe returns a bundle as a submission. An error says why no agent was found in
// it, in words for its author.
func Describe(a *assignment.Assignment, b *bundle.Bundle) (Submission, error) {
	r, err := recipe.Detect(b, a.Games, recipe.Options{Game: a.Game, SourceOnly: true})
	if err != nil {
		return Submission{}, err
	}
	s := Submission{Agent: b.Spec(), Language: string(r.Language), Files: r.Files, Own: recipe.OwnFiles(b, r)}
	if r.Main != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("The agent was taken to be %s.", r.Main))
	}
	s.Notes = append(s.Notes, r.Notes()...)
	return s, nil
}

// Check returns why an assignment does not accept a submission, or nothing if it does.
func Check(a *assignment.Assignment, s Submission) string {
	if len(a.Languages) > 0 && !slices.Contains(a.Languages, s.Language) {
		allowed := strings.Join(a.Languages, " or ")
		return fmt.Sprintf("the agent's language must be %s, and it is %s", allowed, cmp.Or(s.Language, "another"))
	}
	var missing []string
	for _, required := range a.Required {
		// Only the last part of a path is compared, since a bundle drops the folders around its files.
		isIt := func(file string) bool { return strings.EqualFold(path.Base(file), path.Base(required)) }
		if !slices.ContainsFunc(s.Files, isIt) {
			missing = append(missing, required)
		}
	}
	if len(missing) > 0 {
		return "the assignment asks for files that are not here: " + strings.Join(missing, ", ")
	}
	return ""
}
