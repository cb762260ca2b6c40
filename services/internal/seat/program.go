package seat

import (
	"context"
	"io"
	"slices"

	"github.com/palestra-arena/palestra/internal/cputime"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/program/cpumeter"
	"github.com/palestra-arena/palestra/services/internal/program/launch"
	"github.com/palestra-arena/palestra/services/internal/program/process"
)

// program is an agent that Palestra starts: how to start it, and what it has printed.
type program struct {
	launcher launch.Launcher
	job      launch.Job
	log      *process.Log
	output   io.Writer // writes to the log, and to the echo if there is one
	meter    *cpumeter.Meter
	// hint explains a failure further, if more was learnt after the match.
	hint string
}

func newProgram(launcher launch.Launcher, job launch.Job) *program {
	log := new(process.Log)
	return &program{launcher: launcher, job: job, log: log, output: log, meter: cpumeter.New(launcher.Cores())}
}

// programOf is newProgram for a seat, whose output is echoed if anyone asked for that.
func (h *Host) programOf(seat *matchv1.Seat, launcher launch.Launcher, job launch.Job) *program {
	p := newProgram(launcher, job)
	if h.config.Echo != nil {
		p.output = io.MultiWriter(p.log, h.config.Echo(seat.GetName()))
	}
	return p
}

// jobWith returns the program's job with more environment variables, and its output in the log.
func (p *program) jobWith(variables ...string) launch.Job {
	job := p.job
	job.Env = slices.Concat(job.Env, variables)
	job.Stdout = p.output
	job.Stderr = p.output
	return job
}

// start starts a job under the program's meter, which the seat stops when it closes.
func (p *program) start(job launch.Job) (launch.Program, error) {
	return cpumeter.Follow(p.meter, func() (launch.Program, error) { return p.launcher.Start(job) })
}

// Meter lets the referee take off the time that the program waits for a core.
func (p *program) Meter() cputime.Meter { return p.meter }

// failure is the failure of an agent whose program has ended.
func (p *program) failure(ended launch.Program) error {
	switch end := ended.End(); {
	case end.Err != nil:
		return end.Err
	case end.Limit:
		return referee.Fail(referee.StatusLimit, "%s", end.Cause)
	}
	return referee.Fail(referee.StatusCrashed, "%s", p.cause(ended))
}

func (p *program) cause(ended launch.Program) string {
	if line := p.log.LastLine(); line != "" {
		return ended.End().Cause + "; its last output was: " + line
	}
	return ended.End().Cause
}

// Report implements Reporter.
func (p *program) Report(result *matchv1.SeatResult) {
	result.Log = p.log.String()
	if p.hint != "" && result.GetCause() != "" {
		result.Cause += "; " + p.hint
	}
	if reporter, ok := p.launcher.(Reporter); ok {
		reporter.Report(result)
	}
}

// processSeat is the seat of a program that runs for a whole match. If the match has other
// seats, of rivals or of its own team, it is paused between its turns.
type processSeat struct {
	linkSeat
	*program
	running    launch.Program // set by connect
	takesTurns bool           // whether the match has other seats
	stalled    bool           // whether it waited for a message while the referee waited for its answer
}

func (s *processSeat) Send(ctx context.Context, message *agentv1.RefereeMessage) error {
	if start := message.GetStart(); start != nil {
		s.takesTurns = start.GetSeats() > 1
	}
	s.meter.Engage()
	s.resume()
	return s.linkSeat.Send(ctx, message)
}

func (s *processSeat) Receive(ctx context.Context) (*agentv1.AgentMessage, error) {
	if s.takesTurns {
		s.resume()
		defer s.running.Pause()
	}
	message, err := s.linkSeat.Receive(ctx)
	if err != nil && ctx.Err() != nil {
		s.noteTimeout()
	}
	return message, err
}

// CloseInput closes the stdin of an agent that speaks JSON lines. Its seat can still receive.
// For any other agent it does nothing, and reports false.
func CloseInput(seat referee.Seat) bool {
	switch s := seat.(type) {
	case tracedSeat:
		return CloseInput(s.Seat)
	case *workspaceSeat:
		return CloseInput(s.Seat)
	case *processSeat:
		if s.link != nil {
			s.link.closeSend()
		}
		return true
	}
	return false
}

func (s *processSeat) Close() {
	s.meter.Stop()
	s.resume()
	if s.stalled {
		s.lookForUnflushed()
	}
	s.linkSeat.Close()
}

func (s *processSeat) resume() {
	if s.takesTurns && s.running != nil {
		s.running.Resume()
	}
}
