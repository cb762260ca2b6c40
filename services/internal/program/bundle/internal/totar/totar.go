// Package totar turns a 7z, RAR or tar.xz archive into a plain tar.
//
// The decoders allocate whatever an archive's header asks for, so a file of a hundred
// bytes could take all of a server's memory. They therefore run in a child process with
// limits of its own. The child is this same executable, started with a special argument.
package totar

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// The child's limits. Only Linux enforces the first two.
const (
	maxMemoryBytes = 512 << 20
	maxCPUSeconds  = 60
	maxWallTime    = 5 * time.Minute

	// maxPaddingBytes bounds what may follow the end of a tar.
	maxPaddingBytes = 1 << 20
)

const childArgument = "--as-unpacker"

// The child's exit statuses. Go's runtime takes 2, for when it runs out of memory.
const (
	exitBadArchive = 3
	exitNoLimits   = 4
)

// ErrChild is wrapped by errors that are the machine's fault, and not the archive's.
var ErrChild = errors.New("the process that unpacks archives could not run")

// Any executable that links this package can be the child, a test's too.
func init() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	if err := limitSelf(); err != nil {
		fmt.Fprint(os.Stderr, err)
		os.Exit(exitNoLimits)
	}
	if err := convert(os.Stdin, os.Stdout); err != nil {
		fmt.Fprint(os.Stderr, err)
		os.Exit(exitBadArchive)
	}
	os.Exit(0)
}

// Read calls read with the archive as a tar. It returns the archive's own fault if that
// cut the tar short, and otherwise what read returns. The caller limits the tar's size.
func Read(archive []byte, read func(tar io.Reader) error) error {
	self, err := executable()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrChild, err)
	}
	ctx, stop := context.WithTimeout(context.Background(), maxWallTime)
	defer stop()
	var stderr bytes.Buffer
	child := exec.CommandContext(ctx, self, childArgument)
	child.Env = append(os.Environ(), "GOMAXPROCS=1", "GOTRACEBACK=none")
	child.Stdin = bytes.NewReader(archive)
	child.Stderr = &stderr
	output, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrChild, err)
	}

	readErr := read(output)
	// A checksum may follow the tar, so the child must run to its end.
	if _, err := io.CopyN(io.Discard, output, maxPaddingBytes); !errors.Is(err, io.EOF) {
		stop()
		_ = child.Wait() // it was killed just above
		if readErr == nil {
			return errors.New("more data follows the last file")
		}
		return readErr
	}
	if child.Wait() == nil {
		return readErr
	}
	switch cause := strings.TrimSpace(stderr.String()); child.ProcessState.ExitCode() {
	case exitBadArchive:
		return errors.New(cause)
	case exitNoLimits:
		return fmt.Errorf("%w: %s", ErrChild, cause)
	}
	return fmt.Errorf("it cannot be unpacked within %d MiB of memory and %d seconds", maxMemoryBytes>>20, maxCPUSeconds)
}
