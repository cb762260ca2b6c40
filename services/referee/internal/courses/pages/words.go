package pages

import (
	"encoding/base64"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"google.golang.org/protobuf/types/known/timestamppb"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/author/starter"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/deadline"
	"github.com/palestra-arena/palestra/services/internal/grading/courseapi"
	"github.com/palestra-arena/palestra/services/internal/grading/feedback"
)

func helpers() template.FuncMap {
	return template.FuncMap{
		"when": when, "timing": courses.Timing, "points": courses.Points, "stage": courses.Stage,
		"markText": courses.MarkText, "meaning": feedback.Meaning, "tone": feedback.Tone, "stateTone": stateTone,
		"language": starter.Title, "unsettled": unsettled, "excerpt": excerptOf, "plainNeeds": plainNeeds,
		"count":  english.Plural,
		"span":   func(seconds int64) string { return deadline.Span(time.Duration(seconds) * time.Second) },
		"base64": base64.StdEncoding.EncodeToString,
		"pair":   func(form formView, value any) data { return data{"Form": form, "Value": value} },
	}
}

// inZone returns a time as a zone's clocks show it. The API names no zone that is unknown.
func inZone(t *timestamppb.Timestamp, zone string) time.Time {
	location, err := deadline.Zone(zone)
	if err != nil {
		return t.AsTime()
	}
	return t.AsTime().In(location)
}

// when writes a time for people, with its seconds only if it has any.
func when(t *timestamppb.Timestamp, zone string) string {
	local := inZone(t, zone)
	if local.Second() == 0 {
		return local.Format("Mon 2 Jan 2006, 15:04 MST")
	}
	return local.Format("Mon 2 Jan 2006, 15:04:05 MST")
}

// FromNow says how far away a time is, as in "in 3 days" or "2 hours ago".
func (s *scene) FromNow(t *timestamppb.Timestamp) string {
	left := t.AsTime().Sub(s.Now())
	if left < 0 {
		return deadline.Span(-left) + " ago"
	}
	return "in " + deadline.Span(left)
}

// SecondsUntil returns how long it is until a time.
func (s *scene) SecondsUntil(t *timestamppb.Timestamp) int64 {
	return int64(t.AsTime().Sub(s.Now()).Seconds())
}

// Actor returns who has done something, without the course's name that begins their token's.
func (s *scene) Actor(token string) string { return strings.TrimPrefix(token, s.Course.GetName()+"/") }

func stateTone(state string) string {
	return map[string]string{courseapi.Open: "good", courseapi.NotOpen: "warn"}[state]
}

// unsettled reports whether any of some submissions is still being graded.
func unsettled(submissions []*coursev1.Submission) bool {
	return slices.ContainsFunc(submissions, func(s *coursev1.Submission) bool {
		return s.GetState() != courses.Graded && s.GetState() != courses.Failed
	})
}
