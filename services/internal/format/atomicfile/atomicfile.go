// Package atomicfile writes files atomically. After a crash or a power failure, a file has either its
// old contents or its new ones, and never a part of them.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// WriteFile replaces the file at path with what write produces. If that fails, the
// old file stays as it was.
func WriteFile(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if err := replace(path, mode, write); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// WriteBytes is WriteFile for contents that are already in memory.
func WriteBytes(path string, mode fs.FileMode, data []byte) error {
	return WriteFile(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Probe returns an error if WriteFile could not write at path. Call it before long work whose result
// would otherwise be lost.
func Probe(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return cannotWrite(path, errors.New("it is a folder"))
	} else if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	file, err := temporary(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0) // such as /dev/stdout, which must not be replaced
		if err != nil {
			return err
		}
		return errors.Join(write(device), device.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}

	file, err := temporary(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // fails, as it should, once it is renamed
	defer file.Close()
	for _, step := range []func() error{
		func() error { return write(file) },
		func() error { return file.Chmod(mode) },
		file.Sync,
		file.Close,
		func() error { return os.Rename(file.Name(), path) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return SyncFolder(filepath.Dir(path))
}

// SyncFolder makes the names in a folder durable.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil // it has no such call
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func temporary(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), ".palestra-*.tmp")
}

// cannotWrite returns an error that names the user's file instead of the temporary one.
func cannotWrite(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
