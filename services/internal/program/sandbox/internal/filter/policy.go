//go:build linux && (amd64 || arm64)

package filter

import "golang.org/x/sys/unix"

// Policy lists the protections that the filter must add, because nothing else provides them.
type Policy struct {
	// SignalOnly, if not 0, is the one process that may be signalled, besides the
	// caller's whole group.
	SignalOnly int
	// FreezeModes makes chmod do nothing. Landlock does not govern it.
	FreezeModes bool
}

type rules []rule

func (r *rules) on(call uint32, v verdict, conditions ...condition) {
	*r = append(*r, rule{call: call, verdict: v, conditions: conditions})
}

func (r *rules) all(v verdict, calls ...uint32) {
	for _, call := range calls {
		r.on(call, v)
	}
}

// only allows a call if an argument has one of some values, and otherwise refuses it.
func (r *rules) only(call, argument uint32, otherwise unix.Errno, values ...int) {
	for _, value := range values {
		r.on(call, allow, is(argument, value))
	}
	r.on(call, refuse(otherwise))
}

func (p Policy) rules() rules {
	var r rules
	r.memory()
	r.files(p.FreezeModes)
	r.sockets()
	r.processes()
	r.signals(p.SignalOnly)
	r.all(allow, harmless()...)
	r.all(allow, older().harmless...)
	return r
}

// memory refuses what could hold memory that no process is charged for. System V's
// segments and memfd_create, which could too, are not listed.
func (r *rules) memory() {
	r.on(unix.SYS_MMAP, refuse(unix.EPERM), has(3, unix.MAP_SHARED|unix.MAP_ANONYMOUS))
	r.on(unix.SYS_MMAP, refuse(unix.EPERM), has(3, unix.MAP_HUGETLB))
	r.on(unix.SYS_MMAP, allow)
}

func (r *rules) files(freezeModes bool) {
	old := older()
	r.open(unix.SYS_OPENAT, 2)
	for _, call := range old.open {
		r.open(call, 1)
	}
	modes := allow
	if freezeModes {
		modes = pretend
	}
	r.all(modes, append(old.chmod, unix.SYS_FCHMOD, unix.SYS_FCHMODAT)...)
	r.all(pretend, append(old.stamp, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT)...)
	// Whoever reads a build's folder afterwards must not be led out of it, or blocked.
	r.all(refuse(unix.EPERM), append(old.special, unix.SYS_SYMLINKAT, unix.SYS_MKNODAT)...)
	// fallocate can take any amount of disk at once, past the limit on a file's size.
	r.all(refuse(unix.EOPNOTSUPP), unix.SYS_FALLOCATE,
		unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_FGETXATTR,
		unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR, unix.SYS_FLISTXATTR,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR)

	const (
		fionread = unix.TIOCINQ
		fionbio  = 0x5421
		fionclex = 0x5450
		fioclex  = 0x5451
	)
	r.only(unix.SYS_IOCTL, 1, unix.ENOTTY, fionread, fionbio, fionclex, fioclex)
	// The commands that make the kernel send signals, or that enlarge pipes, are not allowed.
	r.only(unix.SYS_FCNTL, 1, unix.EINVAL,
		unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
		unix.F_GETLK, unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_GETLK, unix.F_OFD_SETLK, unix.F_OFD_SETLKW,
		unix.F_GETPIPE_SZ)
}

// open refuses the ways to empty a file without opening it to write, which Landlock
// misses before Linux 6.2.
func (r *rules) open(call, flags uint32) {
	r.on(call, refuse(unix.EACCES), masked(flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_RDONLY|unix.O_TRUNC))
	r.on(call, refuse(unix.EACCES), has(flags, unix.O_ACCMODE))
	r.on(call, allow)
}

// sockets lets a program serve a unix socket, and reach nothing: a stream cannot send
// to an address without connecting.
func (r *rules) sockets() {
	const kind = 0xf // the rest of the type is flags
	for _, call := range []uint32{unix.SYS_SOCKET, unix.SYS_SOCKETPAIR} {
		r.on(call, allow, is(0, unix.AF_UNIX), masked(1, kind, unix.SOCK_STREAM))
	}
	// Rust starts programs, its linker among them, through such a pair. It too ignores any address.
	r.on(unix.SYS_SOCKETPAIR, allow, is(0, unix.AF_UNIX), masked(1, kind, unix.SOCK_SEQPACKET))
	r.all(refuse(unix.EPERM), unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_CONNECT)
}

// processes keeps all that a program starts in its group, on its cores, and out of
// namespaces. clone3, whose flags cannot be seen, is not listed.
func (r *rules) processes() {
	const forbidden = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_PARENT
	for _, exitSignal := range []unix.Signal{0, unix.SIGCHLD} {
		r.on(unix.SYS_CLONE, allow, masked(0, forbidden|unix.CSIGNAL, uint32(exitSignal)))
	}
	r.all(refuse(unix.EPERM), unix.SYS_CLONE, unix.SYS_UNSHARE, unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_PTRACE,
		unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SETPRIORITY)
	r.only(unix.SYS_PRLIMIT64, 0, unix.EPERM, 0)
	// On arm64 with SVE, a JDK asks for its vector length, and older ones abort if they are refused.
	r.only(unix.SYS_PRCTL, 0, unix.EINVAL,
		unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_SET_VMA, unix.PR_GET_DUMPABLE, unix.PR_CAPBSET_READ,
		unix.PR_SET_TIMERSLACK, unix.PR_GET_TIMERSLACK, unix.PR_SVE_GET_VL, unix.PR_SVE_SET_VL)
}

// signals stops a paused program from waking itself. timer_create, which can send any
// signal later, is not listed.
func (r *rules) signals(only int) {
	r.on(unix.SYS_KILL, refuse(unix.EPERM), is(1, int(unix.SIGCONT)))
	r.on(unix.SYS_TGKILL, refuse(unix.EPERM), is(2, int(unix.SIGCONT)))
	if only == 0 {
		r.all(allow, unix.SYS_KILL, unix.SYS_TGKILL)
		return
	}
	r.only(unix.SYS_KILL, 0, unix.EPERM, 0, only, -only)
	r.only(unix.SYS_TGKILL, 0, unix.EPERM, only)
}
