package launch

import (
	"io"
	"os"
	"sync"
	"time"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

// drainTime is how long a dead program's stdout may stay open, held by a stray child.
const drainTime = 500 * time.Millisecond

// Confined starts the programs of one seat of one match in a sandbox, and adds up what
// they use.
type Confined struct {
	box    *sandbox.Sandbox
	limits *matchv1.Limits

	mu    sync.Mutex
	usage sandbox.Usage
}

// Confine returns a launcher for a seat, or an error if the sandbox does not work.
func Confine(box *sandbox.Sandbox, limits *matchv1.Limits) (*Confined, error) {
	level, err := box.Level()
	return &Confined{box: box, limits: limits, usage: sandbox.Usage{Level: level}}, err
}

// Report adds to the seat's result what its programs have used, not counting builds.
func (c *Confined) Report(result *matchv1.SeatResult) { c.used().Report(result) }

func (c *Confined) used() sandbox.Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

// Cores implements Launcher.
func (c *Confined) Cores() int { return sandbox.RunLimits(c.limits).Cores }

// Start implements Launcher.
func (c *Confined) Start(job Job) (Program, error) {
	command := sandbox.Command{
		Args: job.Args, Env: job.Env, Dir: job.Dir, Read: job.Read, Write: job.Write,
		Stdin: job.Stdin, Log: job.Stderr, Limits: sandbox.RunLimits(c.limits),
	}
	// A program that the submission built also starts through the shell. If it cannot be run,
	// the shell says why and exits, so that is the submission's failure and not the sandbox's.
	if job.Line != "" || job.ownsProgram() {
		shell := shellCommand(job)
		command.Args = shell.Args
		command.Attributes = shell.SysProcAttr
	}
	if job.Build {
		command.Limits = sandbox.BuildLimits(c.limits)
	} else {
		command.Before = c.used()
	}
	drain := func() {}
	if file, ok := job.Stdout.(*os.File); ok {
		command.Stdout = file
	} else if job.Stdout != job.Stderr {
		var err error
		if command.Stdout, drain, err = pipeTo(job.Stdout); err != nil {
			return nil, err
		}
		defer command.Stdout.Close()
	}
	started, err := c.box.Start(command)
	if err != nil {
		go drain()
		return nil, err
	}
	p := &confinedProgram{Process: started, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		usage := started.Usage()
		drain()
		if !job.Build {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.usage = c.usage.Add(usage)
		}
	}()
	return p, nil
}

// pipeTo returns a file whose contents are copied to out, and a function that waits for the copy to end.
func pipeTo(out io.Writer) (file *os.File, drain func(), err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		_, _ = io.Copy(out, reader)
	}()
	return writer, func() {
		_ = reader.SetReadDeadline(time.Now().Add(drainTime))
		<-copied
		reader.Close()
	}, nil
}

// confinedProgram is a program in a sandbox.
type confinedProgram struct {
	*sandbox.Process
	done chan struct{}
}

func (p *confinedProgram) Done() <-chan struct{} { return p.done }

func (p *confinedProgram) Await(limit time.Duration) bool {
	if !p.Process.Await(limit) {
		return false
	}
	<-p.done
	return true
}

// Stop kills the program at once, because a submission has nothing to save.
func (p *confinedProgram) Stop(time.Duration) {
	p.Process.Stop()
	<-p.done
}

func (p *confinedProgram) End() Ending {
	<-p.done
	if err := p.Err(); err != nil {
		return Ending{Err: err}
	}
	if breach := p.Breach(); breach != "" {
		return Ending{Limit: true, Cause: breach}
	}
	return Ending{OK: p.Success(), Cause: p.Exit()}
}
