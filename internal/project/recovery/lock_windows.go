package recovery

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

const sharingViolation = syscall.Errno(32)

// lock opens a file that nobody else can open until it is closed or the process dies.
func lock(name string) (*os.File, error) {
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(wide, syscall.GENERIC_READ|syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS,
		syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err == nil {
		return os.NewFile(uintptr(handle), name), nil
	}
	if errors.Is(err, sharingViolation) {
		err = errHeld
	}
	return nil, &fs.PathError{Op: "lock", Path: name, Err: err}
}
