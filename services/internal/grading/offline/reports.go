package offline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
	"github.com/palestra-arena/palestra/services/internal/grading/mark"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/match/recordfile"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

const (
	reportFile   = "report.html"
	replayPrefix = "replay-"
)

// markedReport returns a person's report, with their lateness and overrides. If they have no
// mark, its NoMark is set.
func (j *Job) markedReport(p *person) grading.Report {
	in := mark.Inputs{Overrides: p.adjustments}
	if late := p.late(); late != nil {
		in.Late = *late
	}
	var status string // if there is no report
	switch w := p.work; {
	case w == nil:
		status = StatusMissing
		in.Cause = "nothing was handed in"
	case w.report != nil:
		in.Report = w.report
	case w.status == StatusUnreadable:
		status = StatusUnreadable
		in.Cause = w.cause
	default:
		status = StatusError
		// The error itself may reveal something of a hidden case.
		in.Cause = "grading failed, through no fault of the submission"
	}
	// A graded report has its tournament case already.
	if t := j.Assignment.Tournament; t != nil && in.Report == nil && j.Class.kind != download.One {
		in.Tournament = new(grading.Unranked(t))
	}
	result := mark.Compute(j.Assignment, in)
	if result.Score == nil {
		return result.Report.Ungraded(status, in.Cause)
	}
	return result.Report
}

// hasReport reports whether a person gets a report: with a mark, or with the reason why the
// submission could not be read.
func (j *Job) hasReport(p *person) bool {
	report := j.markedReport(p)
	return !report.NoMark || report.Status == StatusUnreadable
}

// First returns the first student's report, once the job has run. If there is no mark,
// it says why.
func (j *Job) First() grading.Report { return j.markedReport(j.Class.people[0]) }

func (j *Job) writeReports(ctx context.Context) error {
	keep := map[string]bool{}
	readers := slices.DeleteFunc(slices.Clone(j.Class.people), func(p *person) bool { return !j.hasReport(p) })
	for _, p := range readers {
		keep[p.slug] = true
		keep[p.slug+".html"] = true
	}
	for _, folder := range []string{j.Folder.path(reportsFolder), j.Folder.path(staffFolder)} {
		if err := errors.Join(os.MkdirAll(folder, 0o777), prune(folder, keep)); err != nil {
			return err
		}
	}
	write := func(ctx context.Context, p *person) error { return j.writeReport(ctx, p) }
	return each(ctx, readers, min(j.Cores, runtime.GOMAXPROCS(0)), j.stage("reports"), write)
}

// writeReport writes the folder that a student gets, and the page that staff get.
func (j *Job) writeReport(ctx context.Context, p *person) error {
	report := j.markedReport(p)
	folder := j.Folder.path(reportsFolder, p.slug)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	replays := map[string]string{} // the file of each match, by key
	keep := map[string]bool{reportFile: true}
	for _, c := range report.For(grading.AfterRelease).Cases {
		for _, match := range c.Matches {
			if !match.Replay {
				continue
			}
			name, err := j.writeReplay(ctx, folder, match)
			if err != nil {
				return err
			}
			replays[match.Key] = name
			keep[name] = true
		}
	}
	if err := prune(folder, keep); err != nil {
		return err
	}

	own := feedback.View{
		Report: report, Audience: grading.AfterRelease, Student: p.Name,
		Replay: func(m grading.Match) string { return replays[m.Key] },
	}
	staff := feedback.View{
		Report: report, Audience: grading.Staff, Student: p.Name,
		Replay: func(m grading.Match) string {
			if replays[m.Key] == "" {
				return ""
			}
			return link("..", reportsFolder, p.slug, replays[m.Key])
		},
		Record: func(m grading.Match) string { return link("..", recordsFolder, recordFile(m.Key)) },
	}
	err := errors.Join(
		atomicfile.WriteFile(filepath.Join(folder, reportFile), 0o644, own.WritePage),
		atomicfile.WriteFile(j.Folder.path(staffFolder, p.slug+".html"), 0o644, staff.WritePage))
	if err != nil || j.ResultFile == nil || report.NoMark { // a result file would have to give a score
		return err
	}
	write := func(w io.Writer) error { return j.ResultFile.Write(w, report) }
	return atomicfile.WriteFile(filepath.Join(folder, j.ResultFile.Name), 0o644, write)
}

// replayFile returns the name of a match's page in a report's folder, if it has one.
func replayFile(match grading.Match) string {
	if !match.Replay {
		return ""
	}
	return replayPrefix + match.Key[:12] + ".html"
}

// writeReplay writes a match's page, unless it is there already, and returns its name.
func (j *Job) writeReplay(ctx context.Context, folder string, match grading.Match) (string, error) {
	name := replayFile(match)
	source := j.Folder.path(recordsFolder, recordFile(match.Key))
	played, err := os.Stat(source)
	if err != nil {
		return "", err
	}
	if drawn, err := os.Stat(filepath.Join(folder, name)); err == nil && drawn.ModTime().After(played.ModTime()) {
		return name, nil
	}
	record, err := recordfile.Load(source)
	if err != nil {
		return "", fmt.Errorf("%w: remove it, and its match is played again", err)
	}
	return name, atomicfile.WriteFile(filepath.Join(folder, name), 0o644, func(w io.Writer) error {
		return viewer.Export(ctx, j.Assignment.Games, w, record)
	})
}

func link(parts ...string) string { return (&url.URL{Path: path.Join(parts...)}).String() }
