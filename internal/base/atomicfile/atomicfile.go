// Package atomicfile replaces files so that a reader, or the disk after a
// crash, has either the whole old content or the whole new one.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is how many symbolic links in a row are followed.
const maxLinks = 40

// Write replaces file with what write produces. The file keeps its permissions,
// and a symbolic link stays one: its target is replaced. After an error, which
// names the file and the cause, the old content is whole and nothing is left
// behind. The writer is not buffered.
func Write(file string, write func(io.Writer) error) error {
	err := replace(file, write)
	if err == nil {
		return nil
	}
	// The temporary file's name would only confuse.
	switch e := err.(type) { //nolint:errorlint // a wrapped error has context to keep
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	return fmt.Errorf("%s: cannot be written: %w", file, err)
}

func replace(file string, write func(io.Writer) error) error {
	target, old, err := follow(file)
	if err != nil {
		return err
	}
	dir, _ := filepath.Split(target)
	mode := fs.FileMode(0o666) // less the umask
	if old != nil {
		mode = old.Mode().Perm()
	}
	Sweep(dir + ".") // first, since the disk may need the room
	temp, err := createTemp(dir, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its folder is missing: %w", fs.ErrNotExist)
	} else if err != nil {
		return err
	}
	defer func() { // also when write panics; after the rename there is nothing to remove
		_ = temp.Close()
		_ = os.Remove(temp.Name())
	}()
	if old != nil {
		_ = temp.Chmod(mode) // undoes the umask; some file systems have no permissions
	}
	if err := fill(temp, write); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return err
	}
	if err := commit(temp, target); err != nil {
		return err
	}
	syncFolder(dir + ".")
	return nil
}

// fill calls write. If the disk has failed, that is the error: what was being
// written at the time is not its cause, and write may not have noticed at all.
func fill(to io.Writer, write func(io.Writer) error) error {
	w := &errorWriter{to: to}
	err := write(w)
	return cmp.Or(w.err, err)
}

// errorWriter keeps the first error of a writer.
type errorWriter struct {
	to  io.Writer
	err error
}

func (w *errorWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// follow returns the file that a name stands for once links are followed, and
// what is known of it; nil if it does not exist yet.
func follow(file string) (string, fs.FileInfo, error) {
	for range maxLinks {
		info, err := os.Lstat(file)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return file, nil, nil
		case err != nil:
			return "", nil, err
		case info.IsDir():
			return "", nil, errors.New("it is a folder")
		case info.Mode().IsRegular() && info.Mode().Perm()&0o222 == 0:
			return "", nil, fmt.Errorf("it is read-only: %w", fs.ErrPermission)
		case info.Mode().IsRegular():
			return file, info, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, errors.New("it is not a regular file")
		}
		link, err := os.Readlink(file)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(link) {
			// Not Join: cleaning ".." away is wrong when the folder is itself a link.
			dir, _ := filepath.Split(file)
			link = dir + link
		}
		file = link
	}
	return "", nil, errors.New("its symbolic links form a loop")
}

// syncFolder makes the rename last. Not every system can sync a folder, and the
// content is safe by now, so a failure is no error.
func syncFolder(dir string) {
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
}
