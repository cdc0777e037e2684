package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/export/inputs"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func (s *shell) addPrefabActions() {
	s.actions.Add("Edit/Prefab", s.work.HasDoc,
		action.Action{
			ID: "prefab.save", Title: "Save as Prefab…", Icon: themes.IconLink, Run: always(s.askSavePrefab),
			Enabled: func() bool { return s.hasObjects() || !s.doc().Region().Empty() },
		},
		action.Action{ID: "prefab.place", Title: "Place Prefab from File…", Icon: themes.IconOpen, Run: always(s.askPlacePrefab)},
		action.Action{ID: "prefab.reload", Title: "Read Prefabs Again", Icon: themes.IconReset, Run: always(s.work.ReloadPrefabs)},
	)
	s.actions.Add("Edit/Prefab", func() bool { return s.hasObjects() && s.doc().Level().InstanceOf(s.doc().Selection()[0]) != nil },
		action.Action{ID: "prefab.edit", Title: "Edit Prefab", Icon: themes.IconEdit, Run: always(func() {
			s.openAll([]string{s.doc().Level().InstanceOf(s.doc().Selection()[0]).Instance.Prefab.File()})
		})},
		action.Action{ID: "prefab.revert", Title: "Revert Instance", Icon: themes.IconReset, Run: func() error {
			return s.eachInstance("Revert instance", func(tx *undo.Tx, g *document.Group) {
				p, err := s.work.Prefabs.Get(g.Instance.Prefab)
				tx.Fail(err)
				if err == nil {
					prefab.Revert(tx, g.ID, p)
				}
			})
		}},
		action.Action{ID: "prefab.unlink", Title: "Unlink Instance", Icon: themes.IconUnlock, Run: func() error {
			return s.eachInstance("Unlink instance", func(tx *undo.Tx, g *document.Group) { prefab.Unlink(tx, g.ID) })
		}},
	)
}

// eachInstance edits the instances that the selection is or lies in, as one step.
func (s *shell) eachInstance(step string, change func(*undo.Tx, *document.Group)) error {
	d := s.doc()
	var groups []*document.Group
	for _, id := range d.Selection() {
		if g := d.Level().InstanceOf(id); g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return d.Do(step, func(tx *undo.Tx) {
		for _, g := range groups {
			change(tx, g)
		}
	})
}

func (s *shell) askPlacePrefab() {
	s.kit.ChooseFile(kit.FileSpec{
		Title: "Place a prefab", Verb: "Place", Extensions: []string{prefab.Extension},
		Chosen: func(file string) error {
			err := s.work.ChoosePrefab(s.doc(), document.PathOf(file))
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

// ingredient is something that may go into a prefab.
type ingredient struct {
	title   string
	wanted  bool
	objects []document.ID
	layer   *document.Layer
}

// ingredients lists the selected objects, and what the selected cells hold: each
// layer's tiles, and the objects that stand there.
func ingredients(d *workspace.Doc) (list []*ingredient) {
	level, cells := d.Level(), d.Region()
	if ids := d.Selection(); len(ids) > 0 {
		list = append(list, &ingredient{title: "The selection: " + d.Describe(ids), wanted: true, objects: ids})
	}
	grid := d.Layer()
	if grid == nil || !grid.Kind.HasCells() {
		grid = document.NewLayer(document.ID{}, document.TileLayer, "", level.Settings())
	}
	var standing []document.ID
	for _, l := range slices.Backward(level.Layers()) {
		place := level.Placement(l)
		usable := (!place.Hidden || l.Kind == document.ValueLayer) && !place.Locked && place.Parallax == level.Placement(grid).Parallax
		if cells.Empty() || l.Plane != grid.Plane {
			continue
		}
		if tiles, loose := (edit.Cutout{Level: level, Layer: l, Region: cells}).Count(); tiles+loose > 0 && l.Grid == grid.Grid {
			list = append(list, &ingredient{title: fmt.Sprintf("Cells of %s: %d", l.Name, tiles+loose), wanted: usable, layer: l})
		}
		if l.Kind != document.ObjectLayer || !usable {
			continue
		}
		for _, id := range level.Children(l.ID) {
			box := d.Tables.BoundsOf(level, []document.ID{id})
			if !box.Empty() && !level.Locked(id) &&
				!slices.Contains(d.Selection(), id) && cells.Has(grid.Grid.CellAt(level.Placement(grid).ToPicture(box.Center()))) {
				standing = append(standing, id)
			}
		}
	}
	if len(standing) > 0 {
		list = append(list, &ingredient{
			title: "Standing on those cells: " + d.Describe(standing), wanted: len(d.Selection()) == 0, objects: standing,
		})
	}
	return list
}

func (s *shell) askSavePrefab() {
	d, form := s.doc(), s.kit.Form()
	name := "prefab"
	folder := ""
	replace := true
	list := ingredients(d)
	if ids := d.Selection(); len(ids) == 1 {
		name = d.Describe(ids)
	}
	if d.Folder() != "" {
		folder = d.Folder().Resolve("prefabs").File()
	}
	field := s.kit.Field(kit.Bind(&name))
	form.LabelWidth = 56
	form.Row("Name", field).Row("Folder", s.folderButton(&folder, form.Update))
	form.Heading("What goes in")
	for _, in := range list {
		form.Add(s.kit.Check(in.title, kit.Bind(&in.wanted)))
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
		file, part := filepath.Join(folder, name+prefab.Extension), prefab.Selection{Cells: d.Region()}
		if _, err := os.Stat(file); err == nil && confirmed != file {
			confirmed = file
			return fmt.Errorf("there is a prefab named %s already; save again to replace it, and all its instances", name)
		}
		for _, in := range list {
			if in.wanted && in.layer != nil {
				part.Layers = append(part.Layers, in.layer.ID)
			} else if in.wanted {
				part.Objects = append(part.Objects, in.objects...)
			}
		}
		outputs := []inputs.Output{{File: file, Updates: []paths.Kind{paths.Prefab}}}
		return s.work.UnlessUsed(d, d.Inputs(), outputs, s.guarded("save", file, func() error {
			err := s.work.SavePrefab(d, part, file, replace)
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
