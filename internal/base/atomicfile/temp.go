package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	// foreignAge is how long a temporary file must have been untouched if no lock can
	// tell that its writer is gone: one from another machine, or from an earlier release.
	foreignAge = 24 * time.Hour
	// largeFolder is the number of entries from which a folder is swept only once.
	largeFolder = 1000
)

var (
	tempName = regexp.MustCompile(`^\.fio-([0-9a-f]{8}-)?[A-Z2-7]{12}\.tmp$`)
	// localPrefix starts the names of this machine's temporary files.
	localPrefix = sync.OnceValue(func() string {
		host, _ := os.Hostname() // an empty name is a name too
		return fmt.Sprintf(".fio-%08x-", crc32.ChecksumIEEE([]byte(host)))
	})
	// sweptLarge keeps many writes to one large folder from each listing all of it.
	sweptLarge sync.Map
)

// createTemp makes a temporary file that no sweep removes while it is open. Dir
// is empty or ends in a separator.
func createTemp(dir string, mode fs.FileMode) (*os.File, error) {
	const tries = 10
	for range tries {
		temp, err := os.OpenFile(dir+localPrefix()+rand.Text()[:12]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return nil, err
		}
		if protect(temp) {
			return temp, nil
		}
		_ = temp.Close() // a sweep came between its creation and its lock, and removes it
	}
	return nil, errors.New("another program keeps removing the temporary file")
}

// Sweep removes from a folder the temporary files of writers that were killed,
// and never one that is still being written. [Write] sweeps too.
func Sweep(folder string) {
	if _, swept := sweptLarge.Load(folder); swept {
		return
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed stays
	if len(entries) >= largeFolder {
		sweptLarge.Store(folder, true)
	}
	for _, e := range entries {
		if !e.Type().IsRegular() || !tempName.MatchString(e.Name()) {
			continue
		}
		info, err := e.Info()
		if err != nil {
			continue
		}
		age := time.Since(info.ModTime())
		if age >= foreignAge || strings.HasPrefix(e.Name(), localPrefix()) {
			// Not Join: cleaning ".." away is wrong when the folder is itself a link.
			removeUnlessOpen(folder+string(filepath.Separator)+e.Name(), age)
		}
	}
}
