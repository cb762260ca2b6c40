package process

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Shell returns a command that runs a line in the system's shell.
func Shell(line string) *exec.Cmd {
	shell := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	cmd := exec.Command(shell)
	// cmd.exe does not undo the quoting that package exec would add.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: syscall.EscapeArg(shell) + ` /d /s /c "` + line + `"`}
	return cmd
}

// group is a job object. Its members are killed when it is closed, or when this process dies.
type group windows.Handle

func startInGroup(cmd *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, fmt.Errorf("create a job object: %w", err)
	}
	if err := startInJob(cmd, job); err != nil {
		group(job).release()
		return 0, err
	}
	return group(job), nil
}

func startInJob(cmd *exec.Cmd, job windows.Handle) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return fmt.Errorf("set up a job object: %w", err)
	}

	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP // so that only this process gets Ctrl-C
	if err := cmd.Start(); err != nil {
		return err
	}
	var joined error
	err := cmd.Process.WithHandle(
		func(handle uintptr) { joined = windows.AssignProcessToJobObject(job, windows.Handle(handle)) },
	)
	if err = errors.Join(err, joined); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return fmt.Errorf("join a job object: %w", err)
	}
	return nil
}

// terminate reports false: Windows has no polite way to end a console program.
func (group) terminate() bool { return false }

func (g group) kill() { _ = windows.TerminateJobObject(windows.Handle(g), 1) }

func (g group) release() { _ = windows.CloseHandle(windows.Handle(g)) }

func fatalSignal(state *os.ProcessState) string {
	if uint32(state.ExitCode()) == uint32(windows.STATUS_ACCESS_VIOLATION) {
		return "access violation"
	}
	return ""
}
