package gradequeue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// probeTime is how long TryEnvironment waits for a worker that has the environment and is busy.
const probeTime = time.Minute

// TryEnvironment returns an error if a submission to a stored assignment would now get no mark for
// lack of its environment. It has a worker play one of the assignment's matches with agents that
// exit at once. A worker tries the environment before it starts an agent, so any result is a pass.
func (q *Queue) TryEnvironment(ctx context.Context, a *assignment.Assignment) error {
	if a.Environment == nil || q.Idle() {
		return nil
	}
	ctx, cancelTimer := context.WithTimeoutCause(ctx, probeTime,
		fmt.Errorf("no worker had time to try it within %g seconds", probeTime.Seconds()))
	defer cancelTimer()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// The first reason to wait is the answer: no worker has the environment, or one has failed.
	err := q.playProbe(ctx, a.Cases[0].Matches[0], func(reason string) { cancel(errors.New(reason)) })
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// playProbe plays a match with an agent that exits at once in every seat.
func (q *Queue) playProbe(ctx context.Context, match assignment.Match, waiting func(reason string)) error {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("run: exit 0\n")), nil }
	files, err := bundle.PackFiles([]bundle.File{{Name: bundle.Settings, Open: open}})
	if err != nil {
		return err
	}
	agent, err := remote.Upload(ctx, q.client, files.Bytes())
	if err != nil {
		return err
	}
	spec := match.For(agent)
	for _, seat := range spec.GetSeats() {
		seat.Agent = agent
	}
	_, err = q.playOnWorkers(ctx, spec, waiting)
	return err
}
