package external

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// publishedFiles returns the files that belong to the game or to its agents. Students get them,
// so it leaves out what exclude lists, and what a teacher is likely to keep beside them.
func (m *manifest) publishedFiles(folder fs.FS) (names []string, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (m.excludes(name) || isTeachersFolder(folder, name) || m.isSubmission(folder, name)):
			return fs.SkipDir
		case entry.IsDir() || m.excludes(name) || isTeachersFile(folder, name):
			return nil
		case !entry.Type().IsRegular():
			return fmt.Errorf("%q is not an ordinary file: if it is a link, put a copy in its place", name)
		case len(names) == bundle.MaxFiles:
			return fmt.Errorf("it has more than %d files: give the game a folder of its own", bundle.MaxFiles)
		}
		names = append(names, name)
		return nil
	})
	return names, err
}

func (m *manifest) excludes(name string) bool {
	return bundle.LeavesOut(name) || slices.ContainsFunc(m.Exclude, func(pattern string) bool {
		matches, _ := path.Match(slashed(pattern), name) // a malformed pattern matches nothing
		return matches
	})
}

// isTeachersFolder reports whether a folder is an assignment, a folder of marks, a server's data,
// or a virtual environment.
func isTeachersFolder(folder fs.FS, name string) bool {
	signs := []string{"assignment.yaml", "grades.json", "palestra.db", "pyvenv.cfg"}
	return slices.ContainsFunc(signs, func(sign string) bool {
		_, err := fs.Stat(folder, path.Join(name, sign))
		return err == nil
	})
}

// isSubmission reports whether a folder has an agent on an SDK that game.yaml does not know of,
// such as a student's work or the teacher's solution.
func (m *manifest) isSubmission(folder fs.FS, name string) bool {
	holdsOwnAgent := func(entry string) bool { return agentPath(entry) != "" && isWithin(agentPath(entry), name) }
	isOwn := m.belongsToAgent(name) || slices.ContainsFunc(slices.Collect(maps.Values(m.Agents)), holdsOwnAgent)
	if isOwn || isWithin(name, "starters") || isWithin(slashed(m.Main), name) {
		return false
	}
	return slices.ContainsFunc([]string{"agent.py", "agent.js", "Agent.java", "agent.cpp"}, func(main string) bool {
		return bytes.Contains(startOf(folder, path.Join(name, main)), []byte("GameAgent"))
	})
}

var (
	// teachersName matches Palestra's own files for teachers and copies of them, such as
	// "hidden.yaml.bak". It also matches spreadsheets, archives and compressed records.
	teachersName = regexp.MustCompile(
		`(?i)^(assignment|hidden|tournament)\b.*\.ya?ml|\.(zip|xlsx|ods|jsonl\.gz|binpb\.gz)$`)
	// peopleInTable matches what a roster or a list of tokens has, and a game's data does not.
	peopleInTable = regexp.MustCompile(`\w@[\w-]+\.\w|\bpal_\w{20}|SIS User ID`)
)

// isTeachersFile reports whether a file is an assignment's, a record, a download or a roster.
func isTeachersFile(folder fs.FS, name string) bool {
	if teachersName.MatchString(path.Base(name)) {
		return true
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".jsonl":
		return bytes.HasPrefix(startOf(folder, name), []byte(`{"header":{"format_version"`))
	case ".csv", ".tsv":
		return peopleInTable.MatchString(textfile.Decode(startOf(folder, name)))
	}
	return false
}

// startOf returns the first bytes of a file, or none if it cannot be read. Packing such a file
// gives the error.
func startOf(folder fs.FS, name string) []byte {
	file, err := folder.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	return start
}
