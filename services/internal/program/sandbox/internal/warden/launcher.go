//go:build linux && (amd64 || arm64)

package warden

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/sandbox/internal/filter"
)

// launch is the life of a launcher, which never returns. File 3 is its line to the warden.
func launch() {
	line := inherit(3)
	var c cell
	if json.NewDecoder(line).Decode(&c) == nil && c.greet(line) == nil {
		_, _ = line.WriteString(c.become().Error())
	}
	syscall.Exit(1)
}

// greet tells the warden that the launcher runs. A scratch folder in memory goes with
// it, since the warden has no other way to reach that.
func (c *cell) greet(line *os.File) error {
	var rights []byte
	if c.Bubblewrap != "" {
		scratch, err := os.Open(c.Scratch)
		if err != nil {
			return err
		}
		defer scratch.Close()
		rights = unix.UnixRights(int(scratch.Fd()))
	}
	return unix.Sendmsg(int(line.Fd()), []byte{0}, rights, nil, 0)
}

// become confines this thread and has it become the program, or returns why not.
func (c *cell) become() error {
	if err := errors.Join(os.Chdir(c.Dir), closeOnExec()); err != nil {
		return err
	}
	program, err := c.program()
	if err != nil {
		return err
	}
	// All is allocated first: under the limits, this process may get no more memory.
	path, badPath := syscall.BytePtrFromString(program.Path)
	args, badArgs := syscall.SlicePtrFromStrings(program.Args)
	env, badEnv := syscall.SlicePtrFromStrings(program.Environ())
	if err := errors.Join(badPath, badArgs, badEnv); err != nil {
		return fmt.Errorf("run %s: %w", c.Args[0], err)
	}
	if err := c.confine(); err != nil {
		return err
	}
	_, _, errno := unix.RawSyscall(unix.SYS_EXECVE,
		uintptr(unsafe.Pointer(path)), uintptr(unsafe.Pointer(&args[0])), uintptr(unsafe.Pointer(&env[0])))
	return fmt.Errorf("run %s: %w", c.Args[0], errno)
}

// closeOnExec keeps from the program all files but the standard three, including any
// that palestra was itself started with.
func closeOnExec() error {
	files, err := os.ReadDir("/proc/self/fd")
	for _, file := range files {
		if fd, _ := strconv.Atoi(file.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return err
}

// program returns the command, with its environment, as found from inside.
func (c *cell) program() (*exec.Cmd, error) {
	var bins []string // a runtime's own come before the system's, which are last in Read
	for _, path := range c.Read {
		bins = append(bins, slices.DeleteFunc([]string{path, filepath.Join(path, "bin")}, notBin)...)
	}
	search := strings.Join(bins, ":")
	if err := os.Setenv("PATH", search); err != nil {
		return nil, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	// Runtimes would otherwise start a thread for each of the machine's cores.
	cores := strconv.Itoa(c.Limits.Cores)
	cmd.Env = append([]string{
		"PATH=" + search, "HOME=" + c.Scratch, "TMPDIR=" + c.Scratch, "LANG=C.UTF-8",
		"GOMAXPROCS=" + cores, "OMP_NUM_THREADS=" + cores, "OPENBLAS_NUM_THREADS=" + cores,
	}, c.Env...)
	return cmd, cmd.Err
}

func notBin(path string) bool {
	if filepath.Base(path) != "bin" {
		return true
	}
	info, err := os.Stat(path)
	return err != nil || !info.IsDir()
}

// confine takes from this thread all that the program may not do.
func (c *cell) confine() (err error) {
	limits := c.resourceLimits()
	var rules *ruleset
	var policy filter.Policy
	switch {
	case c.ModesOnly:
		if err := c.checkModesSuffice(); err != nil {
			return err
		}
		// The program must not open its folders to the programs of later matches.
		policy.FreezeModes = true
	case c.Bubblewrap == "":
		if rules, err = c.ruleset(); err != nil {
			return err
		}
		policy.FreezeModes = c.User == 0
		if c.LandlockABI < signalScopeABI {
			policy.SignalOnly = os.Getpid()
		}
	}
	if err := c.dropPrivileges(); err != nil {
		return err
	}
	// After the change of user, which would undo it.
	if err := unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0); err != nil {
		return fmt.Errorf("tie the program to its warden: %w", err)
	}
	if rules != nil {
		if err := rules.enforce(); err != nil {
			return err
		}
	}
	if err := filter.Install(policy); err != nil {
		return fmt.Errorf("install the system-call filter: %w", err)
	}
	for _, limit := range limits {
		var now unix.Rlimit
		err := unix.Getrlimit(limit.resource, &now)
		most := min(uint64(limit.most), now.Max)
		if err = errors.Join(err, unix.Setrlimit(limit.resource, &unix.Rlimit{Cur: most, Max: most})); err != nil {
			return fmt.Errorf("set resource limit %d: %w", limit.resource, err)
		}
	}
	return nil
}

type resourceLimit struct {
	resource int
	most     int64
}

// resourceLimits returns the kernel's bounds, which hold between the warden's looks.
// They lie past the limits, since only the warden can say which limit was passed.
func (c *cell) resourceLimits() []resourceLimit {
	const stack, runtimeReserve = 8 << 20, 512 << 20 // set aside, and mostly never touched
	processes := int64(2*c.Limits.Processes + 32)
	if c.sharesProcessCount() {
		// The rest of the user's work must never use up the program's share.
		processes += threadsOnMachine() + 2048
	}
	return []resourceLimit{
		{unix.RLIMIT_CORE, 0},
		{unix.RLIMIT_NOFILE, 1024},
		{unix.RLIMIT_FSIZE, c.Limits.Disk + 1<<20},
		{unix.RLIMIT_NPROC, processes},
		{unix.RLIMIT_DATA, 2*c.Limits.Memory + int64(c.Limits.Processes)*stack + runtimeReserve},
	}
}

// sharesProcessCount reports whether the kernel counts the program's processes together
// with its user's others. Since Linux 5.14, a user namespace has its own count.
func (c *cell) sharesProcessCount() bool {
	var major, minor int
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor) // unread, it counts as old
	return c.User == 0 && (c.Bubblewrap == "" || major*1000+minor < 5014)
}

func threadsOnMachine() (threads int64) {
	load, _ := os.ReadFile("/proc/loadavg")
	_, total, _ := strings.Cut(string(load), "/")
	_, _ = fmt.Sscan(total, &threads)
	return threads
}
