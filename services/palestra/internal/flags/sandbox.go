package flags

import (
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
	"github.com/palestra-arena/palestra/services/internal/program/toolchain"
)

// Sandbox has the flags of every command that may run submitted code.
type Sandbox struct {
	Trust bool `env:"PALESTRA_TRUST" help:"Run submitted code unconfined if no sandbox works here."`
	Confinement
}

// SandboxConfig returns the configuration that the flags ask for.
func (f Sandbox) SandboxConfig() sandbox.Config {
	config := f.Confinement.SandboxConfig()
	config.Trust = f.Trust
	return config
}

// Confinement has the flags that choose the sandbox's level, and the tools in it.
type Confinement struct {
	SandboxLevel string `env:"PALESTRA_SANDBOX_LEVEL" enum:"auto,bubblewrap,landlock,user,none" default:"auto" placeholder:"LEVEL" help:"The sandbox: auto (the strongest that works), bubblewrap, landlock, user or none."`

	Toolchain []toolchain.Dir `env:"PALESTRA_TOOLCHAIN" placeholder:"DIR" help:"Let submitted code use the compiler or interpreter in DIR/bin, such as Rust's."`

	Environment map[toolchain.Name]toolchain.Dir `env:"PALESTRA_ENVIRONMENT" placeholder:"NAME=DIR" help:"Define an environment that assignments and tournaments may name: a virtual environment, a conda prefix or a toolchain."`
}

// SandboxConfig returns the configuration that the flags ask for.
func (f Confinement) SandboxConfig() sandbox.Config {
	config := sandbox.Config{Toolchains: f.Toolchain, Environments: f.Environment}
	if f.SandboxLevel != "auto" {
		config.Level = sandbox.Level(f.SandboxLevel)
	}
	return config
}
