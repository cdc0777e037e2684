package menus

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
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/kit"
)

// prefabMenu holds the commands for prefabs.
type prefabMenu struct{ *app.Env }

// Prefabs adds the Prefab submenu to the Edit menu.
func Prefabs(e *app.Env) {
	m := prefabMenu{e}
	m.Actions.Add("Edit/Prefab", m.Work.HasDoc,
		action.Action{
			ID: "prefab.save", Title: "Save as Prefab…", Icon: themes.IconLink, Run: action.NoError(m.askSavePrefab),
			Enabled: func() bool { return m.HasObjects() || !m.Doc().Selection.Region().Empty() },
			Needs:   "Select what the prefab is to hold",
		},
		action.Action{ID: "prefab.place", Title: "Place Prefab from File…", Icon: themes.IconOpen, Run: action.NoError(m.askPlacePrefab)},
		action.Action{ID: "prefab.reload", Title: "Read Prefabs Again", Icon: themes.IconReset, Run: action.NoError(m.Work.Prefabs.Reload)},
	)
	m.Actions.Add("Edit/Prefab", func() bool { return m.HasObjects() && m.Doc().Level().InstanceOf(m.Doc().Selection.IDs()[0]) != nil },
		action.Action{ID: "prefab.edit", Title: "Edit Prefab", Icon: themes.IconEdit, Run: action.NoError(func() {
			m.Files.Open(m.Doc().Level().InstanceOf(m.Doc().Selection.IDs()[0]).Instance.Prefab.File())
		})},
		action.Action{ID: "prefab.revert", Title: "Revert Instance", Icon: themes.IconReset, Run: func() error {
			return command.RevertInstances(m.Doc().Session, m.Doc().Selection.IDs(), m.Work.Prefabs.Get)
		}},
		action.Action{ID: "prefab.unlink", Title: "Unlink Instance", Icon: themes.IconUnlock, Run: m.OnSelection(command.UnlinkInstances)},
	).Needs("Select an instance of a prefab")
}

func (m prefabMenu) askPlacePrefab() {
	m.Kit.ChooseFile(kit.FileSpec{
		Title: "Place a prefab", Verb: "Place", Extensions: []string{prefab.Extension},
		Chosen: func(file string) error {
			err := m.Work.Prefabs.Choose(m.Doc(), document.PathOf(file))
			if err == nil {
				m.showPrefab(file)
			}
			return err
		},
	})
}

func (m prefabMenu) showPrefab(file string) {
	m.Panels.Show(browser.PrefabsPanel.ID)
	app.FindPanel[*browser.Prefabs](m.Env).Offer(document.PathOf(file))
}

func (m prefabMenu) askSavePrefab() {
	d, form := m.Doc(), m.Kit.Form()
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
	field := m.Kit.Field(kit.Bind(&name))
	form.LabelWidth = 56
	form.Row("Name", field).Row("Folder", m.folderButton(&folder, form.Update))
	form.Heading("What goes in")
	for _, part := range parts {
		form.Add(m.Kit.Check(part.Title, kit.Bind(&part.Wanted)))
	}
	form.Heading("Afterwards")
	form.Add(m.Kit.Check("Put a linked instance in its place", kit.Bind(&replace)))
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
		return m.Work.UnlessUsed(d, d.Inputs(), outputs, files.Checked(m.Kit, "save", file, func() error {
			err := m.Work.Prefabs.Save(d, wanted, file, replace)
			if err == nil {
				m.showPrefab(file)
			}
			return err
		}))
	}
	m.Kit.Dialog(kit.DialogSpec{Title: "Save as prefab", Body: form.Object, Size: fyne.NewSize(400, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Save", Run: save},
	}})
	field.Edit()
}

// folderButton returns a button that names a folder and chooses another.
func (m prefabMenu) folderButton(folder *string, changed func()) fyne.CanvasObject {
	return m.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconFolder, Title: func() string {
		if *folder == "" {
			return "Choose…"
		}
		return filepath.Join(filepath.Base(filepath.Dir(*folder)), filepath.Base(*folder))
	}, Run: func() {
		m.Kit.ChooseFile(kit.FileSpec{Title: "Folder of the prefab", Verb: "Choose", Mode: kit.OpenFolder, Chosen: func(name string) error {
			*folder = name
			changed()
			return nil
		}})
	}})
}
