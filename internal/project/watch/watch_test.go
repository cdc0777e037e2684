package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"fio-editor/internal/testkit/leveltest"
)

type recorder struct {
	*Watcher
	t       testing.TB
	dir     string
	reports chan []string
	polling chan error
}

func newRecorder(t testing.TB, subscribe subscriber) *recorder {
	p := &recorder{t: t, dir: t.TempDir(), reports: make(chan []string, 4096), polling: make(chan error, 8)}
	p.Watcher = start(Options{
		Changed: func(paths []string) { p.reports <- paths },
		Polling: func(err error) { p.polling <- err },
	}, subscribe)
	t.Cleanup(p.Close)
	return p
}

// await returns all that is reported until every one of the paths has been.
func (p *recorder) await(paths ...string) (all []string) {
	p.t.Helper()
	for paths = slices.Clone(paths); len(paths) > 0; {
		select {
		case report := <-p.reports:
			all = append(all, report...)
			paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(report, path) })
		case <-time.After(30 * time.Second):
			p.t.Fatalf("%s was never reported", paths[0])
		}
	}
	return all
}

func exhausted(*fsnotify.Watcher, string) error { return syscall.ENOSPC }

func TestEveryWayOfSavingIsReportedAndTheFileStaysWatched(t *testing.T) {
	modes := map[string]subscriber{"notified": (*fsnotify.Watcher).Add, "polled": exhausted, "macOS": subscriberFor("darwin")}
	for mode, subscribe := range modes {
		for _, way := range leveltest.SaveMethods() {
			t.Run(mode+" "+way.Name, func(t *testing.T) {
				t.Parallel()
				p := newRecorder(t, subscribe)
				file, other := leveltest.WriteFile(t, p.dir, "art/sheets/a.png", "1"), leveltest.WriteFile(t, p.dir, "b.png", "1")
				p.Add(file)
				p.Add(other)
				way.Save(t, file, "second")
				reported := p.await(file)
				leveltest.WriteFile(t, p.dir, "art/sheets/a.png", "the third")
				reported = append(reported, p.await(file)...)
				if slices.Contains(reported, other) {
					t.Error("a file that was left alone was reported")
				}
				leveltest.Same(t, "said once that it polls", len(p.polling) == 1, mode == "polled")
			})
		}
	}
}

func TestWhatIsWatchedNeedNotBeAPlainFileThatExists(t *testing.T) {
	for name, c := range map[string]struct{ watched, written string }{
		"folders made later": {"a/b/c/d/e/f/x.png", "a/b/c/d/e/f/x.png"},
		"other letter case":  {"real/NEW.PNG", "real/new.png"},
		"a folder's entries": {"real", "real/new.png"},
		"a linked file":      {"link.png", "real/x.png"},
		"a linked folder":    {"link/x.png", "real/x.png"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newRecorder(t, (*fsnotify.Watcher).Add)
			leveltest.WriteFile(t, p.dir, "real/x.png", "1")
			if os.Symlink("real", filepath.Join(p.dir, "link")) != nil ||
				os.Symlink("real/x.png", filepath.Join(p.dir, "link.png")) != nil {
				t.Skip("links cannot be made here")
			}
			p.Add(filepath.Join(p.dir, c.watched))
			leveltest.WriteFile(t, p.dir, c.written, "2")
			p.await(filepath.Join(p.dir, c.watched))
		})
	}
}

func TestWithKqueueNoDescriptorIsHeld(t *testing.T) {
	p := newRecorder(t, subscriberFor("darwin"))
	file := leveltest.WriteFile(t, p.dir, "b.png", "1")
	p.Add(file)
	p.Add(p.dir)
	if err := os.Symlink("gone", filepath.Join(p.dir, "a.png")); err != nil {
		leveltest.WriteFile(t, p.dir, "a.png", "1") // where links cannot be made
	}
	p.await(p.dir)
	p.await(leveltest.WriteFile(t, p.dir, "b.png", "22"))
	leveltest.Same(t, "uses the system's watcher", p.notifier.system != nil, false)
}

// A backend reports a dangling link in a folder as if the folder were missing.
func TestAFolderWhoseWatchFailsQuietlyIsPolled(t *testing.T) {
	for _, cause := range []error{fs.ErrNotExist, fs.ErrPermission} {
		p := newRecorder(t, func(system *fsnotify.Watcher, folder string) error {
			if filepath.Base(folder) == "art" {
				return fmt.Errorf("%q: %w", filepath.Join(folder, "link"), cause)
			}
			return system.Add(folder)
		})
		file := leveltest.WriteFile(t, p.dir, "art/a.png", "1")
		p.Add(file)
		p.await(leveltest.WriteFile(t, p.dir, "art/a.png", "22"))
		p.await(leveltest.WriteFile(t, p.dir, "art/a.png", "333"))
		leveltest.Same(t, "warnings that watches have run out", len(p.polling), 0)
	}
}

func TestNothingIsPolledWhileEveryFolderGivesNotice(t *testing.T) {
	p := newRecorder(t, (*fsnotify.Watcher).Add)
	p.Add(leveltest.WriteFile(t, p.dir, "art/a.png", "1"))
	p.Add(filepath.Join(p.dir, "not/yet/b.png"))
	p.Add(p.dir)
	leveltest.Same(t, "polls", p.scan().poll, false)
}

func TestAThousandFilesAtOnceAreAllReported(t *testing.T) {
	p, files := newRecorder(t, (*fsnotify.Watcher).Add), make([]string, 1000)
	for i := range files {
		files[i] = leveltest.WriteFile(t, p.dir, fmt.Sprint(i%10, "/", i), "1")
		p.Add(files[i])
	}
	for i := range files {
		leveltest.WriteFile(t, p.dir, fmt.Sprint(i%10, "/", i), "2")
	}
	p.await(files...)
}

func TestAWatchIsAddedThoughTheSystemFirstWantsItsNoticesTaken(t *testing.T) {
	p := newRecorder(t, func(system *fsnotify.Watcher, folder string) error {
		for range 2 * (cap(system.Events) + 1) {
			select {
			case system.Events <- fsnotify.Event{Name: filepath.Join(folder, "other"), Op: fsnotify.Write}:
			case <-time.After(30 * time.Second):
				return errors.New("nobody takes the notices")
			}
		}
		return system.Add(folder)
	})
	file := leveltest.WriteFile(t, p.dir, "a.png", "1")
	p.Add(file)
	p.await(leveltest.WriteFile(t, p.dir, "a.png", "22"))
	p.Close()
	if len(p.polling) > 0 {
		t.Error(<-p.polling)
	}
}

func BenchmarkOnePollOfAThousand(b *testing.B) {
	p := newRecorder(b, nil)
	for i := range 1000 {
		p.Add(leveltest.WriteFile(b, p.dir, fmt.Sprint(i%10, "/", i), "1"))
	}
	for b.Loop() {
		p.scan()
	}
}

func BenchmarkFromWriteToReportAmongAThousand(b *testing.B) {
	p := newRecorder(b, (*fsnotify.Watcher).Add)
	for i := range 1000 {
		p.Add(leveltest.WriteFile(b, p.dir, fmt.Sprint(i), "1"))
	}
	for b.Loop() {
		p.await(leveltest.WriteFile(b, p.dir, "0", "2"))
	}
}
