// Package released tests that the program keeps what its releases promised: their stored
// data, commands, flags and JSON fields. README.md says how to add a release.
package released
