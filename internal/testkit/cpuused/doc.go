// Package cpuused measures CPU time for benchmarks.
package cpuused
