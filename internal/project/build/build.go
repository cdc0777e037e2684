// Package build runs the export presets of a project, from the files as they are on the disk.
//
// It keeps no record of earlier runs. Each export is made anew and compared with its file, which
// is replaced only if it differs, so no change to a level, an asset or the editor can be overlooked.
package build

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/export/mappicture"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// Job is one run of some presets.
type Job struct {
	Project *fio.Project
	Presets []preset.Preset
	// Saved, if set, limits the run to the levels in these files, and to the games that they may be part of.
	Saved []document.Path
	// Opening is how levels are read. Its Formats are those that the presets can name.
	Opening levelfile.OpenOptions
	// Assets should be new, so that a broken file does not pass as its last good version.
	Assets *assets.Library
	Draw   mappicture.DrawView
	// Progress is told now and then what share is done. An error from it ends the run.
	Progress func(done float64) error
}

// Result is what a run has come to.
type Result struct {
	Written   []document.Path
	Unchanged int
	// Warnings leaves out those of exports that are up to date, which were given when they were written.
	Warnings []string
	// Faults has a line for each thing that is missing or has failed. The exports concerned are as they were.
	Faults []string
}

// Summary counts the files.
func (r Result) Summary() string {
	noun := "files"
	if len(r.Written) == 1 {
		noun = "file"
	}
	return fmt.Sprintf("%d %s written, %d up to date", len(r.Written), noun, r.Unchanged)
}

// builder is the state of one run.
type builder struct {
	Job
	Result
	sources
	// done is the share of the targets that are finished, and stopped the error of Progress.
	done    float64
	stopped error
	// seen has the files that have been counted, since levels may share a companion.
	seen map[document.Path]bool
}

// Run exports all that can be exported. Its error is that of [Job.Progress].
func Run(job Job) (Result, error) {
	b := &builder{Job: job, sources: newSources(job), seen: map[document.Path]bool{}}
	targets := b.targets()
	for i, t := range targets {
		b.done = float64(i) / float64(len(targets))
		if b.proceed() != nil {
			break
		}
		written, warned := len(b.Written), len(b.Warnings)
		err := b.export(t)
		switch {
		case err != nil && b.stopped == nil:
			b.fail(t.preset, err)
		case len(b.Written) == written:
			b.Warnings = b.Warnings[:warned]
		}
	}
	return b.Result, b.stopped
}

func (b *builder) proceed() error {
	if b.stopped == nil {
		b.stopped = b.Progress(b.done)
	}
	return b.stopped
}

// fail notes each line of an error.
func (b *builder) fail(p *preset.Preset, err error) {
	causes := []error{err}
	if several, ok := errors.AsType[missingError](err); ok {
		causes = several
	}
	for _, cause := range causes {
		line := fmt.Sprintf("%s: %v", cmp.Or(p.Name, p.Format), cause)
		if !slices.Contains(b.Faults, line) {
			b.Faults = append(b.Faults, line)
		}
	}
}

// replace writes a file unless it has that content already.
func (b *builder) replace(file string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return textfile.Named(file, err)
	}
	changed, err := atomicfile.Update(file, write)
	path := document.PathOf(file)
	switch {
	case err != nil || b.seen[path]:
		return err
	case changed:
		b.Written = append(b.Written, path)
	default:
		b.Unchanged++
	}
	b.seen[path] = true
	return nil
}
