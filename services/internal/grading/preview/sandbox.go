package preview

import "github.com/palestra-arena/palestra/services/internal/program/sandbox"

// SandboxConfig returns the user's choice of sandbox, with Trust set. A preview runs only the
// teacher's own files, so they may run unconfined if no sandbox works on the machine.
func SandboxConfig(chosen sandbox.Config) sandbox.Config {
	chosen.Trust = true
	return chosen
}
