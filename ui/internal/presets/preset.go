package presets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/project/build"
	"fio-editor/internal/project/external"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/exports"
	"fio-editor/ui/internal/kit"
)

// levelsText spells the levels of a preset as the user types them.
func levelsText(project *fio.Project, p preset.Preset) string {
	var names []string
	for _, pattern := range p.Levels {
		names = append(names, pattern.RelativeTo(project.File.Dir()))
	}
	return external.Join(names)
}

// showPreset edits a preset, whose name must differ from those of the others.
func (r *runner) showPreset(project *fio.Project, p preset.Preset, others []preset.Preset, done func(preset.Preset)) {
	home, form := project.File.Dir(), r.Kit.Form()
	folder, levels := p.Folder.RelativeTo(home), levelsText(project, p)
	withButton := func(field *kit.Field, button kit.ButtonSpec) fyne.CanvasObject {
		return kit.Row(2, kit.Grow(field), r.Kit.Button(button))
	}
	choose := kit.FileSpec{Title: "Export to", Verb: "Choose", Mode: kit.OpenFolder, Start: project.File.File()}
	choose.Chosen = func(chosen string) error {
		folder = document.PathOf(chosen).RelativeTo(home)
		form.Update()
		return nil
	}
	addFront := func() {
		levels = strings.TrimSpace(levels + " " + external.Join([]string{document.PathOf(r.Doc().TabFile()).RelativeTo(home)}))
		form.Update()
	}
	levelsField := r.Kit.Field(kit.Bind(&levels))
	levelsField.Placeholder = "All of the project"

	form.LabelWidth = 150
	form.Text("Name", kit.Bind(&p.Name))
	form.Row("Folder", withButton(r.Kit.Field(kit.Bind(&folder)), kit.ButtonSpec{
		Icon: themes.IconOpen, Tip: "Choose the folder", Run: func() { r.Kit.ChooseFile(choose) },
	})).Help("From the project's folder. It is made if need be")
	form.Row("Levels", withButton(levelsField, kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add the level in front", Run: addFront})).
		Help(`Files, folders and patterns such as levels/*.fio, with spaces between them. Put "quotes" around a name with a space`)
	form.Check("On every save", kit.Bind(&p.OnSave)).Help("Export a level whenever it is saved")
	title := p.Format
	if f := r.Work.Formats.ByName(p.Format); f != nil {
		title, p.Options = f.Title, p.Options.Only(f.Options)
		if len(f.Options) > 0 {
			form.Heading("Options")
			exports.OptionRows(form, f, &p.Options)
		}
	}

	keep := func() error {
		p.Name, p.Folder, p.Levels = strings.TrimSpace(p.Name), home.Resolve(kit.TypedPath(folder)), nil
		patterns, err := external.Split(levels)
		for _, pattern := range patterns {
			p.Levels = append(p.Levels, home.Resolve(pattern))
		}
		switch {
		case err != nil:
			return fmt.Errorf("the levels: %w", err)
		case p.Name == "":
			return errors.New("the preset needs a name")
		case slices.ContainsFunc(others, func(other preset.Preset) bool { return other.Name == p.Name }):
			return fmt.Errorf("there is a preset named %s already", p.Name)
		}
		if _, err := build.Check(p, home, r.Work.Formats); err != nil {
			return err
		}
		r.allow(r.unknownFolders(project, []preset.Preset{p})) // the user has just seen it
		done(p)
		return nil
	}
	r.Kit.Dialog(kit.DialogSpec{
		Title: "Preset: " + title, Body: form.Object, Size: fyne.NewSize(480, 0), Answers: []kit.Answer{kit.Cancel(), {Title: "OK", Run: keep}},
	})
}
