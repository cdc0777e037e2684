package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/export/inputs"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

func (s *shell) addPrefabActions() {
	s.actions.Add("Edit/Prefab", s.work.HasDoc,
		action.Action{
			ID: "prefab.save", Title: "Save as Prefab…", Icon: themes.IconLink, Run: always(s.askSavePrefab),
			Enabled: func() bool { return s.hasObjects() || !s.doc().Selection.Region().Empty() },
		},
		action.Action{ID: "prefab.place", Title: "Place Prefab from File…", Icon: themes.IconOpen, Run: always(s.askPlacePrefab)},
		action.Action{ID: "prefab.reload", Title: "Read Prefabs Again", Icon: themes.IconReset, Run: always(s.work.Prefabs.Reload)},
	)
	s.actions.Add("Edit/Prefab", func() bool { return s.hasObjects() && s.doc().Level().InstanceOf(s.doc().Selection.IDs()[0]) != nil },
		action.Action{ID: "prefab.edit", Title: "Edit Prefab", Icon: themes.IconEdit, Run: always(func() {
			s.openAll([]string{s.doc().Level().InstanceOf(s.doc().Selection.IDs()[0]).Instance.Prefab.File()})
		})},
		action.Action{ID: "prefab.revert", Title: "Revert Instance", Icon: themes.IconReset, Run: func() error {
			return command.RevertInstances(s.doc().Session, s.doc().Selection.IDs(), s.work.Prefabs.Get)
		}},
		action.Action{ID: "prefab.unlink", Title: "Unlink Instance", Icon: themes.IconUnlock, Run: s.onSelection(command.UnlinkInstances)},
	)
}

func (s *shell) askPlacePrefab() {
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Place a prefab", Verb: "Place", Extensions: []string{prefab.Extension},
		Chosen: func(file string) error {
			err := s.work.Prefabs.Choose(s.doc(), document.PathOf(file))
			if err == nil {
				s.showPrefab(file)
			}
			return err
		},
	})
}

func (s *shell) showPrefab(file string) {
	s.assets.Show("Prefabs")
	s.prefabs.Offer(document.PathOf(file))
}

func (s *shell) askSavePrefab() {
	d, form := s.doc(), s.kit.Form()
	name := "prefab"
	folder := ""
	replace := true
	parts := command.PrefabParts(d.Session)
	if ids := d.Selection.IDs(); len(ids) == 1 {
		name = d.Describe(ids)
	}
	if d.Folder() != "" {
		folder = d.Folder().Resolve("prefabs").File()
	}
	field := s.kit.Field(kit.Bind(&name))
	form.LabelWidth = 56
	form.Row("Name", field).Row("Folder", s.folderButton(&folder, form.Update))
	form.Heading("What goes in")
	for _, part := range parts {
		form.Add(s.kit.Check(part.Title, kit.Bind(&part.Wanted)))
	}
	form.Heading("Afterwards")
	form.Add(s.kit.Check("Put a linked instance in its place", kit.Bind(&replace)))
	confirmed := ""
	save := func() error {
		name = strings.TrimSuffix(strings.TrimSpace(name), prefab.Extension)
		if name == "" || strings.ContainsAny(name, `/\:`) {
			return errors.New(`type a name with no / \ or : in it`)
		} else if folder == "" {
			return errors.New("choose the folder to keep it in")
		}
		file := filepath.Join(folder, name+prefab.Extension)
		if _, err := os.Stat(file); err == nil && confirmed != file {
			confirmed = file
			return fmt.Errorf("there is a prefab named %s already; save again to replace it, and all its instances", name)
		}
		wanted := command.WantedParts(parts, d.Selection.Region())
		outputs := []inputs.Output{{File: file, Updates: []paths.Kind{paths.Prefab}}}
		return s.work.UnlessUsed(d, d.Inputs(), outputs, s.guarded("save", file, func() error {
			err := s.work.Prefabs.Save(d, wanted, file, replace)
			if err == nil {
				s.showPrefab(file)
			}
			return err
		}))
	}
	s.kit.Dialog(kit.DialogSpec{Title: "Save as prefab", Body: form.Object, Size: fyne.NewSize(400, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Save", Run: save},
	}})
	field.Edit()
}

// folderButton returns a button that names a folder and chooses another.
func (s *shell) folderButton(folder *string, changed func()) fyne.CanvasObject {
	return s.kit.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconFolder, Title: func() string {
		if *folder == "" {
			return "Choose…"
		}
		return filepath.Join(filepath.Base(filepath.Dir(*folder)), filepath.Base(*folder))
	}, Run: func() {
		s.kit.ChooseFile(kit.FileSpec{Title: "Folder of the prefab", Verb: "Choose", Mode: kit.OpenFolder, Chosen: func(name string) error {
			*folder = name
			changed()
			return nil
		}})
	}})
}
