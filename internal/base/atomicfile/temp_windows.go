package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// commitTime is far longer than a file stays closed under its temporary name.
const commitTime = time.Minute

// protect has nothing to do, since Windows removes no file that Go has open.
func protect(*os.File) bool { return true }

// commit closes a synced file and gives it its final name. It tries for a second, since
// Windows replaces no file that a virus scanner, a game or the editor's own watcher is reading.
func commit(temp *os.File, target string) error {
	_ = os.Chtimes(temp.Name(), time.Time{}, time.Now()) // only a sweep at this very moment would notice a failure
	if err := temp.Close(); err != nil {
		return err
	}
	for pause := time.Millisecond; ; pause *= 2 {
		err := os.Rename(temp.Name(), target)
		busy := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !busy || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

func removeUnlessOpen(file string, age time.Duration) {
	if age >= commitTime {
		_ = os.Remove(file) // it fails while the file is open
	}
}
