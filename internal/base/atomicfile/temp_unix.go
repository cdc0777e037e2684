//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// lock takes a lock that ends when the file is closed or the process dies.
func lock(f *os.File) error { return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }

// protect locks a new file, and reports whether it did so before any sweep.
// Where the file system has no locks, a sweep goes by age alone.
func protect(temp *os.File) bool {
	if errors.Is(lock(temp), syscall.EWOULDBLOCK) {
		return false
	}
	_, err := os.Lstat(temp.Name())
	return !errors.Is(err, fs.ErrNotExist)
}

// commit gives a synced file its final name while it is still locked.
func commit(temp *os.File, target string) error {
	if os.Rename(temp.Name(), target) == nil {
		return nil
	}
	// Folders that are shared from Windows rename no open file.
	if err := temp.Close(); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}

func removeUnlessOpen(file string, age time.Duration) {
	f, err := os.OpenFile(file, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer func() { _ = f.Close() }()
	if err := lock(f); err == nil || age >= foreignAge && !errors.Is(err, syscall.EWOULDBLOCK) {
		_ = os.Remove(file) // the next sweep tries again
	}
}
