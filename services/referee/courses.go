package referee

import (
	"context"
	"crypto/rand"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/seat"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/course"
	"github.com/palestra-arena/palestra/services/referee/internal/courses/gradequeue"
	"github.com/palestra-arena/palestra/services/referee/internal/web"
)

// SignInLink returns a link that fills in a token on the pages at a site.
func SignInLink(site, token string) string { return web.SignInLink(site, token) }

func (s *Service) openCourses(ctx context.Context) (err error) {
	s.gradeQueue, err = gradequeue.New(ctx, gradequeue.Config{
		Games: s.config.Seats.Games, Store: s.api.Store, Schedule: s.api.Schedule, BuiltIns: s.config.Seats.BuiltIns,
		NewID: rand.Text, Now: s.config.Now, Log: s.config.Log,
	})
	s.courses = course.New(course.Config{
		Store:     s.api.Store,
		Keyring:   s.api.Keyring,
		Queue:     s.gradeQueue,
		CheckSeat: seat.NewHost(s.config.Seats).CheckFor,
		Pin:       s.Pin,
		Secret:    rand.Text,
		Now:       s.config.Now,
	})
	return err
}

// startGrading has a server grade its courses' submissions. A command that has the
// folder open for a moment leaves them be.
func (s *Service) startGrading(context.Context) error {
	if s.config.Public != nil {
		grade := s.gradeQueue.Connect(refereev1.NewRefereeServiceClient(s.Admin))
		s.run(func(ctx context.Context) error { grade(ctx); return nil })
	}
	return nil
}
