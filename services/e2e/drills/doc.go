// Package drills has only tests and benchmarks. They run the palestra program as real
// processes, and kill, freeze, starve and cut them off.
package drills
