package main

type replayCommand struct {
	Verify replayVerifyCommand `cmd:"" help:"Replay a record through the rules, and name the first difference."`
	Export replayExportCommand `cmd:"" help:"Write a replay as one web page."`
}

func (replayCommand) Help() string {
	return `Example:
  palestra play knights greedy random --record game.jsonl
  palestra replay verify game.jsonl`
}
