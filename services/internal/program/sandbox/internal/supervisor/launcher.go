//go:build linux && (amd64 || arm64)

package supervisor

import (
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

// launch is the launcher's main function, and never returns. File 3 is its socket to the supervisor.
func launch() {
	socket := inherit(3)
	var c launchConfig
	if c.receive(socket) == nil && c.reportRunning(socket) == nil {
		err := c.execProgram()
		_, _ = socket.WriteString(err.Error())
	}
	syscall.Exit(1)
}

// reportRunning tells the supervisor that the launcher is running. If the scratch folder is in memory, it
// also sends its descriptor, because the supervisor has no other way to reach it.
func (c *launchConfig) reportRunning(socket *os.File) error {
	var rights []byte
	if c.Bubblewrap != "" {
		scratch, err := os.Open(c.Scratch)
		if err != nil {
			return err
		}
		defer scratch.Close()
		rights = unix.UnixRights(int(scratch.Fd()))
	}
	return unix.Sendmsg(int(socket.Fd()), []byte{0}, rights, nil, 0)
}

// execProgram confines this thread and replaces the process with the program. It returns only on failure.
func (c *launchConfig) execProgram() error {
	if err := errors.Join(os.Chdir(c.Dir), closeOnExec()); err != nil {
		return err
	}
	program, err := c.program()
	if err != nil {
		return err
	}
	// Allocate everything first: once the limits are set, this process may get no more memory.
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

// closeOnExec keeps the program from inheriting any file but the standard three. That includes files
// that palestra itself inherited.
func closeOnExec() error {
	files, err := os.ReadDir("/proc/self/fd")
	for _, file := range files {
		if fd, _ := strconv.Atoi(file.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return err
}

// program returns the command and its environment. It searches the PATH as seen inside the sandbox.
func (c *launchConfig) program() (*exec.Cmd, error) {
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

// confine drops this thread's privileges, and applies Landlock, the filter and the resource limits.
func (c *launchConfig) confine() (err error) {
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
	// This must follow the change of user, which would undo it.
	if err := unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0); err != nil {
		return fmt.Errorf("tie the program to its supervisor: %w", err)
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
		if err := limit.apply(); err != nil {
			return fmt.Errorf("set resource limit %d: %w", limit.resource, err)
		}
	}
	return nil
}

type resourceLimit struct {
	resource int
	most     int64
}

// apply sets both the soft and the hard limit, but never raises the hard one.
func (l resourceLimit) apply() error {
	var current unix.Rlimit
	if err := unix.Getrlimit(l.resource, &current); err != nil {
		return err
	}
	most := min(uint64(l.most), current.Max)
	return unix.Setrlimit(l.resource, &unix.Rlimit{Cur: most, Max: most})
}

// resourceLimits returns the kernel's limits, which protect the machine between two measurements.
// They are higher than the program's limits, because only the supervisor can say which was exceeded.
func (c *launchConfig) resourceLimits() []resourceLimit {
	const stack, runtimeReserve = 8 << 20, 512 << 20 // set aside, and mostly never touched
	processes := int64(2*c.Limits.Processes + 32)
	if c.sharesProcessCount() {
		// The rest of the user's work must never use up the program's share.
		processes += threadsOnMachine() + 2048
	}
	return []resourceLimit{
		{resource: unix.RLIMIT_CORE, most: 0},
		{resource: unix.RLIMIT_NOFILE, most: 1024},
		{resource: unix.RLIMIT_FSIZE, most: c.Limits.Disk + 1<<20},
		{resource: unix.RLIMIT_NPROC, most: processes},
		{resource: unix.RLIMIT_DATA, most: 2*c.Limits.Memory + int64(c.Limits.Processes)*stack + runtimeReserve},
	}
}

// sharesProcessCount reports whether the kernel counts the program's processes together
// with its user's others. Since Linux 5.14, a user namespace has its own count.
func (c *launchConfig) sharesProcessCount() bool {
	var major, minor int
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	_, _ = fmt.Sscanf(string(release), "%d.%d", &major, &minor) // an unreadable version counts as old
	return c.User == 0 && (c.Bubblewrap == "" || major*1000+minor < 5014)
}

func threadsOnMachine() (threads int64) {
	load, _ := os.ReadFile("/proc/loadavg")
	_, total, _ := strings.Cut(string(load), "/")
	_, _ = fmt.Sscan(total, &threads)
	return threads
}
