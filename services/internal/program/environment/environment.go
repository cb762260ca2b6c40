// Package environment says what submissions may use besides their own files and the runtimes: an
// installation that the machine's owner has named, the packages and programs that must work in it,
// and files that are supplied with each submission.
//
// An assignment or a tournament gives these as Keys. They reach a match in its seats' limits, and
// package build provides them.
package environment

import (
	"fmt"
	"regexp"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// maxListed bounds each list of an environment.
const maxListed = 50

var (
	packageName = regexp.MustCompile(`^[A-Za-z_][\w.]{0,63}$`)
	programName = regexp.MustCompile(`^\w[\w+.-]{0,63}$`)
)

// Check returns an error if an environment is written wrongly. A nil one is valid.
func Check(e *matchv1.Environment) error {
	if name := e.GetName(); name != "" {
		if err := new(toolchain.Name).UnmarshalText([]byte(name)); err != nil {
			return err
		}
	}
	if len(e.GetPythonPackages()) > maxListed || len(e.GetPrograms()) > maxListed {
		return fmt.Errorf("an environment may list %d Python packages, and as many programs", maxListed)
	}
	for _, name := range e.GetPythonPackages() {
		if !packageName.MatchString(name) {
			const format = "%.70q is not a name that Python imports: write sklearn for scikit-learn, with no version"
			return fmt.Errorf(format, name)
		}
	}
	for _, name := range e.GetPrograms() {
		if !programName.MatchString(name) {
			return fmt.Errorf("%.70q is not a program's name, such as rustc: give no folder and no arguments", name)
		}
	}
	if sum := e.GetFiles(); sum != "" && !bundle.IsSum(sum) {
		return fmt.Errorf("an environment's files must be a SHA-256 in lower-case hex, not %.70q", sum)
	}
	return nil
}

// Sums returns the hashes of the files that a match's environments supply. They may repeat.
func Sums(spec *matchv1.Spec) (sums []string) {
	for _, seat := range spec.GetSeats() {
		if sum := seat.GetLimits().GetEnvironment().GetFiles(); sum != "" {
			sums = append(sums, sum)
		}
	}
	return sums
}
