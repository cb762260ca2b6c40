// Package overrides reads the file of a teacher's corrections to a class's marks.
package overrides

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/format/span"
	"github.com/palestra-arena/palestra/services/internal/format/yamlfile"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
)

const maxReasonBytes = 1000

// File is all the corrections. The zero File has none.
type File struct {
	// Students has the corrections by student or team, as the teacher wrote them.
	Students []Override
	// Ignore names what is in the download, but is nobody's submission.
	Ignore []string

	file *yamlfile.File
}

// Override is the corrections for one student or team.
type Override struct {
	Who string
	// Submission names the student's entry in the download.
	Submission string
	// Files is a path to grade in place of what the student handed in.
	Files string
	// Main is the file at which the agent starts, if the submission leaves that in doubt.
	Main string
	// Late is nil unless the teacher has said how late the work was. It may be 0.
	Late        *time.Duration
	Adjustments []grading.Adjustment

	index int
}

func (o Override) key() string { return fmt.Sprintf("students[%d]", o.index) }

type overrideKeys struct {
	Student    string         `yaml:"student"`
	Submission string         `yaml:"submission"`
	Files      string         `yaml:"files"`
	Main       string         `yaml:"main"`
	Late       *span.WithUnit `yaml:"late"`
	Penalty    *float64       `yaml:"penalty"`
	Add        *float64       `yaml:"add"`
	Score      *float64       `yaml:"score"`
	Reason     string         `yaml:"reason"`
}

// Read reads the overrides for an assignment.
func Read(path string, a *assignment.Assignment) (File, error) {
	var keys struct {
		Students []overrideKeys `yaml:"students"`
		Ignore   []string       `yaml:"ignore"`
	}
	file, err := yamlfile.Read(path, &keys)
	if err != nil {
		return File{}, err
	}
	f := File{Ignore: keys.Ignore, file: file}
	for i, k := range keys.Students {
		o := Override{
			Who: k.Student, Submission: k.Submission, Files: k.Files, Main: k.Main,
			Late: (*time.Duration)(k.Late), index: i,
		}
		if k.Student == "" {
			return File{}, file.Errorf(o.key(), "say whose this is, as in `student: ana@example.edu`")
		}
		if k.Files != "" && !filepath.IsAbs(k.Files) {
			o.Files = filepath.Join(filepath.Dir(path), k.Files)
		}
		o.Adjustments, err = k.adjustments(a)
		if err != nil {
			return File{}, f.Errorf(o, "%w", err)
		}
		f.Students = append(f.Students, o)
	}
	return f, nil
}

func (k overrideKeys) adjustments(a *assignment.Assignment) (adjustments []grading.Adjustment, err error) {
	switch {
	case k.Submission != "" && k.Files != "":
		return nil, errors.New("give submission or files, not both")
	case k.Score != nil && (k.Late != nil || k.Penalty != nil || k.Add != nil):
		return nil, errors.New("score is the final mark, so it cannot go with late, penalty or add")
	case k.Score != nil && (*k.Score < 0 || *k.Score > a.MaxScore()):
		return nil, fmt.Errorf("the score must be from 0 to %g", a.MaxScore())
	case k.Penalty != nil && (*k.Penalty < 0 || *k.Penalty > 100):
		return nil, errors.New("the penalty is a percentage of the mark, from 0 to 100")
	case k.Late != nil && *k.Late > 0 && a.Late.Flat+a.Late.PerDay == 0:
		return nil, errors.New("the assignment does not say what lateness costs: add `late: {per_day: 10}` to it, " +
			"or give a penalty here")
	}
	reason := plain.Line(k.Reason, maxReasonBytes)
	add := func(kind grading.AdjustmentKind, value *float64) {
		if value != nil {
			adjustments = append(adjustments, grading.Adjustment{Kind: kind, Value: *value, Reason: reason})
		}
	}
	add(grading.Penalty, k.Penalty)
	add(grading.Add, k.Add)
	add(grading.Set, k.Score)
	return adjustments, nil
}

// Errorf returns an error that begins with the place of an override.
func (f File) Errorf(o Override, format string, args ...any) error {
	return f.file.Errorf(o.key(), "%.80s: %w", o.Who, fmt.Errorf(format, args...))
}
