package sandbox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/process"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/supervisor"
)

// cleanUpTimeout is how long a supervisor may take to kill its program and remove its files.
const cleanUpTimeout = time.Minute

// Process is a running program and all that it has started. The methods that say how it
// ended wait until it is done.
type Process struct {
	*process.Process // for a confined program this is the supervisor, which exits with the same status
	level            Level
	limits           Limits

	// These are nil if it is unconfined.
	commands *os.File
	output   *output
	report   func() supervisor.Report
}

func (m *method) start(c Command) (*Process, error) {
	if m.level != None {
		p, err := m.startConfined(c)
		if err != nil {
			return nil, fmt.Errorf("the sandbox did not start: %w", err)
		}
		return p, nil
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.SysProcAttr = c.Attributes
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	running, err := process.Start(c.connect(cmd))
	if err != nil {
		return nil, err
	}
	return &Process{Process: running, level: None}, nil
}

// connect gives cmd the command's input and output, and returns it.
func (c Command) connect(cmd *exec.Cmd) *exec.Cmd {
	cmd.Stdout = c.Log
	cmd.Stderr = c.Log
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	if c.Stdout != nil {
		cmd.Stdout = c.Stdout
	}
	return cmd
}

func (m *method) startConfined(c Command) (*Process, error) {
	request, err := m.request(c)
	if err != nil {
		return nil, err
	}
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirCommands.Close()
	reports, theirReports, err := os.Pipe()
	if err != nil {
		commands.Close()
		return nil, err
	}

	p := &Process{level: m.level, limits: request.Limits, commands: commands}
	p.output = &output{to: c.Log, room: p.limits.Output - c.Before.Output, overflow: func() { commands.Close() }}
	c.Log = p.output
	p.Process, err = process.StartSupervisor(c.connect(&exec.Cmd{
		Path:       "/proc/self/exe", // this path stays valid if the program is upgraded on disk
		Args:       []string{"palestra", supervisor.Argument},
		Dir:        "/",
		Env:        []string{"GOMAXPROCS=2"},
		ExtraFiles: []*os.File{theirCommands, theirReports},
	}))
	theirReports.Close()
	if err != nil {
		return nil, errors.Join(err, commands.Close(), reports.Close())
	}

	decoder := json.NewDecoder(reports)
	next := func() (report supervisor.Report) {
		if decoder.Decode(&report) != nil {
			report.Error = "its supervisor is gone: " + p.Exit()
		}
		return report
	}
	_ = json.NewEncoder(commands).Encode(request) // if the supervisor has died, next reports it
	first := next()
	p.report = sync.OnceValue(func() supervisor.Report {
		<-p.Done()
		defer commands.Close()
		defer reports.Close()
		return next()
	})
	go p.report()
	if first.Error != "" {
		p.Stop()
		return nil, errors.New(cmp.Or(p.output.kept.LastLine(), first.Error))
	}
	return p, nil
}

// Pause stops a confined program from running until Resume.
func (p *Process) Pause() { p.command(supervisor.Pause) }

// Resume undoes Pause.
func (p *Process) Resume() { p.command(supervisor.Resume) }

func (p *Process) command(b byte) {
	if p.commands != nil {
		_, _ = p.commands.Write([]byte{b}) // it may be done already
	}
}

// Stop kills the program, and waits until it is done.
func (p *Process) Stop() {
	if p.commands != nil {
		p.commands.Close()
		p.Await(cleanUpTimeout)
	}
	p.Process.Stop(0)
}

// Err returns an error if the sandbox itself failed. How the program ended then says
// nothing about the program.
func (p *Process) Err() error {
	if p.report == nil || p.report().Error == "" {
		return nil
	}
	return errors.New("the sandbox failed: " + p.report().Error)
}

// Success reports whether it exited with status 0, within its limits.
func (p *Process) Success() bool { return p.State().Success() && p.Breach() == "" }

// Breach describes the limit that the program exceeded. It is empty if there is none.
func (p *Process) Breach() string {
	if p.report == nil {
		return ""
	}
	exceeded := p.report().Exceeded
	if exceeded == "" {
		exceeded = p.output.exceeded(p.State().Success())
	}
	switch exceeded {
	case supervisor.Memory:
		return fmt.Sprintf("it went past the limit on memory, %d MiB", p.limits.Memory/mib)
	case supervisor.Processes:
		return fmt.Sprintf("it went past the limit on processes and threads, %d at once", p.limits.Processes)
	case supervisor.Disk:
		return fmt.Sprintf("it went past the limit on disk, %d MiB of files", p.limits.Disk/mib)
	case supervisor.Output:
		return fmt.Sprintf("it went past the limit on output, %d MiB: print less", p.limits.Output/mib)
	case supervisor.CPU:
		return fmt.Sprintf("it went past the limit on CPU time, %v", p.limits.CPU)
	}
	return ""
}

// Usage returns what it used.
func (p *Process) Usage() Usage {
	if p.report == nil {
		return Usage{Level: None, CPU: p.CPU()}
	}
	report := p.report()
	return Usage{Level: p.level, CPU: report.CPU, Disk: report.Disk, Output: p.output.written}
}
