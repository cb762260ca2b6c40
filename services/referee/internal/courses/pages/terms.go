package pages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// termFields are the initial values of the fields of an assignment's terms.
type termFields struct {
	Zone, Opens, Due, Closes string
	PerDay, Counts           string
	Teams, Leaderboard       bool
}

// fieldTime writes a time as a field of type datetime-local has it. One that is not set is empty.
func fieldTime(t *timestamppb.Timestamp, zone string) string {
	if t == nil {
		return ""
	}
	return strings.TrimSuffix(inZone(t, zone).Format("2006-01-02T15:04:05"), ":00")
}

func fieldsOf(a *coursev1.Assignment) termFields {
	zone := a.GetZone()
	fields := termFields{
		Zone:        zone,
		Opens:       fieldTime(a.GetOpenTime(), zone),
		Due:         fieldTime(a.GetDueTime(), zone),
		Closes:      fieldTime(a.GetCloseTime(), zone),
		Counts:      a.GetCounts(),
		Teams:       a.GetTeams(),
		Leaderboard: a.GetLeaderboard(),
	}
	if a.GetPerDay() > 0 {
		fields.PerDay = fmt.Sprint(a.GetPerDay())
	}
	return fields
}

// readTerms returns the terms in a form whose fields had some initial values.
func readTerms(in web.Input, initial termFields) (*coursev1.Terms, error) {
	perDay, err := strconv.ParseUint(cmp.Or(in.Text("per-day"), "0"), 10, 32)
	if err != nil {
		return nil, invalid("submissions a day must be a whole number, or empty for no limit")
	}
	terms := &coursev1.Terms{
		Zone:        new(in.Text("zone")),
		PerDay:      new(uint32(perDay)),
		Counts:      new(in.Text("counts")),
		Teams:       new(in.Checked("teams")),
		Leaderboard: new(in.Checked("leaderboard")),
	}
	// A time that stays is not sent again, since the clocks may show it twice when summer time ends.
	changed := func(text, initialText string) *string {
		if text == "" || text == initialText && terms.GetZone() == initial.Zone {
			return nil
		}
		return &text
	}
	terms.Opens = changed(in.Text("opens"), initial.Opens)
	terms.Due = changed(in.Text("due"), initial.Due)
	terms.Closes = changed(cmp.Or(in.Text("closes"), "never"), initial.Closes)
	return terms, nil
}

func (pages) terms(s *scene) error { return s.show("terms", data{"Terms": fieldsOf(s.Assignment)}) }

func (p pages) changeTerms(v *web.Visit) (web.Outcome, error) {
	s, err := p.enter(v, courseOf(v), assignmentOf(v))
	if err != nil {
		return web.Outcome{}, err
	}
	terms, err := readTerms(v.Input, fieldsOf(s.Assignment))
	if err != nil {
		return web.Outcome{}, err
	}
	request := &coursev1.PublishAssignmentRequest{Course: courseOf(v), Assignment: assignmentOf(v), Terms: terms}
	_, err = p.client.Publish(v.Context(), request, nil)
	return web.Outcome{Next: s.AssignmentPath(), Message: "The terms are saved."}, err
}

func (p pages) deleteAssignment(v *web.Visit) (web.Outcome, error) {
	if err := confirm(v, assignmentOf(v)); err != nil {
		return web.Outcome{}, err
	}
	request := &coursev1.DeleteAssignmentRequest{Course: courseOf(v), Assignment: assignmentOf(v)}
	_, err := p.client.DeleteAssignment(v.Context(), request)
	return web.Outcome{
		Next:    coursePath(courseOf(v)),
		Message: "The assignment " + assignmentOf(v) + " is deleted.",
	}, err
}
