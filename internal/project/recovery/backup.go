package recovery

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"fio-editor/internal/base/atomicfile"
)

const keptBackups = 5

// Backup is a copy of a file as it was before a save.
type Backup struct {
	// Of is the file, and Copy where its old content is.
	Of, Copy string
	// When is the time at which that content had been written.
	When time.Time

	number int
}

func (s *Store) backupFolder(file string) string {
	sum := sha256.Sum256([]byte(file))
	return filepath.Join(s.folder, "backups", hex.EncodeToString(sum[:8]))
}

// Backups lists those of a file, the last made first.
func (s *Store) Backups(file string) (list []Backup) {
	folder := s.backupFolder(file)
	copies, _ := os.ReadDir(folder) // a file that was never replaced has no folder
	for _, c := range copies {
		digits, _, _ := strings.Cut(c.Name(), "-")
		number, notOurs := strconv.Atoi(digits)
		if info, err := c.Info(); err == nil && notOurs == nil {
			list = append(list, Backup{file, filepath.Join(folder, c.Name()), info.ModTime(), number})
		}
	}
	slices.SortFunc(list, func(a, b Backup) int { return b.number - a.number })
	return list
}

// BackUp copies a file that is about to be replaced, and drops the oldest copies.
// It does nothing if there is no such file, or the last copy is the same.
func (s *Store) BackUp(file string) error {
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	} else if err != nil {
		return err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	older, number := s.Backups(file), 1
	if len(older) > 0 {
		if last, err := os.ReadFile(older[0].Copy); err == nil && bytes.Equal(last, content) {
			return nil
		}
		number = older[0].number + 1
	}
	if err := os.MkdirAll(s.backupFolder(file), 0o700); err != nil {
		return err
	}
	to := filepath.Join(s.backupFolder(file), strconv.Itoa(number)+"-"+filepath.Base(file))
	if err := atomicfile.Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, bytes.NewReader(content))
		return err
	}); err != nil {
		return err
	}
	err = os.Chtimes(to, time.Time{}, info.ModTime())
	for _, b := range older[min(len(older), keptBackups-1):] {
		err = errors.Join(err, os.Remove(b.Copy))
	}
	return err
}
