package jobs

import (
	"errors"
	"io"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/panics"
)

// countingWriter tells a job how much has been written through it.
type countingWriter struct {
	to  io.Writer
	job *Job
}

func (w countingWriter) Write(p []byte) (int, error) {
	if err := w.job.SetWritten(w.job.Written() + int64(len(p))); err != nil {
		return 0, err
	}
	return w.to.Write(p)
}

// Export replaces a file with what write produces on a worker, and calls failed
// with any error but a cancel.
func (r *Runner) Export(file string, write func(io.Writer) error, failed func(error)) {
	r.ExportPrepared(file, "Wrote "+file, func(func(float64) error) (func(io.Writer) error, error) { return write, nil }, failed)
}

// ExportPrepared is [Runner.Export] for a file that takes long work before its
// first byte. That work calls progress now and then, with its share that is done
// or 0, and ends with any error from it. On success, the log gets the message wrote.
func (r *Runner) ExportPrepared(
	file, wrote string, prepare func(progress func(done float64) error) (write func(io.Writer) error, err error), failed func(error),
) {
	job := NewWrite("Writing", file)
	queued := r.Writes.AddExport(document.PathOf(file))
	r.Start(job, func() func() {
		err := queued.Run(func() error {
			write, err := prepare(job.SetProgress)
			if err != nil {
				return err
			}
			job.percent.Store(0)
			return atomicfile.Write(file, func(to io.Writer) error { return write(countingWriter{to, job}) })
		})
		return func() {
			r.Writes.End(queued, err)
			_, panicked := errors.AsType[*panics.Error](err)
			switch {
			case panicked:
				r.log.Failf("Writing %s was stopped by %v", filepath.Base(file), err)
			case errors.Is(err, ErrCancelled):
				r.log.Infof("Writing %s was cancelled", filepath.Base(file))
			case err != nil:
				failed(err)
			default:
				r.log.Infof("%s", wrote)
			}
		}
	})
}
