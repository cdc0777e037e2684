// Package projectedit is the dialog of a project's settings, and runs the external commands that it lists.
package projectedit

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/project/external"
	"fio-editor/io/fio"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// ShowSettings edits the project of the level in front, or makes one in its folder.
func ShowSettings(e *app.Env) error {
	set, err := e.Work.Projects.ClassesOf(e.Doc())
	if err != nil {
		return err
	}
	project, form := set.Project(), e.Kit.Form()
	folder, file := project.File.Dir(), project.File.File()
	form.Note(fmt.Sprintf("The levels in %s and below it share these settings.", filepath.Dir(file)))
	form.Text("Name", kit.Bind(&project.Name))
	pathList(e, form, &project.AssetFolders, folder, kit.FileSpec{Title: "Asset folders", Mode: kit.OpenFolder, Start: file},
		"The images in these folders are offered as materials.")
	pathList(e, form, &project.FGDs, folder, definitionFiles, "The classes of these files can be placed in the levels.")
	if e.In3D() {
		gameFields(e, form, project)
	}
	seen := approvedCommands(e, project)
	commandList(e, form, &project.Commands, func(typed fio.Command) { seen = append(seen, typed) })
	save := func() error {
		if err := useGame(set, project); err != nil {
			return err
		}
		approveIfSeen(e, project, seen)
		return Save(e, project, func() {})
	}
	e.Kit.Dialog(kit.DialogSpec{Title: "Project settings", Body: form.Object, Size: fyne.NewSize(480, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Save", Run: save},
	}})
	return nil
}

// Save writes a project and then runs saved. It asks first if another program has changed the file.
func Save(e *app.Env, project *fio.Project, saved func()) error {
	write := func() error {
		err := e.Work.Projects.Save(project)
		if err == nil {
			saved()
		}
		return err
	}
	changed := e.Work.Overwrites(project.File)
	if len(changed) == 0 {
		return write()
	}
	e.Kit.UnlessOverwriting(changed, func() { e.Work.Log.Report(write()) })
	return nil
}

// approvedCommands returns a project's commands if the user has allowed them as they are.
func approvedCommands(e *app.Env, project *fio.Project) []fio.Command {
	if e.Prefs.Commands[project.File.File()] != external.Digest(project.Commands) {
		return nil
	}
	return slices.Clone(project.Commands)
}

// approveIfSeen spares the user the question about commands, if each was allowed before or has just been typed.
func approveIfSeen(e *app.Env, project *fio.Project, seen []fio.Command) {
	unseen := func(c fio.Command) bool {
		return !slices.ContainsFunc(seen, func(other fio.Command) bool { return reflect.DeepEqual(other, c) })
	}
	if len(project.Commands) > 0 && !slices.ContainsFunc(project.Commands, unseen) {
		e.Prefs.ConfirmCommands(project.File.File(), external.Digest(project.Commands))
		e.Work.Log.Report(e.Prefs.Save())
	}
}

// pathList appends a list of files or folders that can be added to and taken from.
func pathList(e *app.Env, form *kit.Form, list *[]document.Path, from document.Path, ask kit.FileSpec, empty string) {
	view := e.Kit.List(func() int { return len(*list) }, nil)
	view.Empty = func() string { return empty }
	view.Line = func(i int) kit.Line {
		return kit.Line{Text: (*list)[i].RelativeTo(from), Toggles: []kit.Toggle{{Icon: themes.IconClose, Tip: "Remove", Run: func() {
			*list = slices.Delete(slices.Clone(*list), i, i+1)
			view.Update()
		}}}}
	}
	ask.Verb, ask.Chosen = "Choose", func(name string) error {
		if path := document.PathOf(name); !slices.Contains(*list, path) {
			*list = append(slices.Clip(*list), path)
		}
		view.Update()
		return nil
	}
	form.Heading(ask.Title, kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add", Run: func() { e.Kit.ChooseFile(ask) }})
	form.Add(kit.Sized(0, 4*kit.RowHeight, kit.On(kit.InputBackground, view.Object())))
}

// useFGDs makes these the FGD files of a project. It stops at one that cannot be read.
func useFGDs(set *workspace.ClassSet, files []document.Path) (err error) {
	had := set.Project().FGDs
	for _, file := range slices.Concat(files, had) {
		if !slices.Contains(had, file) {
			err = set.AddFGD(file.File())
		} else if !slices.Contains(files, file) {
			err = set.RemoveFGD(file)
		}
		if err != nil {
			break
		}
	}
	return err
}
