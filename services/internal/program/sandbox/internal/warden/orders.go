// Package warden confines one program. It is this executable, started again twice:
//
//	palestra ─ warden ─ [bwrap] ─ launcher, which becomes the program
//
// The warden stays outside. It measures the program, pauses it, and kills its process
// group when it passes a limit, when it exits, and when palestra hangs up or dies. The
// launcher gives up, for itself and for good, all that the program may not do.
package warden

import "time"

// Argument is the first argument that makes this executable a warden.
const Argument = "--as-warden"

// A warden's file 3 brings it Orders as a line of JSON, and then any number of these
// bytes. Its file 4 takes two Reports: when the program has started, and has ended.
const (
	Pause  = 'p'
	Resume = 'r'
)

// Orders say what to run, and how.
type Orders struct {
	// Bubblewrap is the path of bwrap. Without it, Landlock confines the program.
	Bubblewrap string
	// LandlockABI is the version of Landlock to use.
	LandlockABI int
	// ModesOnly uses neither. Only file modes keep the program, as another user, from files.
	ModesOnly bool

	Args, Env   []string
	Dir         string
	Read, Write []string
	// Hide has files that it may not read, though they lie in folders that it may.
	Hide []string
	// Temp is the folder in which to make its scratch folder, if that is on disk.
	Temp   string
	Limits Limits
	// CPUBefore and DiskBefore have been used of the limits already.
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

// The limits that can be passed. Cores cannot: a program is slowed to its share.
const (
	Memory    Limit = "memory"
	Processes Limit = "processes"
	Disk      Limit = "disk"
	Output    Limit = "output"
	CPU       Limit = "cpu"
)

// Report is a warden's word on its program. Its own exit status is the program's.
type Report struct {
	// Error is a failure of the sandbox, and never of the program.
	Error  string
	Passed Limit
	CPU    time.Duration
	// Disk is how much the folders in Write have grown.
	Disk int64
}
