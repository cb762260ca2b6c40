package main

import "github.com/palestra-arena/palestra/services/internal/sandbox"

// sandboxFlags are for every command that may run submitted code.
type sandboxFlags struct {
	Trust        bool   `env:"PALESTRA_TRUST" help:"Run submitted code unconfined if no sandbox works here."`
	SandboxLevel string `env:"PALESTRA_SANDBOX_LEVEL" enum:"auto,bubblewrap,landlock,none" default:"auto" placeholder:"LEVEL" help:"How to confine submitted code: auto, bubblewrap, landlock or none."`
}

// sandbox returns the sandbox for submitted code, which tries nothing until it is used.
func (f sandboxFlags) sandbox() *sandbox.Sandbox {
	config := sandbox.Config{Trust: f.Trust}
	if f.SandboxLevel != "auto" {
		config.Level = sandbox.Level(f.SandboxLevel)
	}
	return sandbox.New(config)
}
