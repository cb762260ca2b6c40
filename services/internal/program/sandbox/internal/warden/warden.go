//go:build linux && (amd64 || arm64)

package warden

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

const launcherArgument = "--as-launcher"

// Any executable that can start a sandbox can so be its warden, a test's too. It also
// matters that init is locked to the main thread, which the launcher confines.
func init() {
	if len(os.Args) != 2 {
		return
	}
	switch os.Args[1] {
	case Argument:
		syscall.Exit(serve())
	case launcherArgument:
		launch()
	}
}

// Supported returns an error if no program can be confined on this system.
func Supported() error {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return errors.New("it needs /proc, from a kernel built with CONFIG_PROC_CHILDREN")
	}
	// Agents are built there, and each would seem to crash.
	var temp unix.Statfs_t
	if unix.Statfs(os.TempDir(), &temp) == nil && temp.Flags&unix.ST_NOEXEC != 0 {
		return fmt.Errorf("%s is mounted noexec: set TMPDIR to a folder in which programs may run", os.TempDir())
	}
	return nil
}

// serve is the life of a warden. It returns its exit status.
func serve() int {
	commands, reports := bufio.NewReader(inherit(3)), json.NewEncoder(inherit(4))
	status, report, err := guard(commands, func() { _ = reports.Encode(Report{}) })
	if err != nil {
		status, report.Error = 1, err.Error()
	}
	_ = reports.Encode(report) // nobody is left to tell if this fails
	return status
}

// inherit returns a file that this process was started with, and will not pass on.
func inherit(fd int) *os.File {
	unix.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "inherited")
}

// guard reads its orders and carries them out.
func guard(commands *bufio.Reader, started func()) (status int, report Report, err error) {
	var orders Orders
	line, err := commands.ReadBytes('\n')
	if err = errors.Join(err, json.Unmarshal(line, &orders)); err != nil {
		return 0, report, fmt.Errorf("read the orders: %w", err)
	}
	// A warden outlives its parent, to clear up, and adopts its program's orphans.
	if err := errors.Join(unix.Prctl(unix.PR_SET_PDEATHSIG, 0, 0, 0, 0), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)); err != nil {
		return 0, report, fmt.Errorf("become a warden: %w", err)
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
	// If the machine runs out of memory, the program is to die before the referee does.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("800"), 0)

	c, err := newCell(orders)
	if err != nil {
		return 0, report, err
	}
	defer func() { err = errors.Join(err, c.clear()) }()
	if err := c.lend(); err != nil {
		return 0, report, err
	}
	disk, written := newDiskMeter(c.folders()), size(c.Write, noBound)
	g, err := c.start(disk)
	if err != nil {
		return 0, report, err
	}
	started()

	w := newWatch(g, c, disk)
	err = w.run(readBytes(commands), signals)
	status = w.end()
	w.report.Disk = size(c.Write, noBound) - written
	return status, w.report, err
}

// readBytes passes on what it reads, and closes the channel at the end.
func readBytes(r *bufio.Reader) <-chan byte {
	bytes := make(chan byte)
	go func() {
		defer close(bytes)
		for {
			b, err := r.ReadByte()
			if err != nil {
				return
			}
			bytes <- b
		}
	}()
	return bytes
}
