package course

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/marks"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// never is the closing time of an assignment that does not close.
const never = "never"

// amend returns an assignment's terms with the changes that are asked for.
func amend(t store.Terms, asked *coursev1.Terms) (store.Terms, error) {
	asked = cmp.Or(asked, &coursev1.Terms{})
	setIfGiven(&t.Zone, asked.Zone)
	setIfGiven(&t.PerDay, asked.PerDay)
	setIfGiven(&t.Counts, asked.Counts)
	setIfGiven(&t.Teams, asked.Teams)
	setIfGiven(&t.Leaderboard, asked.Leaderboard)
	if _, err := deadline.Zone(t.Zone); err != nil {
		return t, err
	}
	if err := setTimeIfGiven(&t.Opens, asked.Opens, t.Zone, deadline.Start); err != nil {
		return t, err
	}
	if err := setTimeIfGiven(&t.Due, asked.Due, t.Zone, deadline.End); err != nil {
		return t, err
	}
	if asked.GetCloses() == never {
		t.Closes = time.Time{}
	} else if err := setTimeIfGiven(&t.Closes, asked.Closes, t.Zone, deadline.End); err != nil {
		return t, err
	}
	return t, checkTerms(t)
}

func checkTerms(t store.Terms) error {
	switch {
	case t.Due.IsZero():
		return errors.New("a new assignment needs a due time")
	case !t.Opens.Before(t.Due):
		return fmt.Errorf("it opens on %s, so it must be due after that", deadline.Format(t.Opens, t.Zone))
	case !t.Closes.IsZero() && t.Closes.Before(t.Due):
		return fmt.Errorf("it would close on %s, before it is due", deadline.Format(t.Closes, t.Zone))
	case t.Counts != marks.Last && t.Counts != marks.Best:
		return fmt.Errorf("the submission that counts is the last or the best, not %.40q", t.Counts)
	}
	return nil
}

func setIfGiven[T any](into, value *T) {
	if value != nil {
		*into = *value
	}
}

func setTimeIfGiven(into *time.Time, text *string, zone string, edge deadline.Edge) (err error) {
	if text != nil {
		*into, err = deadline.Parse(*text, zone, edge)
	}
	return err
}

// describeTerms returns terms in the words of the audit log.
func describeTerms(t store.Terms, newFiles bool) string {
	closes := never
	if !t.Closes.IsZero() {
		closes = deadline.Format(t.Closes, t.Zone)
	}
	return fmt.Sprintf("opens %s, due %s, closes %s, per day %d, counts %s, teams %t, leaderboard %t, new files %t",
		deadline.Format(t.Opens, t.Zone), deadline.Format(t.Due, t.Zone), closes, t.PerDay, t.Counts, t.Teams, t.Leaderboard, newFiles)
}
