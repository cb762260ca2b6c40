//go:build !linux

package process

// lifeline does nothing here. On Windows a job object does its work, and other systems
// cannot tie a group's life to ours.
type lifeline struct{}

func newLifeline() (*lifeline, error) { return new(lifeline), nil }

func (*lifeline) tie(int) {}

func (*lifeline) cut() {}
