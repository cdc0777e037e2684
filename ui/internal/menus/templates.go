package menus

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/template"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/files"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

var templateExtensions = []string{".tx", ".tj"}

// templateMenu holds the commands for Tiled's templates.
type templateMenu struct{ *app.Env }

// Templates adds the Tiled Template submenu to the Edit menu.
func Templates(e *app.Env) {
	m := templateMenu{e}
	m.Actions.Add("Edit/Tiled Template", m.isMap,
		action.Action{ID: "template.place", Title: "Place Template…", Icon: themes.IconEntity, Run: action.NoError(m.askPlace)},
		action.Action{
			ID: "template.save", Title: "Save as Template…", Icon: themes.IconLink, Run: action.NoError(m.askSave),
			Enabled: func() bool { return m.isMap() && len(m.Doc().Selection.IDs()) == 1 && m.selected() != nil },
			Needs:   "Select one entity of a Tiled map",
		},
	).Needs("Open a Tiled map").ShownIf(m.isMap)
	m.Actions.Add("Edit/Tiled Template", func() bool { return m.Work.HasDoc() && template.FileOf(m.selected()) != "" },
		action.Action{ID: "template.edit", Title: "Edit Template", Icon: themes.IconEdit, Run: action.NoError(m.edit)},
		action.Action{ID: "template.detach", Title: "Detach from Template", Icon: themes.IconUnlock, Run: m.OnSelection(detach)},
	).Needs("Select an instance of a template").ShownIf(m.hasTemplates)
}

// edit opens the selected instance's template, with its one entity selected.
func (m templateMenu) edit() {
	file := template.FileOf(m.selected())
	m.Work.Open(file.File(), func(d *workspace.Doc, err error) {
		switch {
		case errors.Is(err, jobs.ErrCancelled):
		case err != nil:
			m.Kit.Alert("Cannot open "+file.Base(), err)
		default:
			for o := range d.Level().Walk(document.ID{}) {
				if e, ok := o.(*document.Entity); ok {
					d.Selection.Set(e.ID)
				}
			}
		}
	})
}

func detach(s *session.Session, ids []document.ID) error {
	return s.Do("Detach "+s.Describe(ids), func(tx *undo.Tx) {
		for _, id := range ids {
			template.Detach(tx, id)
		}
	})
}

// isMap reports whether the level in front is saved as a Tiled map.
func (m templateMenu) isMap() bool { return m.Work.HasDoc() && levelfile.IsTiled(m.Doc().Source) }

func (m templateMenu) hasTemplates() bool {
	return m.isMap() || m.Work.HasDoc() && template.FileOf(m.selected()) != ""
}

// selected returns the first of the selected objects if it is an entity, or nil.
func (m templateMenu) selected() *document.Entity {
	if ids := m.Doc().Selection.IDs(); len(ids) > 0 {
		return m.Doc().Level().Entity(ids[0])
	}
	return nil
}

// askPlace offers the templates in the folders of the map and of its project.
func (m templateMenu) askPlace() {
	d := m.Doc()
	home := document.PathOf(d.Source).Dir()
	folders := []document.Path{home}
	if d.TiledProject != nil {
		folders = slices.Concat(folders, d.TiledProject.Folders)
	}
	choose := func(file string) error {
		t, err := m.Work.Template(d, document.PathOf(file))
		if err == nil {
			entitytool.Template.Set(d.Controller, t)
			d.Use(entitytool.PlaceTemplate)
		}
		return err
	}
	m.Work.Jobs.Run("Looking for templates", func() func() {
		found := files.Find(folders, templateExtensions...)
		return func() {
			var items []kit.Item
			for _, file := range found {
				run := func() { m.Work.Log.Report(choose(file.File())) }
				item := kit.Item{Title: file.Base(), Run: run}
				if file.Dir() != home {
					item.Detail = file.Dir().RelativeTo(home)
				}
				items = append(items, item)
			}
			m.Kit.Pick("Type a template", append(items, kit.Item{Title: "Another File…", Run: func() {
				m.Kit.ChooseFile(kit.FileSpec{
					Title: "Place a template", Verb: "Place", Extensions: templateExtensions, Start: d.Source, Chosen: choose,
				})
			}}))
		}
	})
}

func (m templateMenu) askSave() {
	d, e := m.Doc(), m.selected()
	name := session.Title(e)
	if set := d.Level().Tileset(e.Sprite.Tile.Sheet()); set != nil && set.IsCollection() && e.Name == "" && e.Class == "" {
		picture, _ := set.Art(e.Sprite.Tile.Tile())
		name = workspace.MaterialName(picture)
	}
	m.Kit.ChooseFile(kit.FileSpec{
		Title: "Save as a template", Verb: "Save", Mode: kit.SaveFile, Extensions: templateExtensions,
		Start:  document.PathOf(d.Source).Dir().Resolve(kit.FileName(name, templateExtensions[0])).File(),
		Chosen: func(file string) error { return m.Work.SaveAsTemplate(d, e.ID, document.PathOf(file)) },
	})
}
