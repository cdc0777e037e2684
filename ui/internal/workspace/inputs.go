package workspace

import (
	"path/filepath"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/export/inputs"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
)

// Inputs returns the files that the level is made from now. A worker may check them.
func (d *Doc) Inputs() *inputs.Set {
	opened := &levelfile.Opened{Level: d.Level(), Parts: d.Parts()}
	if d.Classes != nil {
		opened.Project = d.Classes.Project()
	}
	used := inputs.OfLevel(d.Source, opened)
	if wd := d.World; wd != nil {
		used.AddRead(wd.File)
		for _, room := range wd.World().Rooms {
			used.Add(room.File, paths.Level)
		}
	}
	if d.Live != nil && d.Replay != "" {
		used.AddRead(document.PathOf(d.Replay))
	}
	return used
}

// CheckedWrite is the writing of files that must not replace what a level uses.
type CheckedWrite struct {
	// Write starts the writing, on the main thread.
	Write func() error
	// Failed gets the error of the check, or of Write, if that comes after the call has returned.
	Failed func(error)
}

// UnlessUsed writes outputs unless one of them is among a level's inputs. It refuses a
// file that the level names at once, and looks into other files on a worker.
func (w *Workspace) UnlessUsed(d *Doc, used *inputs.Set, outputs []inputs.Output, g CheckedWrite) error {
	if !inputs.AnyExists(outputs) {
		return g.Write()
	}
	return w.checkOutputs(d, used, outputs, func() []inputs.Output { return outputs }, g)
}

// UnlessLevelUses is [Workspace.UnlessUsed] for the level itself in any format, with
// the files that the format puts beside the chosen one.
func (w *Workspace) UnlessLevelUses(d *Doc, file string, g CheckedWrite) error {
	return w.UnlessExportUses(d, w.Formats.ForWriting(file), preset.Options{}, file, g)
}

// UnlessExportUses is [Workspace.UnlessLevelUses] for a format that the user has chosen, whose options decide its other files.
func (w *Workspace) UnlessExportUses(d *Doc, f *format.Format, options preset.Options, file string, g CheckedWrite) error {
	chosen := []inputs.Output{{File: file}}
	if (f == nil || f.Companions == nil) && !inputs.AnyExists(chosen) {
		return g.Write()
	}
	job := format.Job{Level: d.Level().Snapshot(), Assets: w.Assets, File: file, Options: options}
	return w.checkOutputs(d, d.Inputs(), chosen, func() []inputs.Output { return inputs.ForLevel(f, job) }, g)
}

func (w *Workspace) checkOutputs(d *Doc, used *inputs.Set, known []inputs.Output, all func() []inputs.Output, g CheckedWrite) error {
	if err := used.CheckKnown(known...); err != nil {
		return err
	}
	w.Jobs.RunCancellable("Preparing "+filepath.Base(known[0].File), func(*jobs.Job) func() {
		err := used.Check(all()...)
		return func() {
			if err == nil && slices.Contains(w.docs, d) {
				err = g.Write()
			}
			if err != nil {
				g.Failed(err)
			}
		}
	}, func() {})
	return nil
}
