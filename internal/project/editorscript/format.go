package editorscript

import (
	"bufio"
	"io"

	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/scriptapi"
)

// Format returns the registration of a script's export format. Each export loads the script afresh,
// with the options, and tells ended how it went.
func (f *File) Format(entry scriptapi.Entry, options scriptapi.Options, ended func(error)) format.Format {
	return FormatOf(entry, func(w io.Writer, job format.Job) (err error) {
		defer func() { ended(err) }()
		options := options
		options.Progress = func(float64) error {
			_, err := w.Write(nil) // which fails once the export is cancelled
			return err
		}
		run := scriptapi.NewRun(options)
		if err := run.Reload(f.Chunk); err != nil {
			return err
		}
		run.Read(scriptapi.OfLevel(job.Level, job.Source))
		return Export(run, entry, w)
	})
}

// FormatOf returns the registration of a script's format, which write writes.
func FormatOf(entry scriptapi.Entry, write func(io.Writer, format.Job) error) format.Format {
	return format.Format{
		FileType: format.FileType{Name: entry.ID(), Title: entry.Title, Extensions: []string{entry.Extension}},
		Kind:     format.Export,
		Write:    func(w io.Writer, job format.Job) ([]string, error) { return nil, write(w, job) },
	}
}

// Export runs the format of a script that has its level already.
func Export(run *scriptapi.Run, entry scriptapi.Entry, w io.Writer) error {
	buffered := bufio.NewWriter(w)
	if err := run.Export(entry, buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
