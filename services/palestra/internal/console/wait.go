package console

import (
	"context"
)

// WaitForInterrupt keeps a page up until Ctrl-C, which is then the command's proper end.
func WaitForInterrupt(ctx context.Context, c *Console) {
	c.Say("Press Ctrl-C when you have seen enough.")
	<-ctx.Done()
}
