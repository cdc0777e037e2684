package projectedit

import (
	"context"
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/project/external"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/workspace"
)

// commandExports lists the extensions that commands can have the level exported with.
func commandExports(registry *format.Registry) []string {
	all := registry.Writable(format.Bundle, format.Level, format.Export)
	return format.Extensions(slices.DeleteFunc(all, func(f *format.Format) bool { return f.ChosenByName }))
}

// exporterFor returns the function that writes, on a worker, the files that a plan needs of a level as it is now.
func exporterFor(e *app.Env, d *workspace.Doc, plan *external.Plan) func(context.Context, *external.Lines) error {
	w := e.Work
	job := exports.WithOpenLevels(w, exports.NewJob(w, d, ""))
	job.Controller = document.Controller(e.ChosenController(d))
	registry, used := w.Formats, d.Inputs()
	return func(ctx context.Context, out *external.Lines) error {
		if plan.Build != "" {
			if err := os.MkdirAll(plan.Build, 0o777); err != nil {
				return err
			}
		}
		var err error
		job.Level, err = withinCordon(job.Level, plan, out)
		if err != nil {
			return err
		}
		for _, job.File = range plan.Exports {
			out.Line("Exporting " + job.File)
			f := registry.ByExtension(job.File) // the plan has only those of commandExports
			if err := used.Check(inputs.ForLevel(f, job)...); err != nil {
				return err
			}
			warnings, err := formats.WriteFile(registry, f, job, ctx.Err)
			for _, warning := range warnings {
				out.Line("warning: " + warning)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// withinCordon cuts a level down to its cordon, if that is on and the plan exports it, and says what the command gets.
func withinCordon(level *document.Level, plan *external.Plan, out *external.Lines) (*document.Level, error) {
	if _, on := cordon.Active(level); on && plan.UsesLevel {
		out.Line("warning: ${level} is the whole level; the cordon applies to exports such as ${export.map}")
	}
	if len(plan.Exports) == 0 {
		return level, nil
	}
	level, warnings, err := exported.WithinActiveCordon(level)
	for _, warning := range warnings {
		out.Line("warning: " + warning)
	}
	return level, err
}
