package course

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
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
	parts := []string{"opens " + deadline.Format(t.Opens, t.Zone), "due " + deadline.Format(t.Due, t.Zone)}
	if !t.Closes.IsZero() {
		parts = append(parts, "closes "+deadline.Format(t.Closes, t.Zone))
	}
	if t.PerDay > 0 {
		parts = append(parts, fmt.Sprintf("at most %d a day", t.PerDay))
	}
	parts = append(parts, "the "+t.Counts+" submission counts")
	if t.Teams {
		parts = append(parts, "in teams")
	}
	if !t.Leaderboard {
		parts = append(parts, "no leaderboard")
	}
	if newFiles {
		parts = append(parts, "with new files")
	}
	return strings.Join(parts, ", ")
}
