//go:build linux && (amd64 || arm64)

package supervisor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// signalScopeABI is the first version of Landlock that keeps signals inside.
const signalScopeABI = 6

const (
	mayRead  = ll.AccessFSReadFile | ll.AccessFSReadDir | ll.AccessFSExecute
	mayWrite = mayRead | ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSRefer |
		ll.AccessFSRemoveDir | ll.AccessFSRemoveFile | ll.AccessFSMakeDir | ll.AccessFSMakeReg | ll.AccessFSMakeSock
	// fileRights are those that mean something for what is not a folder.
	fileRights = ll.AccessFSReadFile | ll.AccessFSExecute | ll.AccessFSWriteFile | ll.AccessFSTruncate
)

// LandlockABI returns the version of Landlock that can be used here.
func LandlockABI() (int, error) {
	abi, err := ll.LandlockGetABIVersion()
	if errors.Is(err, unix.EOPNOTSUPP) {
		return 0, errors.New("the kernel has Landlock, but it is turned off: add landlock to the boot option lsm=")
	}
	if err != nil {
		return 0, errors.New(
			"it needs Linux 5.13 or later, built with Landlock, and a container that lets its calls through",
		)
	}
	// Some kernels scope signals wrongly, and the library refuses to rely on them.
	fd, _, err := landlockConfig(abi).NewRulesetFD()
	if err != nil {
		return min(abi, signalScopeABI-1), nil
	}
	return abi, unix.Close(fd)
}

// landlockConfig returns what is restricted at a version. The network and the calls on
// devices are left to the system-call filter.
func landlockConfig(abi int) landlock.Config {
	config := landlock.Config{HandledAccessFS: landlock.V3.HandledAccessFS}
	switch {
	case abi == 1:
		config.HandledAccessFS = landlock.V1.HandledAccessFS
	case abi == 2:
		config.HandledAccessFS = landlock.V2.HandledAccessFS
	case abi >= signalScopeABI:
		config.Scoped = landlock.V6.Scoped
	}
	return config
}

// ruleset is a Landlock ruleset that is ready to be enforced.
type ruleset struct {
	fd    int
	flags uint32
}

// ruleset returns the Landlock rules for the program.
func (c *launchConfig) ruleset() (*ruleset, error) {
	config := landlockConfig(c.LandlockABI)
	g := grants{handled: config.HandledAccessFS, hidden: resolve(c.Hide)}
	system := []string{"/dev/zero", "/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo"}
	var err error
	for _, path := range outermost(resolve(slices.Concat(c.Read, system))) {
		err = errors.Join(err, g.grant(path, mayRead))
	}
	for _, path := range resolve(append(c.folders(), "/dev/null")) {
		err = errors.Join(err, g.grant(path, mayWrite))
	}
	if err != nil {
		return nil, err
	}
	fd, flags, err := config.NewRulesetFD(g.rules...)
	if err != nil {
		return nil, fmt.Errorf("make a Landlock ruleset: %w", err)
	}
	return &ruleset{fd: fd, flags: flags}, nil
}

// enforce restricts the calling thread, which must have set no_new_privs. That is enough, because
// only this thread survives the exec.
func (r *ruleset) enforce() error {
	if err := ll.LandlockRestrictSelf(r.fd, r.flags); err != nil {
		return fmt.Errorf("enforce the Landlock rules: %w", err)
	}
	return nil
}

// grants collects the rules of a ruleset.
type grants struct {
	handled landlock.AccessFSSet
	hidden  []string
	rules   []landlock.Rule
}

// grant gives rights to a path and everything under it, except for the hidden files.
func (g *grants) grant(path string, rights landlock.AccessFSSet) error {
	if slices.Contains(g.hidden, path) {
		return nil
	}
	if !slices.ContainsFunc(g.hidden, func(hidden string) bool { return within(hidden, path) }) {
		g.add(path, rights)
		return nil
	}
	// Landlock has no exceptions, so each of a hidden file's neighbours gets a rule.
	g.add(path, ll.AccessFSReadDir)
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		err = errors.Join(err, g.grant(filepath.Join(path, entry.Name()), rights))
	}
	return err
}

// add makes one rule. It skips a path that cannot be reached, and also a symbolic link, which has
// the rights of its target.
func (g *grants) add(path string, rights landlock.AccessFSSet) {
	info, err := os.Lstat(path)
	if err != nil || info.Mode()&os.ModeSymlink != 0 {
		return
	}
	if !info.IsDir() {
		rights &= fileRights
	}
	g.rules = append(g.rules, landlock.PathAccess(rights&g.handled, path).IgnoreIfMissing())
}
