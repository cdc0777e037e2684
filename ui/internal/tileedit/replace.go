package tileedit

import (
	"errors"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// ReplaceTile asks for two tiles, and shows the second wherever the first shows.
func ReplaceTile(k *kit.Kit, w *workspace.Workspace) error {
	d := w.Doc()
	level, pictures := d.Level(), &parts.Pictures{Work: w}
	const thisLayer, allLayers = 0, 1
	scope := thisLayer
	if d.Layer() == nil || d.Layer().Kind != document.TileLayer {
		scope = allLayers
	}
	layers := func() (list []*document.Layer) {
		for _, l := range level.Layers() {
			if l.Kind == document.TileLayer && !level.Locked(l.ID) && (scope == allLayers || l == d.Layer()) {
				list = append(list, l)
			}
		}
		return list
	}
	var from, to *parts.Picker
	var heads, aside fyne.CanvasObject
	found := ""
	changed := func() {
		found = "Pick the tile to replace."
		if !from.Cell().Empty() {
			found = "It shows in " + parts.Count(edit.CountTile(level, layers(), from.Cell()), "cell") + "."
		}
		heads.Refresh()
		aside.Refresh()
	}
	from, to = parts.NewPicker(k, w, false, changed), parts.NewPicker(k, w, false, changed)
	stamp, _ := d.Stamp.FirstTile() // without a stamp nothing is picked
	from.Pick(tileInQuestion(d))
	to.Pick(stamp)
	head := func(title string, p *parts.Picker) fyne.CanvasObject {
		return kit.Grow(kit.Row(10, pictures.Preview(72, p.Cell),
			kit.Grow(kit.Column(0, kit.Spacer(), kit.Text(title, kit.Style{Bold: true}), kit.NewLabel(func() string {
				if p.Cell().Empty() {
					return "Click a tile below"
				}
				return parts.TileName(level.Tileset(p.Cell().Sheet()), p.Cell().Tile())
			}, kit.Style{Color: kit.Muted}), kit.Spacer()))))
	}
	heads = kit.Row(12, head("Replace", from), head("With", to))
	aside = kit.Row(8, kit.Sized(170, 0, k.Choice(kit.Bind(&scope, changed), "On this layer", "On all unlocked layers")),
		kit.Grow(kit.NewLabel(func() string { return found }, kit.Style{Color: kit.Muted})))
	changed()
	k.Dialog(kit.DialogSpec{
		Title: "Replace a tile", Size: fyne.NewSize(820, 580), Aside: aside,
		Body: kit.Column(8, heads, kit.Grow(kit.Row(12, kit.Grow(from.Object), kit.Grow(to.Object)))),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Replace", Run: func() error {
			switch {
			case from.Cell().Empty() || to.Cell().Empty() || from.Cell() == to.Cell():
				return errors.New("pick two different tiles")
			case edit.CountTile(level, layers(), from.Cell()) == 0:
				return errors.New("that tile shows on no unlocked layer that you chose")
			}
			count := 0
			err := d.Do("Replace tile", func(tx *undo.Tx) { count = edit.ReplaceTile(tx, layers(), from.Cell(), to.Cell()) })
			if err == nil {
				w.Log.Infof("Replaced the tile in %s", parts.Count(count, "cell"))
			}
			return err
		}}},
	})
	return nil
}

// tileInQuestion returns the first selected tile, or else the one under the pointer.
func tileInQuestion(d *workspace.Doc) document.Cell {
	if d.Layer() == nil {
		return 0
	}
	for p := range d.Selection.Region().All() {
		if c := d.Level().Cell(d.Layer().ID, p); !c.Empty() {
			return c
		}
	}
	if p, ok := tool.CellUnderPointer(d.Controller); ok {
		return d.Level().Cell(d.Layer().ID, p)
	}
	return 0
}
