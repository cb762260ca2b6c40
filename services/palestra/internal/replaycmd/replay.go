// Package replaycmd has the `palestra replay` commands, which read the record of a match.
package replaycmd

// Command is `palestra replay`.
type Command struct {
	Verify replayVerifyCommand `cmd:"" help:"Replay a record through the rules, and name the first difference."`
	View   replayViewCommand   `cmd:"" help:"Watch a replay in a browser."`
	Export replayExportCommand `cmd:"" help:"Write a replay as one web page."`
}

// Help returns the details and examples for --help.
func (Command) Help() string {
	return `Example:
  palestra play ${game} ${agent}${opponents} --record game.jsonl
  palestra replay verify game.jsonl
  palestra replay view game.jsonl`
}
