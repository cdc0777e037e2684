package workspace_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/workspace"
)

func TestACancelledOpenEndsAtOnceAndOpensNothing(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	f.must(f.save(d, "a.fio"))
	f.Close(d)
	var results []error
	f.Open(filepath.Join(f.folder, "a.fio"), func(_ *workspace.Doc, err error) { results = append(results, err) })
	job := f.Jobs.Current()
	job.Cancel()
	job.Cancel()
	if len(results) != 1 || !errors.Is(results[0], jobs.ErrCancelled) || f.Jobs.Current() != nil {
		t.Fatalf("the open ended with %v, and %v is still under way", results, f.Jobs.Current())
	}
	(<-f.posted)()
	if len(results) != 1 || f.HasDoc() {
		t.Fatalf("the reader's result was used after all: %v", results)
	}
}

func TestACancelledSaveLeavesTheFileAndTheChangesAsTheyWere(t *testing.T) {
	f := newFixture(t)
	d := f.newLevel()
	file := filepath.Join(f.folder, "a.fio")
	f.must(f.save(d, "a.fio"))
	before, err := os.ReadFile(file)
	f.must(err)
	files, err := os.ReadDir(f.folder)
	f.must(err)

	f.erase(d)
	release := f.HoldWrites(file)
	f.Save(d, file, func(e error) { err = e })
	job := f.Jobs.Current()
	job.Cancel()
	release()
	f.settle()
	if !errors.Is(err, jobs.ErrCancelled) || job.Written() == 0 {
		t.Fatalf("the save ended with %v after %d bytes", err, job.Written())
	}
	after, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(f.folder); !bytes.Equal(before, after) || len(left) != len(files) || !f.Modified(d) {
		t.Fatalf("the file changed, %v are left, or the level counts as saved", left)
	}
	f.must(f.save(d, "a.fio"))
	if f.Modified(d) {
		t.Fatal("the next save did not go through")
	}
}

func TestAnExportIsWholeOrNotThere(t *testing.T) {
	for _, c := range []struct {
		cancel bool
		fault  error
		want   string
	}{{false, nil, "content"}, {true, nil, ""}, {false, errors.New("no room"), ""}} {
		f := newFixture(t)
		file := filepath.Join(f.folder, "a.png")
		release := f.HoldWrites(file)
		var reported error
		f.Jobs.Export(file, func(to io.Writer) error {
			_, err := io.WriteString(to, "content")
			return cmp.Or(err, c.fault)
		}, func(err error) { reported = err })
		if c.cancel {
			f.Jobs.Current().Cancel()
		}
		release()
		f.settle()
		if got, _ := os.ReadFile(file); string(got) != c.want || !errors.Is(reported, c.fault) {
			t.Errorf("%+v left %q and reported %v", c, got, reported)
		}
	}
}

func TestAPanicOnAWorkerIsReportedAndLaterSavesGoOn(t *testing.T) {
	f := newFixture(t)
	f.Jobs.Export(filepath.Join(f.folder, "a.png"), func(io.Writer) error { panic("a bug") }, func(err error) { t.Error(err) })
	f.settle()
	if said := f.Log.Status().Text; said != "Writing a.png was stopped by an internal error: a bug" {
		t.Errorf("it said %q", said)
	}
	f.must(f.save(f.newLevel(), "a.fio"))
}
