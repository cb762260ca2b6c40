package flags

import (
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// Sandbox are for every command that may run submitted code.
type Sandbox struct {
	Trust bool `env:"PALESTRA_TRUST" help:"Run submitted code unconfined if no sandbox works here."`
	Confinement
}

// NewSandbox returns the sandbox for submitted code, which tries nothing until it is used.
func (f Sandbox) NewSandbox() *sandbox.Sandbox {
	return sandbox.New(sandbox.Config{Level: f.Level(), Trust: f.Trust, Toolchains: f.Toolchain})
}

// Confinement say how the sandbox is made, and what it holds.
type Confinement struct {
	SandboxLevel string `env:"PALESTRA_SANDBOX_LEVEL" enum:"auto,bubblewrap,landlock,user,none" default:"auto" placeholder:"LEVEL" help:"The sandbox: auto (the strongest that works), bubblewrap, landlock, user or none."`

	Toolchain []toolchain.Toolchain `env:"PALESTRA_TOOLCHAIN" placeholder:"DIR" help:"Let submitted code use the compiler or interpreter in DIR/bin, such as Rust's."`
}

// Level returns the level that was asked for, if any.
func (f Confinement) Level() sandbox.Level {
	if f.SandboxLevel == "auto" {
		return ""
	}
	return sandbox.Level(f.SandboxLevel)
}
