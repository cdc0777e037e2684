//go:build unix

package recovery

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// lock opens a file that nobody else can lock until it is closed or the process dies.
func lock(name string) (*os.File, error) {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil {
		return file, nil
	}
	_ = file.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		err = errHeld
	}
	return nil, &fs.PathError{Op: "lock", Path: name, Err: err}
}
