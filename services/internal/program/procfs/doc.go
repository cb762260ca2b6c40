// Package procfs reads processes from Linux's /proc. They may end at any moment, so
// whatever cannot be read is empty or zero, and never an error.
package procfs
