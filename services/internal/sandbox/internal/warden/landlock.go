//go:build linux && (amd64 || arm64)

package warden

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// signalScopeABI is the first version of Landlock that keeps signals inside.
const signalScopeABI = 6

const (
	mayRead  = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR | unix.LANDLOCK_ACCESS_FS_EXECUTE
	mayWrite = mayRead | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK
	// fileRights are those that mean something for what is not a folder.
	fileRights = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

// LandlockABI returns the version of Landlock that the kernel has.
func LandlockABI() (int, error) {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	switch errno {
	case 0:
		return int(abi), nil
	case unix.EOPNOTSUPP:
		return 0, errors.New("the kernel has Landlock, but it is turned off: add landlock to the boot option lsm=")
	default:
		return 0, errors.New("it needs Linux 5.13 or later, built with Landlock, and a container that lets its calls through")
	}
}

// ruleset is a Landlock ruleset in the making. It binds one thread, where a library
// would bind them all: only that thread lives on as the program.
type ruleset struct {
	fd      uintptr
	handled uint64
	hidden  []string
}

// ruleset returns the rules for the cell.
func (c *cell) ruleset() (*ruleset, error) {
	// Each version's rights are the bits below the first that a later one added.
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_IOCTL_DEV - 1}
	switch {
	case c.LandlockABI == 1:
		attributes.Handled_access_fs = unix.LANDLOCK_ACCESS_FS_REFER - 1
	case c.LandlockABI == 2:
		attributes.Handled_access_fs = unix.LANDLOCK_ACCESS_FS_TRUNCATE - 1
	case c.LandlockABI >= signalScopeABI:
		attributes.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return nil, fmt.Errorf("make a Landlock ruleset: %w", errno)
	}

	r := &ruleset{fd: fd, handled: attributes.Handled_access_fs, hidden: resolve(c.Hide)}
	var err error
	for _, path := range outermost(resolve(append(c.Read, "/dev/zero", "/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo"))) {
		err = errors.Join(err, r.grant(path, mayRead))
	}
	for _, path := range resolve(append(c.folders(), "/dev/null")) {
		err = errors.Join(err, r.grant(path, mayWrite))
	}
	return r, err
}

// grant gives rights to all at and under a path, but for the hidden files.
func (r *ruleset) grant(path string, rights uint64) error {
	switch {
	case slices.Contains(r.hidden, path):
		return nil
	case !slices.ContainsFunc(r.hidden, func(hidden string) bool { return within(hidden, path) }):
		return r.add(path, rights)
	}
	// Landlock has no exceptions, so each of a hidden file's neighbours gets a rule.
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 { // a link has the rights of its target
			err = errors.Join(err, r.grant(filepath.Join(path, entry.Name()), rights))
		}
	}
	return errors.Join(err, r.add(path, unix.LANDLOCK_ACCESS_FS_READ_DIR))
}

func (r *ruleset) add(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil // what we cannot reach, the program does not get
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.fd, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return fmt.Errorf("add a Landlock rule for %s: %w", path, errno)
	}
	return nil
}

// enforce binds the calling thread, which must have given up new privileges.
func (r *ruleset) enforce() error {
	if _, _, errno := unix.RawSyscall(unix.SYS_LANDLOCK_RESTRICT_SELF, r.fd, 0, 0); errno != 0 {
		return fmt.Errorf("enforce the Landlock rules: %w", errno)
	}
	return nil
}
