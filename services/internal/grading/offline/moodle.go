package offline

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
)

// writeMoodleFeedback packs the reports for Moodle's "Upload multiple feedback files in a
// zip". Moodle gives a folder to whoever has the number in its name. That is a participant's
// number, unless the work is done in teams: then it is a team's, and all its members get it.
func (j *Job) writeMoodleFeedback(w io.Writer) error {
	inTeams := j.Class.submitsInTeams()
	var folders []string
	readers := map[string][]*person{}
	for _, p := range j.Class.people {
		if !j.hasReport(p) || p.doubt != "" {
			continue
		}
		folder, whyNot := j.Class.feedbackFolder(p, inTeams)
		if folder == "" {
			j.Class.tellTeacher("%s: the report is not in %s, since %s.", p.Name, feedbackFile, whyNot)
			continue
		}
		if readers[folder] == nil {
			folders = append(folders, folder)
		}
		readers[folder] = append(readers[folder], p)
	}

	archive := zip.NewWriter(w)
	for _, folder := range folders {
		var err error
		if people := readers[folder]; people[0].teamEntry != nil {
			err = j.addTeamReport(archive, folder, people)
		} else {
			err = addFiles(archive, folder, j.Folder.path(reportsFolder, people[0].slug), "*")
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// submitsInTeams reports whether Moodle's assignment takes one submission from each team.
func (c *Class) submitsInTeams() bool {
	if c.roster != nil && c.roster.Kind == roster.Worksheet {
		if _, found := c.roster.Column(roster.Team); found { // only then has a worksheet this column
			return true
		}
	}
	return slices.ContainsFunc(c.people, func(p *person) bool { return p.teamEntry != nil })
}

// feedbackFolder returns the folder that reaches a person, or else why there is none.
func (c *Class) feedbackFolder(p *person, inTeams bool) (folder, whyNot string) {
	if p.teamEntry != nil {
		if p.work.Entry != p.teamEntry && !p.inTeam {
			return "", "Moodle would give it to the whole team, and it is about other files than the team's"
		}
		return p.teamEntry.MoodleFolder, ""
	}
	number := p.Participant
	switch {
	case c.kind == download.Moodle && p.work != nil && p.work.Number != "":
		number = p.work.Number
	case inTeams:
		return "", "Moodle needs the team's own folder for it, and the download has none"
	case number == "":
		return "", "the participant's number is not known. Give the grading worksheet as the roster"
	}
	return fmt.Sprintf("%s_%s_assignsubmission_file", strings.ReplaceAll(p.slug, "_", "-"), number), ""
}

// addTeamReport adds one report for all of a team. If the members' corrections differ it
// has none of them, since one member must not read the reasons for another's.
func (j *Job) addTeamReport(archive *zip.Writer, folder string, members []*person) error {
	first := members[0]
	report := j.markedReport(first)
	name := first.teamEntry.Name
	differs := func(p *person) bool { return !reflect.DeepEqual(j.markedReport(p).Adjustments, report.Adjustments) }
	leftOut := func(p *person) bool { return p.teamEntry == first.teamEntry && !slices.Contains(members, p) }
	shared := !slices.ContainsFunc(members, differs) && !slices.ContainsFunc(j.Class.people, leftOut)
	if !shared {
		report = j.markedReport(&person{work: first.work})
		name += ", before each member's own penalties and corrections"
	}
	page, err := archive.Create(folder + "/" + reportFile)
	if err != nil {
		return err
	}
	view := feedback.View{
		Report: report, Audience: grading.AfterRelease, Student: name, NotAMark: !shared, Replay: replayFile,
	}
	if err := view.WritePage(page); err != nil {
		return err
	}
	return addFiles(archive, folder, j.Folder.path(reportsFolder, first.slug), replayPrefix+"*")
}

// addFiles copies the files that match a pattern from a folder on disk into one in a zip.
func addFiles(archive *zip.Writer, to, from, pattern string) error {
	names, err := fs.Glob(os.DirFS(from), pattern)
	if err != nil {
		return err
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		file, err := archive.Create(to + "/" + name)
		if err != nil {
			return err
		}
		if _, err := file.Write(data); err != nil {
			return err
		}
	}
	return nil
}
