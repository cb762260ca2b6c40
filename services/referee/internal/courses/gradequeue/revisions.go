package gradequeue

import (
	"archive/zip"
	"bytes"
	"context"
	"io/fs"

	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/grading"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// LoadedRevision is one revision of an assignment, loaded and ready to grade with.
type LoadedRevision struct {
	*assignment.Assignment
	// ResultSet is where the results of its matches are stored.
	ResultSet store.ResultSet

	grader *grading.Grader // for submissions
	ranker *grading.Grader // for the class tournament and the ladder
}

// Revision returns a revision of an assignment. It loads each revision only once.
func (q *Queue) Revision(ctx context.Context, revision uint32) (*LoadedRevision, error) {
	q.loading.Lock()
	defer q.loading.Unlock()
	if r := q.rubrics[revision]; r != nil {
		return r, nil
	}
	archive, resultSet, err := q.Store.Revision(ctx, revision)
	if err != nil {
		return nil, err
	}
	a, err := q.loadZip(archive, assignment.LoadStored)
	if err != nil {
		return nil, err
	}
	newGrader := func(keepReplays bool) *grading.Grader {
		return &grading.Grader{
			Player:   player{q},
			Store:    results{q.Store, resultSet, keepReplays},
			BuiltIns: q.BuiltIns,
			Attempts: 1, // The dispatcher tries a match again by itself.
		}
	}
	// Matches between students keep no replay. In a team game, a ranking's match may also be
	// one of the assignment's cases, and a case needs its replay.
	playsAlone := a.Kind.Info().Mode == game.Team
	q.rubrics[revision] = &LoadedRevision{
		Assignment: a,
		ResultSet:  resultSet,
		grader:     newGrader(true),
		ranker:     newGrader(playsAlone),
	}
	return q.rubrics[revision], nil
}

// Restate replaces a revision's files with ones that differ only in the statement. Grading goes
// on meanwhile, since no mark depends on a statement.
func (q *Queue) Restate(ctx context.Context, revision uint32, zip []byte) error {
	q.loading.Lock()
	defer q.loading.Unlock()
	delete(q.rubrics, revision)
	return q.Store.Restate(ctx, revision, zip)
}

// Load reads an assignment from a zip of its folder.
func (q *Queue) Load(archive []byte) (*assignment.Assignment, error) {
	return q.loadZip(archive, assignment.Load)
}

// loadFunc is assignment.Load or assignment.LoadStored.
type loadFunc func(game.Catalog, fs.FS) (*assignment.Assignment, error)

func (q *Queue) loadZip(archive []byte, load loadFunc) (*assignment.Assignment, error) {
	folder, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	return load(q.Games, folder)
}
