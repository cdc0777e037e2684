package recovery_test

import (
	"bufio"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"fio-editor/document"
	"fio-editor/internal/project/recovery"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

const victimFolder = "FIO_TEST_VICTIM_FOLDER"

// step makes the nth edit, which follows from n alone and leaves n as the level's name.
func step(t *testing.T, h *undo.History, n int) {
	random, things := rand.New(rand.NewPCG(uint64(n), 0)), ground.Derive("things")
	must(t, h.Do("Step", func(tx *undo.Tx) error {
		settings := document.Copy(tx.Level().Settings())
		settings.Name = strconv.Itoa(n)
		tx.Put(settings)
		if n == 1 {
			tx.Add(document.NewLayer(things, document.ObjectLayer, "things", settings))
		}
		for range 10 {
			tx.SetCell(ground, image.Pt(random.IntN(96), random.IntN(96)), document.ValueCell(random.Uint32N(9)))
		}
		tx.Put(&document.Entity{Node: document.Node{ID: things.Derive(settings.Name), Parent: things, Order: random.Float64()}})
		tx.Delete(things.Derive(strconv.Itoa(random.IntN(n))))
		return nil
	}))
}

// childEditor edits and saves until it is killed, and prints each edit that is safe.
func childEditor(t *testing.T, folder string) {
	file, h := filepath.Join(folder, "field.fio"), field(t, 1)
	store := recovery.New(folder, recovery.Options{
		Delay:  time.Millisecond,
		Stored: func(s undo.State) { fmt.Println("stored", s) },
		Failed: func(err error) { fmt.Println(err) },
	})
	store.Track(h, recovery.Info{Source: file})
	for n := 1; n < 10000; n++ {
		step(t, h, n)
		if n%20 == 1 {
			must(t, store.BackUp(file))
			must(t, levelfile.Save(h.Level(), file))
			h.MarkSaved(h.State())
			fmt.Println("saved", n)
		}
		time.Sleep(500 * time.Microsecond)
	}
}

// kill runs a victim until it has printed so many lines and a little longer, and
// returns the last edit that it reported of each kind.
func kill(t *testing.T, folder string, lines int, longer time.Duration) map[string]int {
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), victimFolder+"="+folder)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	last := map[string]int{}
	for scanner := bufio.NewScanner(out); scanner.Scan(); {
		kind, n := "", 0
		if _, err := fmt.Sscan(scanner.Text(), &kind, &n); err != nil {
			t.Errorf("the victim said: %s", scanner.Text())
		}
		last[kind], lines = n, lines-1
		if lines == 0 {
			time.Sleep(longer)
			must(t, child.Process.Kill())
		}
	}
	if child.Wait() == nil || lines > 0 {
		t.Fatal("the victim ended by itself")
	}
	return last
}

// whole fails unless a level is exactly what some number of steps make, and returns that.
func whole(t *testing.T, level *document.Level) int {
	steps, err := strconv.Atoi(level.Settings().Name)
	must(t, err)
	want := field(t, 1)
	for n := range steps {
		step(t, want, n+1)
	}
	if diff := leveltest.Diff(want.Level(), level); diff != "" {
		t.Fatalf("after %d steps: %s", steps, diff)
	}
	return steps
}

// That an edit is stored in time is the matter of TestEditingWithoutAPauseDoesNotPutWritingOff.
func TestAKillAtAnyMomentLosesNothingThatWasStored(t *testing.T) {
	if folder := os.Getenv(victimFolder); folder != "" {
		childEditor(t, folder)
		return
	}
	random, rescued := rand.New(rand.NewPCG(7, 7)), 0
	for round := range 100 {
		folder := t.TempDir()
		last := kill(t, folder, 1+random.IntN(10), time.Duration(random.IntN(8000))*time.Microsecond)
		file := filepath.Join(folder, "field.fio")
		store := recovery.New(folder, recovery.Options{})
		saved := 0
		if opened, err := levelfile.Open(file); err == nil {
			saved = whole(t, opened.Level)
		} else if _, absent := os.Stat(file); absent == nil {
			t.Fatalf("round %d: %v", round, err)
		}
		entries, faults := store.Crashed()
		best := saved
		for _, e := range entries {
			best = max(best, whole(t, e.Level))
			e.Release()
		}
		if len(faults) > 0 || len(entries) > 1 || saved < last["saved"] || best < last["stored"] {
			t.Fatalf("round %d: after %v, the file has %d steps and %d entries have %d; faults: %v",
				round, last, saved, len(entries), best, faults)
		}
		if best > saved {
			rescued++
		}
	}
	t.Logf("in %d rounds the journal had more than the file", rescued)
	if rescued == 0 {
		t.Error("no kill fell between saves")
	}
}
