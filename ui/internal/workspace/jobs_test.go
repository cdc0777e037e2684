package workspace_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/ui/internal/workspace"
)

func TestACancelledOpenEndsAtOnceAndOpensNothing(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	o.must(o.save(d, "a.fio"))
	o.Close(d)
	var results []error
	o.Open(filepath.Join(o.folder, "a.fio"), func(_ *workspace.Doc, err error) { results = append(results, err) })
	job := o.Job()
	job.Cancel()
	job.Cancel()
	if len(results) != 1 || !errors.Is(results[0], workspace.ErrCancelled) || o.Job() != nil {
		t.Fatalf("the open ended with %v, and %v is still under way", results, o.Job())
	}
	(<-o.posted)()
	if len(results) != 1 || o.HasDoc() {
		t.Fatalf("the reader's result was used after all: %v", results)
	}
}

func TestACancelledSaveLeavesTheFileAndTheChangesAsTheyWere(t *testing.T) {
	o := newOffice(t)
	d := o.fresh()
	file := filepath.Join(o.folder, "a.fio")
	o.must(o.save(d, "a.fio"))
	before, err := os.ReadFile(file)
	o.must(err)
	files, err := os.ReadDir(o.folder)
	o.must(err)

	o.erase(d, 0)
	release := o.HoldWrites(file)
	o.Save(d, file, func(e error) { err = e })
	job := o.Job()
	job.Cancel()
	release()
	o.settle()
	if !errors.Is(err, workspace.ErrCancelled) || job.Written() == 0 {
		t.Fatalf("the save ended with %v after %d bytes", err, job.Written())
	}
	after, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(o.folder); !bytes.Equal(before, after) || len(left) != len(files) || !o.Modified(d) {
		t.Fatalf("the file changed, %v are left, or the level counts as saved", left)
	}
	o.must(o.save(d, "a.fio"))
	if o.Modified(d) {
		t.Fatal("the next save did not go through")
	}
}

func TestAnExportIsWholeOrNotThere(t *testing.T) {
	for _, c := range []struct {
		cancel bool
		fault  error
		want   string
	}{{false, nil, "content"}, {true, nil, ""}, {false, errors.New("no room"), ""}} {
		o := newOffice(t)
		file := filepath.Join(o.folder, "a.png")
		release := o.HoldWrites(file)
		var reported error
		o.Export(file, func(to io.Writer) error {
			_, err := io.WriteString(to, "content")
			return cmp.Or(err, c.fault)
		}, func(err error) { reported = err })
		if c.cancel {
			o.Job().Cancel()
		}
		release()
		o.settle()
		if got, _ := os.ReadFile(file); string(got) != c.want || !errors.Is(reported, c.fault) {
			t.Errorf("%+v left %q and reported %v", c, got, reported)
		}
	}
}

func TestAPanicOnAWorkerIsReportedAndLaterSavesGoOn(t *testing.T) {
	o := newOffice(t)
	o.Export(filepath.Join(o.folder, "a.png"), func(io.Writer) error { panic("a slip") }, func(err error) { t.Error(err) })
	o.settle()
	if said := o.Said.Text; said != "Writing a.png was stopped by an internal error: a slip" {
		t.Errorf("it said %q", said)
	}
	o.must(o.save(o.fresh(), "a.fio"))
}
