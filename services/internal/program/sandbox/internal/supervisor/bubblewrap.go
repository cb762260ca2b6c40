//go:build linux && (amd64 || arm64)

package supervisor

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// bubblewrap returns the bwrap command that makes the program's namespaces, without the command to
// run in them. It asks for no new session, because the supervisor has already made one, and every
// process must stay in that session's group.
func (c *launchConfig) bubblewrap() []string {
	args := []string{
		c.Bubblewrap, "--die-with-parent", "--cap-drop", "ALL",
		"--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "sandbox",
	}
	add := func(more ...string) { args = append(args, more...) }
	if c.User == 0 {
		add("--unshare-user")
	} else {
		// Only root can mount a runtime from root's home. So bwrap stays root, and the launcher
		// changes user and drops these capabilities.
		add("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_SETPCAP")
		add("--cap-add", "CAP_DAC_READ_SEARCH")
	}

	// Read-only, or the program could write to the memory of bwrap's own first process.
	add("--proc", "/proc", "--remount-ro", "/proc")
	for _, device := range []string{"/dev/null", "/dev/random", "/dev/urandom"} {
		add("--dev-bind", device, device)
	}
	// Reading /dev/full also gives zeros, but it cannot be mapped as memory that escapes the limit.
	add("--dev-bind", "/dev/full", "/dev/zero")
	add("--symlink", "/proc/self/fd", "/dev/fd")
	for fd, name := range []string{"/dev/stdin", "/dev/stdout", "/dev/stderr"} {
		add("--symlink", "/proc/self/fd/"+strconv.Itoa(fd), name)
	}
	// The extra MiB lets the program exceed the limit, so that the supervisor can see that it did.
	add("--perms", "1777", "--size", strconv.FormatInt(c.Limits.Disk+1<<20, 10), "--tmpfs", c.Scratch)

	readable := outermost(resolve(c.Read))
	for _, path := range readable {
		add("--ro-bind", path, path)
	}
	writable := resolve(c.Write)
	for _, path := range writable {
		add("--bind", path, path)
	}
	mounted := slices.Concat(readable, writable)
	for _, path := range outermost(slices.Concat(c.Read, c.Write)) {
		if target, err := filepath.EvalSymlinks(path); err == nil && !withinAny(path, mounted) {
			add("--symlink", target, path)
		}
	}
	for _, path := range resolve(c.Hide) {
		if withinAny(path, mounted) {
			add("--ro-bind", "/dev/null", path)
		}
	}
	return append(args, "--remount-ro", "/", "--")
}

// resolve returns the paths that exist, with symbolic links resolved, sorted and without duplicates.
func resolve(paths []string) []string {
	var targets []string
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			targets = append(targets, target)
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// outermost returns the paths that lie in none of the others.
func outermost(paths []string) []string {
	var kept []string
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !withinAny(path, kept) {
			kept = append(kept, path)
		}
	}
	return kept
}

// within reports whether path equals folder or lies inside it.
func within(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}
