package seat

import (
	"io"
	"slices"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/launch"
	"github.com/palestra-arena/palestra/services/internal/process"
)

// program is an agent that we start: how to start it, and what it has printed.
type program struct {
	launcher launch.Launcher
	job      launch.Job
	log      *process.Log
	output   io.Writer // the log, and whoever watches
}

func (h *Host) newProgram(seat *matchv1.Seat, launcher launch.Launcher, job launch.Job) *program {
	p := &program{launcher: launcher, job: job, log: new(process.Log)}
	p.output = p.log
	if h.config.Echo != nil {
		p.output = io.MultiWriter(p.log, h.config.Echo(seat.GetName()))
	}
	return p
}

// with returns the program's job with one more setting, and its output in the log.
func (p *program) with(settings ...string) launch.Job {
	job := p.job
	job.Env, job.Stdout, job.Stderr = slices.Concat(job.Env, settings), p.output, p.output
	return job
}

// failure is the failure of an agent whose program has ended.
func (p *program) failure(ended launch.Program) error {
	end, status := ended.End(), referee.StatusCrashed
	if end.Limit {
		status = referee.StatusLimit
	}
	if line := p.log.LastLine(); line != "" {
		return referee.Fail(status, "%s; its last output was: %s", end.Cause, line)
	}
	return referee.Fail(status, "%s", end.Cause)
}

// Report implements Reporter.
func (p *program) Report(result *matchv1.SeatResult) { result.Log = p.log.String() }
