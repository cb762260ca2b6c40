// Package warden confines one program. It is this executable, started again.
package warden

import "time"

// Limits bound a program, with all that it starts.
type Limits struct {
	Memory    int64 // bytes in use at once
	Processes int   // processes and threads at once
	Disk      int64 // bytes added to the folders that it may write
	Output    int64 // bytes written to its log
	Cores     int   // cores kept busy
	CPU       time.Duration
}
