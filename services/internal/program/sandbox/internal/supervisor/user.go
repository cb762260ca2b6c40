//go:build linux && (amd64 || arm64)

package supervisor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// spareUser returns a user id to run the program as, or 0 if this process cannot change user. The id
// derives from the supervisor's pid, so that programs do not share a process count. Nothing else
// depends on the id being unused: no signal is ever sent by user id.
func spareUser() int {
	if os.Geteuid() != 0 ||
		!capable(unix.CAP_SETUID, unix.CAP_SETGID, unix.CAP_SETPCAP, unix.CAP_CHOWN, unix.CAP_KILL) {
		return 0
	}
	// The first lies above the ranges that systemd and container engines give out. The
	// second is for inside a container that has only 65,536 ids.
	for _, id := range []int{0x7100_0000 + os.Getpid(), 50_000 + os.Getpid()%10_000} {
		if mapped("/proc/self/uid_map", id) && mapped("/proc/self/gid_map", id) {
			return id
		}
	}
	return 0
}

// mapped reports whether an id exists in this user namespace.
func mapped(file string, id int) bool {
	ranges, err := os.ReadFile(file)
	for line := range strings.Lines(string(ranges)) {
		var first, outside, count int
		if _, err := fmt.Sscan(line, &first, &outside, &count); err == nil && first <= id && id < first+count {
			return true
		}
	}
	return errors.Is(err, os.ErrNotExist) // a kernel without user namespaces has every id
}

// capable reports whether this thread has some capabilities, which are all below 32.
func capable(capabilities ...int) bool {
	var sets [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
	return err == nil && !slices.ContainsFunc(capabilities, func(c int) bool { return sets[0].Effective&(1<<c) == 0 })
}

// dropPrivileges makes the calling thread the program's user. It drops every capability except the
// one that the program may need to reach its own files.
func (c *launchConfig) dropPrivileges() error {
	var sets [2]unix.CapUserData
	capability, needsCapability := c.accessCapability()
	if needsCapability {
		sets[0] = unix.CapUserData{Effective: 1 << capability, Permitted: 1 << capability, Inheritable: 1 << capability}
	}
	if c.User != 0 {
		const noSetuidFixup = 1 << 2 // capabilities survive the change, and count in access(2)
		id := uintptr(c.User)
		err := errors.Join(
			unix.Prctl(unix.PR_SET_SECUREBITS, noSetuidFixup, 0, 0, 0),
			onThread(unix.SYS_SETGROUPS, 0, 0, 0),
			onThread(unix.SYS_SETRESGID, id, id, id),
			onThread(unix.SYS_SETRESUID, id, id, id),
		)
		if err != nil {
			return fmt.Errorf("become user %d: %w", c.User, err)
		}
	}
	err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
	if err == nil && needsCapability {
		err = unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_RAISE, uintptr(capability), 0, 0)
	}
	if err = errors.Join(err, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)); err != nil {
		return fmt.Errorf("drop privileges: %w", err)
	}
	return nil
}

// checkModesSuffice returns an error unless the program gets another user, and that user
// can read all that the program needs with no capability.
func (c *launchConfig) checkModesSuffice() error {
	if c.User == 0 {
		return errors.New("it needs root, with the right to become another user")
	}
	for _, path := range resolve(slices.Concat(c.Read, c.folders())) {
		if c.unreadable(path) {
			return fmt.Errorf("other users cannot read %s: use a runtime or a TMPDIR outside private folders", path)
		}
	}
	return nil
}

// accessCapability returns the capability that lets the spare user through a private folder, such as root's home
// with a runtime in it. The mounts or Landlock still decide what can be opened.
func (c *launchConfig) accessCapability() (capability int, needed bool) {
	if c.User == 0 || c.ModesOnly || !slices.ContainsFunc(resolve(slices.Concat(c.Read, c.folders())), c.unreadable) {
		return 0, false
	}
	if capable(unix.CAP_DAC_READ_SEARCH) {
		return unix.CAP_DAC_READ_SEARCH, true
	}
	return unix.CAP_DAC_OVERRIDE, capable(unix.CAP_DAC_OVERRIDE) // all that Docker leaves to root
}

// unreadable reports whether file modes keep the spare user from reading a path.
func (c *launchConfig) unreadable(path string) bool {
	need := uint32(unix.S_IROTH)
	for ; path != "/"; path = filepath.Dir(path) {
		var stat unix.Stat_t
		if unix.Stat(path, &stat) != nil || stat.Mode&need == 0 && int(stat.Uid) != c.User {
			return true
		}
		need = unix.S_IXOTH // the parent folders only have to be searchable
	}
	return false
}

// onThread makes a system call on this thread only. Go's wrappers would make it on every thread.
func onThread(call, a, b, c uintptr) error {
	if _, _, errno := unix.RawSyscall(call, a, b, c); errno != 0 {
		return errno
	}
	return nil
}
