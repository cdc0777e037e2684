package presets

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/project/build"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/projectedit"
)

// showList edits the presets of the project of the level in front, or of a new one in its folder.
func (r *runner) showList() error {
	set, err := r.Work.Projects.ClassesOf(r.Doc())
	if err != nil {
		return err
	}
	project, form := set.Project(), r.Kit.Form()
	view := r.Kit.List(func() int { return len(project.Exports) }, nil)
	view.Empty = func() string { return "A preset says what to export, how, and where to. Click Add to make one." }
	replace := func(from, to int, with ...preset.Preset) {
		project.Exports = slices.Concat(project.Exports[:from], with, project.Exports[to:])
		view.Update()
	}
	edit := func(from, to int, p preset.Preset) {
		r.showPreset(project, p, slices.Concat(project.Exports[:from], project.Exports[to:]), func(p preset.Preset) { replace(from, to, p) })
	}
	view.OnClick = func(c kit.Click) { edit(c.Index, c.Index+1, project.Exports[c.Index]) }
	view.Line = func(i int) kit.Line {
		return kit.Line{Text: project.Exports[i].Name, Detail: summary(project, project.Exports[i]), Toggles: []kit.Toggle{
			{Icon: themes.IconEdit, Tip: "Edit", Run: func() { edit(i, i+1, project.Exports[i]) }},
			{Icon: themes.IconClose, Tip: "Remove", Run: func() { replace(i, i+1) }},
		}}
	}
	add := r.Kit.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Add", Look: kit.Raised, Menu: func() (items []kit.Item) {
		for _, f := range r.formats() {
			end := len(project.Exports)
			items = append(items, kit.Item{Title: f.Title, Tip: kit.Sentence(f.Summary), Run: func() { edit(end, end, newPreset(project, f)) }})
		}
		return items
	}})
	form.Add(kit.Sized(0, 7*kit.RowHeight, kit.On(kit.InputBackground, view.Object())))
	form.Note(r.Actions.Expand("Build All Exports ({export.build}) and fio-editor build run them, and write only what has changed."))
	r.Kit.Dialog(kit.DialogSpec{
		Title: "Export presets of " + cmp.Or(project.Name, project.File.Dir().Base()), Body: form.Object,
		Size: fyne.NewSize(620, 0), Aside: kit.Row(0, add),
		Answers: []kit.Answer{
			kit.Cancel(),
			{Title: "Save", Run: func() error { return projectedit.Save(r.Env, project, func() {}) }},
			{Title: "Save and Build", Run: func() error { return projectedit.Save(r.Env, project, r.buildIfAny) }},
		},
	})
	return nil
}

func (r *runner) buildIfAny() {
	if len(r.Doc().Project.Exports) > 0 {
		r.Work.Log.Report(r.buildAll())
	}
}

// formats lists those that suit the level in front.
func (r *runner) formats() []*format.Format {
	return slices.DeleteFunc(build.Formats(r.Work.Formats), func(f *format.Format) bool {
		return !exports.Suits(r.Env, f) || foreign.IsTemplate(f.Extensions[0]) // which holds one object, and no level
	})
}

func newPreset(project *fio.Project, f *format.Format) preset.Preset {
	name := strings.TrimPrefix(f.Extensions[0], ".")
	if f.ChosenByName {
		name = f.Name
	}
	return preset.Preset{Name: f.Title, Format: f.Name, Folder: project.File.Dir().Resolve("export/" + name)}
}

func summary(project *fio.Project, p preset.Preset) string {
	words := []string{cmp.Or(levelsText(project, p), "All levels") + " → " + p.Folder.RelativeTo(project.File.Dir())}
	if p.OnSave {
		words = append(words, "on save")
	}
	if options := exports.Describe(p.Options); options != "" {
		words = append(words, options)
	}
	return strings.Join(words, "  ·  ")
}
