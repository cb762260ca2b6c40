package console

import (
	"context"
)

// WaitForInterrupt returns when the user presses Ctrl-C. It is for a command that keeps
// serving a page, which Ctrl-C ends with success.
func WaitForInterrupt(ctx context.Context, c *Console) {
	c.Say("Press Ctrl-C when you have seen enough.")
	<-ctx.Done()
}
