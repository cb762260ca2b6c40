package toolchain

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// MinVersion returns the oldest version of a tool on which its language's SDK works.
func (t Tool) MinVersion() string {
	return map[Tool]string{Python: "3.9", Node: "18", Go: "1.23", Java: "17", Javac: "17", CXX: "7"}[t]
}

// CheckVersion returns an error if an installed tool is older than its SDK needs.
func (t Tool) CheckVersion(found Installation) error {
	if !Older(found.Version, t.MinVersion()) {
		return nil
	}
	return fmt.Errorf("%s is version %s, and the SDK needs %s or later: put a newer one first on the PATH",
		t, found.Version, t.MinVersion())
}

// Older reports whether one version comes before another. It compares the leading numbers, as in
// "1.8" of "1.8.0_392". Text that starts with no number, such as "devel", is never older.
func Older(version, than string) bool {
	have, want := numbers(version), numbers(than)
	if len(have) == 0 {
		return false
	}
	for len(have) < len(want) {
		have = append(have, 0)
	}
	return slices.Compare(have, want) < 0
}

var (
	leadingVersion = regexp.MustCompile(`^\d+(\.\d+)*`)
	number         = regexp.MustCompile(`\d+`)
)

func numbers(version string) (parts []int) {
	for _, digits := range number.FindAllString(leadingVersion.FindString(version), -1) {
		part, _ := strconv.Atoi(digits) // too many digits give the largest int
		parts = append(parts, part)
	}
	return parts
}
