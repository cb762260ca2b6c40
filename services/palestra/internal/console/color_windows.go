package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColor asks the console to obey escape codes, and reports whether it will.
func enableColor(terminal *os.File) bool {
	var mode uint32
	handle := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
