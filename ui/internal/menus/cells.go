package menus

import (
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// cellsMenu holds the commands that count in cells.
type cellsMenu struct{ *app.Env }

// Cells adds Go to Cell, Offset Layer and mirror painting to the Tiles menu.
func Cells(e *app.Env) {
	m := cellsMenu{e}
	m.Actions.Add("Tiles", m.Work.HasDoc,
		action.Action{
			ID: "view.go-to-cell", Title: "Go to Cell…", Keys: action.Keys("Ctrl+Alt+G"),
			Enabled: func() bool { return m.gridLayer() != nil }, Run: action.NoError(m.askCell),
			Needs: needsCellLayer,
		},
		action.Action{
			ID: "layer.offset", Title: "Offset Layer…",
			Enabled: func() bool { return command.CanOffset(m.Doc().Layer()) }, Run: action.NoError(m.askOffset),
			Needs: "Choose a tile, value or object layer that no rules draw",
		},
	)
	m.Actions.Add("Tiles", m.OnCells,
		m.mirror("tiles.mirror-x", "Mirror Painting Left and Right", "Shift+X", document.FlipX),
		m.mirror("tiles.mirror-y", "Mirror Painting Top and Bottom", "Shift+Y", document.FlipY),
	).Needs("Choose a tile or value layer")
}

func (m cellsMenu) mirror(id, title string, key action.Key, axis document.Orient) action.Action {
	axes := func() document.Orient { return tiletool.MirrorAxes.Get(m.Doc().Controller) }
	return action.Action{
		ID: id, Title: title, Keys: action.Keys(key),
		Checked: func() bool { return axes()&axis != 0 },
		Run:     action.NoError(func() { tiletool.MirrorAxes.Set(m.Doc().Controller, axes()^axis) }),
	}
}

// gridLayer returns the layer in whose cells the user counts, or nil.
func (m cellsMenu) gridLayer() *document.Layer {
	d := m.Doc()
	if l := d.Layer(); l != nil && l.Kind.HasCells() {
		return l
	}
	return d.FirstLayer(document.LayerKind.HasCells)
}

var anyCell = kit.Range{Min: -document.MaxCoordinate, Max: document.MaxCoordinate, Whole: true}

func (m cellsMenu) askCell() {
	d, layer := m.Doc(), m.gridLayer()
	place := d.Level().Placement(layer)
	cell := layer.Grid.CellAt(place.ToPicture(m.Views.Camera().Target))
	form := m.Kit.Form()
	form.Numbers("Cell", "X Y", anyCell, kit.Float(kit.Bind(&cell.X)), kit.Float(kit.Bind(&cell.Y)))
	m.Kit.Dialog(kit.DialogSpec{Title: "Go to a cell", Body: form.Object, Size: fyne.NewSize(320, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Go", Run: action.NoError(func() {
			m.Views.Cameras().CenterOn(place.ToWorld(layer.Grid.Center(cell)))
			tiletool.PointOut(d.Controller, layer.ID, cell)
		})},
	}})
	kit.EditFirst(form.Object)
}

func (m cellsMenu) askOffset() {
	d := m.Doc()
	offset := edit.Offset{Within: d.Selection.Region().Bounds()}
	all := false
	form := m.Kit.Form()
	form.Numbers("Move by cells", "X Y", anyCell, kit.Float(kit.Bind(&offset.By.X)), kit.Float(kit.Bind(&offset.By.Y)))
	note := "The layer is infinite, so nothing is lost."
	if offset.Within != (image.Rectangle{}) || !d.Level().Settings().Bounds.Empty() || !d.Layer().Bounds.Empty() {
		form.Row("Wrap around", kit.Row(12, m.Kit.Check("X", kit.Bind(&offset.WrapX)), m.Kit.Check("Y", kit.Bind(&offset.WrapY))))
		note = "Tiles that pass the edge are erased, unless they wrap around."
	}
	if !offset.Within.Empty() {
		note = "Only what lies in the selection's rectangle moves. " + note
	}
	form.Row("", m.Kit.Check("All unlocked layers", kit.Bind(&all)))
	form.Note(note)
	m.Kit.Dialog(kit.DialogSpec{Title: "Offset " + d.Layer().Name, Body: form.Object, Size: fyne.NewSize(380, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Offset", Run: func() error {
			ids := []document.ID{d.LayerID()}
			if all {
				ids = offsetLayers(d.Level())
			}
			return command.OffsetLayers(d.Session, ids, offset)
		}},
	}})
	kit.EditFirst(form.Object)
}

func offsetLayers(level *document.Level) (ids []document.ID) {
	for _, l := range level.Layers() {
		if command.CanOffset(l) && !level.Locked(l.ID) && l.MapImage == "" {
			ids = append(ids, l.ID)
		}
	}
	return ids
}
