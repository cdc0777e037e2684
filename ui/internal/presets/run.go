// Package presets is the dialog of a project's export presets, and the running of them by a key or on each save.
package presets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/project/build"
	"fio-editor/io/assets"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// listedFaults is how many faults a dialog names. The console has them all.
const listedFaults = 8

// runner runs the presets of projects, one run at a time.
type runner struct{ *app.Env }

// Commands adds the presets to the File menu.
func Commands(e *app.Env) {
	r := &runner{Env: e}
	e.Files.OnSaved = r.afterSave
	e.Actions.Add("File", func() bool { return e.Work.HasDoc() && e.HasProject() },
		action.Action{ID: "export.presets", Title: "Export Presets…", Run: r.showList},
		action.Action{ID: "export.build", Title: "Build All Exports", Keys: action.Keys("F12"), Run: r.buildAll},
	).Needs("Save the level first, since its project is found by its folder")
}

// buildAll saves the project's levels, since a build reads the disk, and runs every preset.
func (r *runner) buildAll() error {
	d := r.Doc()
	if d.Project == nil || len(d.Project.Exports) == 0 {
		return r.showList()
	}
	tabs := slices.DeleteFunc(slices.Clone(r.Work.Tabs()), func(other *workspace.Doc) bool {
		return other.Classes != d.Classes || !other.Writable
	})
	r.Files.SaveEachQuietly(tabs, func() { r.request(build.Job{Project: d.Project, Presets: d.Project.Exports}) })
	return nil
}

func (r *runner) afterSave(d *workspace.Doc) {
	if d.Project == nil {
		return
	}
	job := build.Job{Project: d.Project, Saved: []document.Path{document.PathOf(d.TabFile())}}
	job.Presets = slices.DeleteFunc(slices.Clone(d.Project.Exports), func(p preset.Preset) bool { return !p.OnSave })
	for _, room := range r.Work.Docs() {
		if d.World != nil && room.World == d.World {
			job.Saved = append(job.Saved, document.PathOf(room.Source))
		}
	}
	if len(job.Presets) > 0 {
		r.request(job)
	}
}

// request starts a run. A project may come from anyone, so a folder outside it is first shown to the user.
func (r *runner) request(job build.Job) {
	folders := r.unknownFolders(job.Project, job.Presets)
	if len(folders) == 0 {
		r.start(job)
		return
	}
	allow := func() {
		r.allow(folders)
		r.start(job)
	}
	r.Kit.Ask("Export outside the project?", "Its presets write to:\n• "+strings.Join(folders, "\n• "),
		kit.Cancel(), kit.Answer{Title: "Allow", Run: action.NoError(allow)})
}

// unknownFolders lists the folders of some presets that lie outside their project, and that the user has not allowed.
func (r *runner) unknownFolders(project *fio.Project, list []preset.Preset) (folders []string) {
	for _, p := range list {
		folder := p.Folder.File()
		if !paths.Within(p.Folder, project.File.Dir()) && !slices.Contains(slices.Concat(r.Prefs.ExportFolders, folders), folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func (r *runner) allow(folders []string) {
	if len(folders) > 0 {
		r.Prefs.ExportFolders = append(r.Prefs.ExportFolders, folders...)
		r.Work.Log.Report(r.Prefs.Save())
	}
}

// start runs a job on a worker, once the saves and runs before it have ended.
func (r *runner) start(job build.Job) {
	w, painter := r.Work, exports.NewPainter(r.Env)
	status := jobs.NewWrite("Building", "the exports")
	job.Opening, job.Assets = levelfile.OpenOptions{Formats: w.Formats}, assets.New()
	job.Assets.Terrain().Sources.Client = w.Assets.Terrain().Sources.Client
	job.Draw, job.Progress = painter.Draw, status.SetProgress
	queued := w.Jobs.Writes.AddExport(job.Project.File.Dir())
	w.Jobs.Start(status, func() func() {
		defer painter.Close()
		var result build.Result
		err := queued.Run(func() (err error) {
			result, err = build.Run(job)
			return err
		})
		return func() {
			w.Jobs.Writes.End(queued, err)
			r.report(result, err, job.Saved == nil)
		}
	})
}

// report tells how a run went. One that the user has not asked for opens no dialog.
func (r *runner) report(result build.Result, err error, asked bool) {
	log := r.Work.Log
	for _, warning := range result.Warnings {
		log.Warnf("%s", warning)
	}
	for _, fault := range result.Faults {
		log.Failf("%s", fault)
	}
	switch {
	case errors.Is(err, jobs.ErrCancelled):
		log.Infof("Building was cancelled: %s", result.Summary())
	case err != nil:
		log.Failf("Building was stopped by %v", err)
	case len(result.Faults) == 0 && (asked || len(result.Written) > 0):
		log.Infof("Exports: %s", result.Summary())
	case len(result.Faults) > 0 && asked:
		lines := result.Faults[:min(len(result.Faults), listedFaults)]
		text := result.Summary() + ".\n• " + strings.Join(lines, "\n• ")
		if more := len(result.Faults) - len(lines); more > 0 {
			text += fmt.Sprintf("\nand %d more, which the console lists.", more)
		}
		r.Kit.Ask("Not everything could be exported", text, kit.Answer{Title: "OK"})
	}
}
