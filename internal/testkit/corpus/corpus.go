// Package corpus gives tests their right answers: games, traces and maps from the
// two courses' own programs. A sample is in this package's testdata; the whole
// corpus is in the folder that PALESTRA_CORPUS names.
package corpus

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Whole returns the path of a file in the whole corpus, and skips the test if there is
// none. That skip is allowed in CI too, since the corpus is not part of a clone.
func Whole(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("PALESTRA_CORPUS")
	if root == "" {
		t.Skip("set PALESTRA_CORPUS to the corpus's folder to run this test")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Path returns the path of a file in the whole corpus if there is one, or else in
// the sample.
func Path(name string) string {
	root := os.Getenv("PALESTRA_CORPUS")
	if root == "" {
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(here), "testdata")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// CourseMaps are the names of the course's five maps, which only the whole corpus has.
func CourseMaps() []string {
	return []string{"mapa30", "mapa50", "mapa100", "mapa100n", "mapa100n2"}
}

// MapRows returns the rows of a clean map file.
func MapRows(t testing.TB, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(text))[2:]
}

// Values decodes every JSON value in a file, and fails the test if there is none.
func Values[T any](t testing.TB, path string) []T {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var values []T
	for decoder := json.NewDecoder(bufio.NewReader(file)); ; {
		var value T
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) && len(values) > 0 {
			return values
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		values = append(values, value)
	}
}
