package exports

import (
	"slices"

	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

// AddedFormats keeps a section of the menu for the exports that come and go while the editor runs, as those of scripts do.
func AddedFormats(e *app.Env) {
	x := exporter{Env: e}
	builtin := x.Work.Formats.Writable(format.Export)
	var listed []*format.Format
	var ids []string
	x.Work.Listen(session.Tooling, func(session.Aspect) {
		added := slices.DeleteFunc(x.Work.Formats.Writable(format.Export), func(f *format.Format) bool { return slices.Contains(builtin, f) })
		if slices.Equal(added, listed) {
			return
		}
		x.Actions.Remove(ids...)
		listed, ids = added, nil
		var actions []action.Action
		for _, f := range added {
			a := action.Action{ID: "export." + f.Name, Title: f.Title + "…", Run: action.NoError(func() { x.askExport(f) })}
			actions, ids = append(actions, a), append(ids, a.ID)
		}
		x.Actions.Add("File/Export", x.Work.HasDoc, actions...)
		x.Actions.Bind(x.Prefs.Shortcuts) // its faults were reported at the start
	})
}
