package ui

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// pathList appends a list of files or folders that can be added to and taken from.
func (s *shell) pathList(form *kit.Form, list *[]document.Path, from document.Path, ask kit.FileSpec, empty string) {
	view := s.kit.List(func() int { return len(*list) }, nil)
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
	form.Heading(ask.Title, kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add", Run: func() { s.kit.ChooseFile(ask) }})
	form.Add(kit.Sized(0, 4*kit.RowHeight, kit.On(kit.Well, view.Object())))
}

// askProject edits the project of the level in front, or makes one in its folder.
func (s *shell) askProject() error {
	set, err := s.work.Projects.ClassesOf(s.doc())
	if err != nil {
		return err
	}
	project, form := set.Project(), s.kit.Form()
	folder, file := project.File.Dir(), project.File.File()
	form.Note(fmt.Sprintf("The levels in %s and below it share these settings.", filepath.Dir(file)))
	form.Text("Name", kit.Bind(&project.Name))
	s.pathList(form, &project.AssetFolders, folder, kit.FileSpec{Title: "Asset folders", Mode: kit.OpenFolder, Start: file},
		"The images in these folders are offered as materials.")
	s.pathList(form, &project.FGDs, folder, kit.FileSpec{Title: "FGD files", Extensions: []string{".fgd"}},
		"The classes of these files can be placed in the levels.")
	s.commandList(form, &project.Commands)
	save := func() error {
		if err := useFGDs(set, project.FGDs); err != nil {
			return err
		}
		changed := s.work.Overwrites(project.File)
		if len(changed) == 0 {
			return s.work.Projects.Save(project)
		}
		s.kit.UnlessOverwriting(changed, func() { s.work.Log.Report(s.work.Projects.Save(project)) })
		return nil
	}
	s.kit.Dialog(kit.DialogSpec{Title: "Project settings", Body: form.Object, Size: fyne.NewSize(480, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Save", Run: save},
	}})
	return nil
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
