// Package supervisor confines one program and enforces its limits. It starts this executable again
// twice, in two roles:
//
//	palestra ─ supervisor ─ [bwrap] ─ launcher, which becomes the program
//
// The supervisor stays outside the sandbox. It measures the program and pauses it on request. It
// kills the program's process group when the program exceeds a limit or exits, and when palestra
// closes the command pipe or dies. The launcher permanently drops its own privileges, and then
// executes the program.
package supervisor

import "time"

// Argument is the first argument that makes this executable a supervisor.
const Argument = "--as-supervisor"

// The commands. A supervisor reads a Request from file 3 as a line of JSON, and then any number of
// these bytes. It writes two Reports to file 4: one when the program starts, and one when it ends.
const (
	Pause  = 'p'
	Resume = 'r'
)

// Request says what to run, and how.
type Request struct {
	// Bubblewrap is the path of bwrap. Without it, Landlock confines the program.
	Bubblewrap string
	// LandlockABI is the version of Landlock to use.
	LandlockABI int
	// ModesOnly uses neither. The program runs as another user, and only file modes protect files.
	ModesOnly bool

	Args, Env   []string
	Dir         string
	Read, Write []string
	// Hide has files that it may not read, though they lie in folders that it may.
	Hide []string
	// Temp is the folder in which to make its scratch folder, if that is on disk.
	Temp   string
	Limits Limits
	// CPUBefore and DiskBefore are the parts of the limits that earlier programs have used.
	CPUBefore  time.Duration
	DiskBefore int64
}

// Limits bound a program, with all that it starts.
type Limits struct {
	Memory    int64 // bytes in use at once
	Processes int   // processes and threads at once
	Disk      int64 // bytes added to the folders that it may write
	Output    int64 // bytes written to its log
	Cores     int   // cores kept busy
	CPU       time.Duration
}

// Limit names one of the Limits.
type Limit string

// The limits that can be exceeded. Cores is not among them, because the program is throttled instead.
const (
	Memory    Limit = "memory"
	Processes Limit = "processes"
	Disk      Limit = "disk"
	Output    Limit = "output"
	CPU       Limit = "cpu"
)

// Report is what a supervisor says about its program. The supervisor exits with the program's status.
type Report struct {
	// Error is a failure of the sandbox, and never of the program.
	Error string
	// Exceeded is the limit that the program exceeded, if any.
	Exceeded Limit
	CPU      time.Duration
	// Disk is how much the folders in Write have grown.
	Disk int64
}
