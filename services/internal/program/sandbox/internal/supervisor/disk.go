//go:build linux && (amd64 || arm64)

package supervisor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/palestra-arena/palestra/services/internal/program/procfs"
)

// entryBytes is the minimum size counted for a file or folder, so that empty ones add up too.
const entryBytes = 4096

const noBound = 1 << 50

// diskMeter measures how much a program has written.
type diskMeter struct {
	folders []string
	before  int64    // what the folders held at the start
	memory  *os.File // its scratch folder, if that is a file system of its own
}

func newDiskMeter(folders []string) *diskMeter {
	return &diskMeter{folders: folders, before: diskUsage(folders, noBound)}
}

// exceeds reports whether the program has written more than a limit.
func (m *diskMeter) exceeds(limit int64, members []procfs.Process) bool {
	used := diskUsage(m.folders, m.before+limit) - m.before
	var scratch unix.Stat_t
	if m.memory != nil {
		var space unix.Statfs_t
		if errors.Join(unix.Fstatfs(int(m.memory.Fd()), &space), unix.Fstat(int(m.memory.Fd()), &scratch)) == nil {
			used += max(int64(space.Blocks-space.Bfree)*space.Bsize, int64(space.Files-space.Ffree)*entryBytes)
		}
	}
	if len(m.folders) > 0 {
		used += unlinked(members, scratch.Dev)
	}
	return used > limit
}

// diskUsage returns the bytes that some folders hold. It stops counting once the total exceeds bound. A
// folder that it is not allowed to measure counts as exceeding the bound.
func diskUsage(folders []string, bound int64) (bytes int64) {
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			var stat unix.Stat_t
			if err == nil {
				err = unix.Lstat(path, &stat)
			}
			bytes += max(stat.Blocks*512, entryBytes)
			if errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.ENAMETOOLONG) {
				bytes = bound + 1
			}
			if bytes > bound {
				return fs.SkipAll
			}
			return nil
		})
	}
	return bytes
}

// unlinked returns the size of the files that processes have removed but hold open,
// except for those on one device.
func unlinked(members []procfs.Process, except uint64) (bytes int64) {
	type fileID struct{ device, inode uint64 }
	seen := map[fileID]bool{}
	for _, p := range members {
		if len(p.Threads) == 0 {
			continue
		}
		folder := p.Path(p.Threads[len(p.Threads)-1], "fd/")
		for _, fd := range procfs.List(folder) {
			var stat unix.Stat_t
			if unix.Stat(folder+fd, &stat) != nil || stat.Nlink > 0 || stat.Dev == except {
				continue
			}
			if file := (fileID{device: stat.Dev, inode: stat.Ino}); !seen[file] {
				seen[file] = true
				bytes += stat.Blocks * 512
			}
		}
	}
	return bytes
}
