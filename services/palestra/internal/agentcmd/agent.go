// Package agentcmd has the `palestra agent` commands, for those who write or host an agent.
package agentcmd

// Command is `palestra agent`.
type Command struct {
	Init  agentInitCommand  `cmd:"" help:"Write a small working agent, to start from."`
	Check agentCheckCommand `cmd:"" help:"Try an agent out, and say what is wrong with it."`
	Build agentBuildCommand `cmd:"" help:"Write out an agent's program, for a debugger."`
	List  agentListCommand  `cmd:"" help:"List the built-in agents, or those of a service."`
	Serve agentServeCommand `cmd:"" help:"Run an agent service, for referees to dial."`
	Join  agentJoinCommand  `cmd:"" help:"Dial a server with a ticket, and play its matches."`
}

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `Example:
  palestra agent list`
}
