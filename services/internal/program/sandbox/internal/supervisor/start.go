//go:build linux && (amd64 || arm64)

package supervisor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/format/tempdir"
)

// launchConfig is a Request with what the supervisor has prepared for it. The launcher receives it as JSON.
type launchConfig struct {
	Request
	// Scratch is the program's HOME and TMPDIR.
	Scratch string
	// User is the id of the user and group to become, or 0 to keep the current ones.
	User int

	scratchDir *tempdir.Dir // if Scratch is on disk
}

func newLaunchConfig(request Request) (c *launchConfig, err error) {
	c = &launchConfig{Request: request, Scratch: "/tmp", User: spareUser()}
	if c.Bubblewrap == "" {
		if c.scratchDir, err = tempdir.New(c.Temp, "scratch"); err != nil {
			return nil, fmt.Errorf("make a scratch folder: %w", err)
		}
		c.Scratch = c.scratchDir.Path
	}
	return c, nil
}

// folders returns the folders on disk that the program may write.
func (c *launchConfig) folders() []string {
	if c.Bubblewrap != "" {
		return c.Write
	}
	return append(slices.Clone(c.Write), c.Scratch)
}

// chownToSpareUser makes the spare user the owner of everything that the program may write.
func (c *launchConfig) chownToSpareUser() error {
	if c.User == 0 {
		return nil
	}
	for fd := range 3 { // so that it can open /dev/stderr and the like
		var stat unix.Stat_t
		if unix.Fstat(fd, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFIFO {
			_ = unix.Fchown(fd, c.User, c.User)
		}
	}
	for _, folder := range c.folders() {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			return cmp.Or(err, os.Lchown(path, c.User, c.User))
		})
		if err != nil {
			return fmt.Errorf("lend a folder to the sandbox's user: %w", err)
		}
	}
	return nil
}

// cleanUp takes back ownership of the folders after the program has ended, and removes the scratch
// folder.
func (c *launchConfig) cleanUp() error {
	for _, folder := range c.folders() {
		// Make every file readable and executable, whatever modes the program set or could not set.
		// Errors are ignored here, because the next use of the file reports them.
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && c.User != 0 {
				_ = os.Lchown(path, os.Geteuid(), os.Getegid())
			}
			if err == nil && entry.Type()&fs.ModeSymlink == 0 {
				_ = os.Chmod(path, 0o755)
			}
			return nil
		})
		_ = os.Chmod(folder, 0o700)
	}
	if c.Bubblewrap != "" {
		return nil
	}
	return c.scratchDir.Remove()
}

// start starts the launcher, and waits until it has become the program.
func (c *launchConfig) start(disk *diskMeter) (*processGroup, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("make a socket: %w", err)
	}
	socket := os.NewFile(uintptr(ends[0]), "launcher")
	defer socket.Close()
	g, err := c.spawn(ends[1])
	unix.Close(ends[1])
	if err != nil {
		return nil, err
	}
	_ = c.send(socket) // if the launcher has died, awaitLaunch reports it
	disk.memory, err = awaitLaunch(socket)
	if err != nil {
		g.kill()
		return nil, err
	}
	// The program's pipes must close when it closes them.
	os.Stdin.Close()
	os.Stdout.Close()
	return g, nil
}

// send writes the configuration with no newline after it. The launcher stops reading at the end of
// the JSON, and a socket that is closed with a byte unread resets the connection.
func (c *launchConfig) send(socket io.Writer) error {
	encoded, err := json.Marshal(c)
	if err == nil {
		_, err = socket.Write(encoded)
	}
	return err
}

// receive reads what send wrote.
func (c *launchConfig) receive(socket io.Reader) error { return json.NewDecoder(socket).Decode(c) }

func (c *launchConfig) spawn(socket int) (*processGroup, error) {
	// The launcher is run from an open file, so that no path to it need exist inside.
	self, err := unix.Open("/proc/self/exe", unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("open this program: %w", err)
	}
	defer unix.Close(self)
	args := []string{"/proc/self/fd/4", launcherArgument}
	if c.Bubblewrap != "" {
		args = append(c.bubblewrap(), args...)
	}
	pid, err := syscall.ForkExec(args[0], args, &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: []uintptr{0, 1, 2, uintptr(socket), uintptr(self)},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", args[0], err)
	}
	return newProcessGroup(pid), nil
}

// awaitLaunch reads the launcher's reply. That is a zero byte, with the descriptor of the scratch
// folder if it is in memory, and then the text of any error. A successful exec closes the socket.
func awaitLaunch(socket *os.File) (scratch *os.File, err error) {
	first := make([]byte, 1)
	control := make([]byte, unix.CmsgSpace(4))
	n, controlBytes, _, _, err := unix.Recvmsg(int(socket.Fd()), first, control, unix.MSG_CMSG_CLOEXEC)
	if err != nil || n == 0 {
		return nil, errors.New("it ended before the program started")
	}
	if messages, _ := unix.ParseSocketControlMessage(control[:controlBytes]); len(messages) == 1 {
		if fds, _ := unix.ParseUnixRights(&messages[0]); len(fds) == 1 {
			scratch = os.NewFile(uintptr(fds[0]), "scratch")
		}
	}
	problem, err := io.ReadAll(socket)
	if len(problem) > 0 {
		return nil, errors.New(string(problem))
	}
	return scratch, err
}
