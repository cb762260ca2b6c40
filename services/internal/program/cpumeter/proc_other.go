//go:build !linux

package cpumeter

import "time"

func readTree(int, bool) snapshot { return snapshot{} }

func readIdle() (idle time.Duration, known bool) { return 0, false }
