//go:build linux

package drills_test

import (
	"path/filepath"
	"testing"
)

func TestAKilledRefereeLeavesNothingBehindForGood(t *testing.T) {
	t.Parallel()
	d := newDrill(t)
	const agent = "serve:/bin/sleep 200 & /bin/sleep 201; true"
	play := d.startArgs("palestra", "play", "knights", "mcts", agent, "--start-time", "10m")
	d.awaitProcess(d.palestra + " agent serve")
	d.awaitProcess("/bin/sleep 200")
	d.awaitProcess("/bin/sleep 201")
	files := func() []string {
		all, _ := filepath.Glob(filepath.Join(d.folder, "*")) // the pattern is well formed
		return all
	}
	inUse := len(files())
	const later = "palestra play knights random greedy --no-clock"
	d.start(later).Finish(0)
	if inUse == 0 || len(files()) != inUse {
		t.Errorf("another run left %v, of the %d files in use", files(), inUse)
	}

	play.Kill()
	d.awaitNoProcess()
	d.start(later).Finish(0)
	if left := files(); len(left) > 0 {
		t.Errorf("a later run left %v", left)
	}
}
