package main

import "github.com/palestra-arena/palestra/services/internal/sandbox"

// sandboxFlags are for every command that may run submitted code.
type sandboxFlags struct {
	Trust bool `env:"PALESTRA_TRUST" help:"Run submitted code unconfined if no sandbox works here."`
	levelFlag
}

// sandbox returns the sandbox for submitted code, which tries nothing until it is used.
func (f sandboxFlags) sandbox() *sandbox.Sandbox {
	return sandbox.New(sandbox.Config{Level: f.level(), Trust: f.Trust})
}

type levelFlag struct {
	SandboxLevel string `env:"PALESTRA_SANDBOX_LEVEL" enum:"auto,bubblewrap,landlock,none" default:"auto" placeholder:"LEVEL" help:"The sandbox: auto (the strongest that works), bubblewrap, landlock or none."`
}

// level returns the level that was asked for, if any.
func (f levelFlag) level() sandbox.Level {
	if f.SandboxLevel == "auto" {
		return ""
	}
	return sandbox.Level(f.SandboxLevel)
}
