package watch

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
)

// Browse asks the desktop to open an address, in the program that $BROWSER names if
// it is set. It does not wait.
func Browse(url string) error {
	var opener *exec.Cmd
	switch chosen := os.Getenv("BROWSER"); {
	case chosen != "":
		opener = exec.Command(chosen, url)
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", url)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return errors.New("there is no desktop")
	default:
		opener = exec.Command("xdg-open", url)
	}
	detach(opener)
	if err := opener.Start(); err != nil {
		return err
	}
	go opener.Wait() //nolint:errcheck // if it fails, the user still has the printed address
	return nil
}
