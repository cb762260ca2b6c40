package marking

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/submission"
)

// writeMoodleFeedback packs each student's report in a folder that Moodle's "Upload
// multiple feedback files in a zip" gives to that student, by the number in its name.
func (j *Job) writeMoodleFeedback(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, p := range j.Class.people {
		if _, marked := j.reportOf(p); !marked || p.doubt != "" {
			continue
		}
		// A team's own number may be some other participant's.
		number := p.Participant
		if j.Class.kind == submission.Moodle && p.work != nil && p.work.Number != "" && !p.inTeam {
			number = p.work.Number
		}
		if number == "" {
			j.Class.attend("%s: the report is not in %s, since the participant's number is not known. Give the grading worksheet as the roster.", p.Name, feedbackFile)
			continue
		}
		name := fmt.Sprintf("%s_%s_assignsubmission_file/", strings.ReplaceAll(p.slug, "_", "-"), number)
		if err := addFolder(archive, name, j.Folder.path(reportsFolder, p.slug)); err != nil {
			return err
		}
	}
	return archive.Close()
}

func addFolder(archive *zip.Writer, prefix, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		file, err := archive.Create(prefix + entry.Name())
		if err == nil {
			_, err = file.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
