package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"fio-editor/internal/base/textfile"

	"github.com/fsnotify/fsnotify"
)

// parentLevels is how many folders above a target are watched for being swapped.
const parentLevels = 4

// notifier keeps the system's watches on the folders that lead to the targets.
// Files are never watched themselves, since saving often replaces them.
type notifier struct {
	system    *fsnotify.Watcher // nil if none is used, or to be had
	subscribe subscriber
	// refused says why some changes come without notification, if the user can help it.
	refused error
	// unwatched is set while the folder of a target has no watch, for whatever reason.
	unwatched bool
	// watched has folders by their real paths, and former those of before a renewal.
	watched, former map[string]fs.FileInfo
	// real has the real path of each folder met, or "" if there is none.
	real map[string]string
	// names has, in lower case, the real paths whose notifications matter, with the targets that they are.
	names map[string][]*target
}

// subscriber asks the system to watch a folder.
type subscriber func(*fsnotify.Watcher, string) error

// subscriberFor returns nil for a system whose notifications are not to be used.
//
// On macOS and the BSDs fsnotify uses kqueue, and holds every entry of a watched
// folder open, so that a large folder leaves no descriptor for saving. It also stops
// reading a folder, with no error, at the first entry that it cannot open, such as a
// dangling link. Polling holds nothing open.
func subscriberFor(goos string) subscriber {
	switch goos {
	case "darwin", "freebsd", "openbsd", "netbsd", "dragonfly":
		return nil
	}
	return (*fsnotify.Watcher).Add
}

func (n *notifier) open(subscribe subscriber) {
	n.subscribe = subscribe
	if subscribe != nil {
		n.system, n.refused = fsnotify.NewWatcher()
	}
	n.renew(func() {})
}

// incomplete reports whether some changes can be found only by polling.
func (n *notifier) incomplete() bool { return n.refused != nil || n.unwatched }

// renew keeps only the watches that watchAll asks for.
func (n *notifier) renew(watchAll func()) {
	n.former, n.watched = n.watched, map[string]fs.FileInfo{}
	n.real, n.names = map[string]string{}, map[string][]*target{}
	n.unwatched = false
	watchAll()
	for folder := range n.former {
		if n.watched[folder] == nil {
			_ = n.system.Remove(folder) // its watch may have gone with it
		}
	}
	n.former = nil
}

// watchTarget arranges for notifications of a target, and returns how it looks after that.
func (n *notifier) watchTarget(path string, t *target) fs.FileInfo {
	n.watchParents(path, t)
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		to, _ := os.Readlink(path) // one that has just gone leads nowhere
		if !filepath.IsAbs(to) {
			to = filepath.Join(n.real[filepath.Dir(path)], to)
		}
		n.watchParents(to, t)
		if end, err := filepath.EvalSymlinks(path); err == nil && end != to {
			n.watchParents(end, t)
		}
		info, err = os.Stat(path)
	}
	if err != nil {
		return nil
	}
	if info.IsDir() {
		n.requireWatch(n.watchFolder(path))
		info, _ = os.Stat(path) // with what came before the watch began
	}
	return info
}

// watchParents watches for path in its folder, and for that folder in those above it.
// Folders that do not exist do not count towards parentLevels.
func (n *notifier) watchParents(path string, t *target) {
	for steps := parentLevels; steps > 0 && filepath.Dir(path) != path; path, t = filepath.Dir(path), nil {
		folder := n.watchFolder(filepath.Dir(path))
		if folder == "" {
			continue
		}
		if steps == parentLevels {
			n.requireWatch(folder)
		}
		steps--
		name := textfile.Fold(filepath.Join(folder, filepath.Base(path)))
		if t != nil {
			n.names[name] = append(n.names[name], t)
		} else if _, known := n.names[name]; !known {
			n.names[name] = nil
		}
	}
}

// requireWatch notes that changes are missed unless a folder, given by its real path, is watched.
func (n *notifier) requireWatch(folder string) {
	n.unwatched = n.unwatched || n.watched[folder] == nil
}

// watchFolder watches a folder and returns its real path.
func (n *notifier) watchFolder(folder string) string {
	resolved, known := n.real[folder]
	if known {
		return resolved
	}
	resolved, _ = filepath.EvalSymlinks(folder) // one that is missing is awaited from above
	n.real[folder] = resolved
	info, err := os.Stat(resolved)
	if err != nil || n.system == nil || n.watched[resolved] != nil {
		return resolved
	}
	if old := n.former[resolved]; old != nil && !os.SameFile(old, info) {
		_ = n.system.Remove(resolved) // its watch may have gone with it
	}
	switch err := n.subscribe(n.system, resolved); {
	case err == nil:
		os.SameFile(info, info) // Windows reads which folder it is only when asked, and by then it may be another
		n.watched[resolved] = info
	case n.refused == nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
		n.refused = fmt.Errorf("%s: %w", resolved, err)
	}
	return resolved
}

// markTargets marks the targets that a notification names, since a write may leave a file's
// size and time as they were. It reports whether the notification is worth a scan.
func (n *notifier) markTargets(e fsnotify.Event) bool {
	name := textfile.Fold(filepath.Clean(e.Name))
	targets, matters := n.names[name]
	if e.Op == fsnotify.Chmod {
		return matters
	}
	if e.Op != fsnotify.Write {
		for _, folder := range n.names[filepath.Dir(name)] {
			folder.changed = time.Now()
			folder.notified = true
			matters = true
		}
	}
	for _, t := range targets {
		t.changed, t.notified = time.Now(), true
	}
	return matters
}

// createdSince reports whether a folder that was missing has been made since, perhaps
// before the one above it was watched.
func (n *notifier) createdSince() bool {
	for folder, resolved := range n.real {
		if resolved == "" {
			if _, err := os.Stat(folder); err == nil {
				return true
			}
		}
	}
	return false
}
