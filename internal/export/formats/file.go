package formats

import (
	"io"
	"slices"

	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/exported"
)

// WriteFile exports a level to job.File. It asks nothing, so what the format cannot hold is among
// its warnings. It calls proceed now and then, and ends with any error from that.
func WriteFile(registry *format.Registry, f *format.Format, job format.Job, proceed func() error) ([]string, error) {
	var omitted, warnings []string
	if f.Kind == format.Level {
		job.Level, omitted = exported.WithoutOmitted(job.Level) // what is omitted is no loss
	}
	if f.Relocate != nil {
		job.Level = f.Relocate(job.Level, job.Dir())
	}
	losses := registry.LossesIn(f, job.Level, job.File)
	replace := job.Replace
	if replace == nil {
		replace = atomicfile.Write
	}
	err := replace(job.File, func(w io.Writer) (err error) {
		warnings, err = Export(stoppingWriter{w, proceed}, f, job)
		return err
	})
	return slices.Concat(omitted, losses, warnings), err
}

type stoppingWriter struct {
	to      io.Writer
	proceed func() error
}

func (w stoppingWriter) Write(p []byte) (int, error) {
	if err := w.proceed(); err != nil {
		return 0, err
	}
	return w.to.Write(p)
}
