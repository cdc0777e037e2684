//go:build unix

package atomicfile_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"fio-editor/internal/base/atomicfile"
)

func writeText(file, text string) error {
	return atomicfile.Write(file, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func temporaries(folder string) []string {
	found, _ := filepath.Glob(filepath.Join(folder, ".fio-*"))
	return found
}

func TestATemporaryFileGoesOnlyOnceItsWriterIsKilled(t *testing.T) {
	const variable = "FIO_STALLED_WRITE"
	if file := os.Getenv(variable); file != "" {
		t.Fatal(atomicfile.Write(file, func(io.Writer) error {
			fmt.Println("writing")
			_, err := os.Stdin.Read(make([]byte, 1))
			return err
		}))
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+filepath.Join(folder, "a.fio"))
	in, err := child.StdinPipe()
	check(err)
	defer func() { _ = in.Close() }()
	out, err := child.StdoutPipe()
	check(err)
	check(child.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	check(err)

	live := temporaries(folder)
	if len(live) != 1 {
		t.Fatalf("the writer has the files %v", live)
	}
	for _, age := range []time.Duration{0, 1000 * time.Hour} {
		check(os.Chtimes(live[0], time.Time{}, time.Now().Add(-age)))
		check(writeText(filepath.Join(folder, "b.fio"), "b"))
		if !slices.Equal(temporaries(folder), live) {
			t.Fatalf("the file of a writer that has paused for %v was removed", age)
		}
	}
	check(os.Chtimes(live[0], time.Time{}, time.Now()))
	check(child.Process.Kill())
	_ = child.Wait() // it was killed
	check(writeText(filepath.Join(folder, "b.fio"), "b"))
	if left := temporaries(folder); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestFilesThatNoLockSpeaksForGoByAge(t *testing.T) {
	const day = 25 * time.Hour
	for _, c := range []struct {
		name  string
		age   time.Duration
		stays bool
	}{
		{".fio-ABCDEFGHIJKL.tmp", time.Hour, true}, // an earlier release's
		{".fio-ABCDEFGHIJKL.tmp", day, false},
		{".fio-0badf00d-ABCDEFGHIJKL.tmp", time.Hour, true}, // another machine's
		{".fio-0badf00d-ABCDEFGHIJKL.tmp", day, false},
		{".fio-notes.tmp", day, true}, // the user's
	} {
		folder := t.TempDir()
		file := filepath.Join(folder, c.name)
		if err := os.WriteFile(file, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(file, time.Time{}, time.Now().Add(-c.age)); err != nil {
			t.Fatal(err)
		}
		atomicfile.Sweep(folder)
		if stays := len(temporaries(folder)) == 1; stays != c.stays {
			t.Errorf("%s at the age of %v: stays is %v", c.name, c.age, stays)
		}
	}
}

func TestSweepsNeverFailAWrite(t *testing.T) {
	folder := t.TempDir()
	done := make(chan struct{})
	var sweeper sync.WaitGroup
	defer sweeper.Wait()
	defer close(done)
	sweeper.Go(func() {
		for {
			select {
			case <-done:
				return
			default:
				atomicfile.Sweep(folder)
			}
		}
	})
	for range 100 {
		if err := writeText(filepath.Join(folder, "a.fio"), "a"); err != nil {
			t.Fatal(err)
		}
	}
}
