package handout

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

// Gradescope's limits on grading one submission.
const (
	gradescopeUsualTime = 10 * time.Minute
	gradescopeMostTime  = 40 * time.Minute
	maxMetadataBytes    = 64 << 20
)

var (
	//go:embed setup.sh
	setupScript []byte
	//go:embed run_autograder.sh
	runScript []byte
)

// Gradescope returns an autograder, with the hidden cases.
func Gradescope(a *assignment.Assignment, program []byte) Files {
	files := filesOf(a)
	files["setup.sh"] = withLF(setupScript)
	files["run_autograder"] = withLF(runScript)
	files[programName] = program
	files["languages"] = []byte(strings.Join(languagesToInstall(a), "\n") + "\n")
	files["game"] = []byte(trialGame(a) + "\n")
	return files
}

// languagesToInstall returns the languages that submissions may be in, and those of the
// assignment's own programs: its game, its opponents and its references.
func languagesToInstall(a *assignment.Assignment) []string {
	if len(a.Languages) == 0 {
		return starter.Languages()
	}
	languages := slices.Clone(a.Languages)
	for _, runtime := range a.Runtimes() {
		if language := string(runtime.Language()); !slices.Contains(languages, language) {
			languages = append(languages, language)
		}
	}
	return languages
}

// trialGame returns the game in which the set-up tries each language's starter. It is a built-in
// one, since a starter cannot play an assignment's own game unless that lists its legal moves.
func trialGame(a *assignment.Assignment) string {
	if own, _ := a.OwnGame(); own != nil {
		return a.Games.Names()[0]
	}
	return a.Game
}

// withLF returns a script with Unix line endings, which a checkout on Windows may have changed.
func withLF(script []byte) []byte { return bytes.ReplaceAll(script, []byte("\r\n"), []byte("\n")) }

// GradescopeAdvice says what to set at Gradescope, which gives 0 with no report when
// its own time runs out.
func GradescopeAdvice(a *assignment.Assignment) string {
	advice := fmt.Sprintf("Upload it as the autograder, with %g autograder points.", a.CasePoints())
	longest := a.LongestTime()
	minutes := math.Ceil(longest.Minutes())
	switch {
	case longest > gradescopeMostTime:
		return advice + fmt.Sprintf("\nA slow submission can take %g minutes, and Gradescope allows at most %g: "+
			"lower limits.budget or the clock.", minutes, gradescopeMostTime.Minutes())
	case longest > gradescopeUsualTime:
		return advice + fmt.Sprintf("\nRaise the autograder's timeout to %g minutes or more, "+
			"which is what a slow submission can take.", minutes)
	}
	return advice
}

// ReadLateness returns how late a submission was by Gradescope's metadata. It goes by
// the time of submission, so that grading again changes nothing.
func ReadLateness(path string) (time.Duration, error) {
	text, err := textfile.Read(path, maxMetadataBytes)
	if err != nil {
		return 0, err
	}
	type dates struct {
		Assignment struct {
			Due time.Time `json:"due_date"`
		} `json:"assignment"`
	}
	var metadata struct {
		dates
		Created time.Time `json:"created_at"`
		Users   []dates   `json:"users"`
	}
	if err := json.Unmarshal([]byte(text), &metadata); err != nil {
		return 0, fmt.Errorf("%s is not Gradescope's metadata: %w", path, err)
	}
	due := metadata.Assignment.Due
	for _, user := range metadata.Users {
		if user.Assignment.Due.After(due) { // an extension
			due = user.Assignment.Due
		}
	}
	if due.IsZero() || metadata.Created.IsZero() {
		return 0, nil
	}
	return metadata.Created.Sub(due), nil
}
