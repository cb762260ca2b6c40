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
	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/warden"
)

// clearingTime is how long a warden may take to kill its program and remove its files.
const clearingTime = time.Minute

// Process is a running program and all that it has started. The methods that say how it
// ended wait until it is done.
type Process struct {
	*process.Process // the warden, if it is confined, which ends as the program did
	level            Level
	limits           Limits

	// These are nil if it is unconfined.
	commands *os.File
	output   *output
	report   func() warden.Report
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
	cmd.Stdout, cmd.Stderr = c.Log, c.Log
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	if c.Stdout != nil {
		cmd.Stdout = c.Stdout
	}
	return cmd
}

func (m *method) startConfined(c Command) (*Process, error) {
	orders, err := m.orders(c)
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

	p := &Process{level: m.level, limits: orders.Limits, commands: commands}
	p.output = &output{to: c.Log, room: p.limits.Output - c.Before.Output, overflow: func() { commands.Close() }}
	c.Log = p.output
	p.Process, err = process.StartSupervisor(c.connect(&exec.Cmd{
		Path: "/proc/self/exe", Args: []string{"palestra", warden.Argument}, // which holds even after an upgrade
		Dir: "/", Env: []string{"GOMAXPROCS=2"}, ExtraFiles: []*os.File{theirCommands, theirReports},
	}))
	theirReports.Close()
	if err != nil {
		return nil, errors.Join(err, commands.Close(), reports.Close())
	}

	decoder := json.NewDecoder(reports)
	next := func() (report warden.Report) {
		if decoder.Decode(&report) != nil {
			report.Error = "its warden is gone: " + p.Exit()
		}
		return report
	}
	_ = json.NewEncoder(commands).Encode(orders) // if the warden has died, next says so
	first := next()
	p.report = sync.OnceValue(func() warden.Report {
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
func (p *Process) Pause() { p.command(warden.Pause) }

// Resume undoes Pause.
func (p *Process) Resume() { p.command(warden.Resume) }

func (p *Process) command(b byte) {
	if p.commands != nil {
		_, _ = p.commands.Write([]byte{b}) // it may be done already
	}
}

// Stop kills the program, and waits until it is done.
func (p *Process) Stop() {
	if p.commands != nil {
		p.commands.Close()
		p.Await(clearingTime)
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

// Breach says which limit it passed, as the cause of a failure, or is empty.
func (p *Process) Breach() string {
	if p.report == nil {
		return ""
	}
	passed := p.report().Passed
	if passed == "" {
		passed = p.output.passed(p.State().Success())
	}
	switch passed {
	case warden.Memory:
		return fmt.Sprintf("it went past the limit on memory, %d MiB", p.limits.Memory/mib)
	case warden.Processes:
		return fmt.Sprintf("it went past the limit on processes and threads, %d at once", p.limits.Processes)
	case warden.Disk:
		return fmt.Sprintf("it went past the limit on disk, %d MiB of files", p.limits.Disk/mib)
	case warden.Output:
		return fmt.Sprintf("it went past the limit on output, %d MiB: print less", p.limits.Output/mib)
	case warden.CPU:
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
