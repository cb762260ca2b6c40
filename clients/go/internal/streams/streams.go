// Package streams keeps a program's standard streams for the referee that started it. Importing
// it points os.Stdout at standard error, so that printing is safe.
package streams

import "os"

// In and Out are the referee's streams, or nil if no referee started the program. They are taken
// before the program's own packages are initialised, since those may print.
var In, Out = takeFromReferee() //nolint:revive // one call takes both

func takeFromReferee() (in, out *os.File) {
	if os.Getenv("PALESTRA_STDIO") != "1" {
		return nil, nil
	}
	in, out = os.Stdin, os.Stdout
	os.Stdin, _ = os.Open(os.DevNull) // reading a nil file is a plain error too
	os.Stdout = os.Stderr
	return in, out
}
