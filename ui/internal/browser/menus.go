package browser

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/workspace"
)

// ClassItems returns an item for each class whose entities need no brushes.
func ClassItems(level *document.Level, chosen func(*document.Class)) (items []kit.Item) {
	for _, c := range level.Classes() {
		if !c.Solid && c.Name != "worldspawn" {
			items = append(items, kit.Item{Title: c.Name, Detail: c.Description, Run: func() { chosen(c) }})
		}
	}
	return items
}

// selecting returns the item that selects the objects which match, of those that a click could.
func selecting(d *workspace.Doc, title string, matches func(document.Object) bool) kit.Item {
	var ids []document.ID
	for o := range d.Level().Walk(document.ID{}) {
		if id := o.Head().ID; matches(o) && !d.Level().Hidden(id) && !d.Level().Locked(id) {
			ids = append(ids, id)
		}
	}
	return kit.Item{Title: title, Icon: themes.IconSelect, Detail: fmt.Sprint(len(ids), " found"), Disabled: len(ids) == 0, Run: func() {
		d.Use(objecttool.Select)
		d.Selection.Set(ids...)
	}}
}

// selectingCells returns the item that selects the cells of the active layer that show a tile or hold a value.
func selectingCells(d *workspace.Doc, art document.Cell) kit.Item {
	layer := d.Layer()
	return kit.Item{
		Title: "Select Its Cells on This Layer", Icon: themes.IconSelectSame, Disabled: layer == nil || !layer.Kind.HasCells(),
		Run: func() {
			d.Use(tiletool.SelectSame)
			d.Selection.SetRegion(edit.RegionOf(func(yield func(image.Point) bool) {
				for at, c := range d.Level().Cells(layer.ID) {
					if c.Art() == art && !yield(at) {
						return
					}
				}
			}))
		},
	}
}

func (p *entities) menu(c kit.Click) (items []kit.Item) {
	if c.Index < 0 {
		return nil
	}
	d, class := p.work.Doc(), p.found[c.Index].Name
	others := slices.DeleteFunc(slices.Clone(d.Selection.IDs()), func(id document.ID) bool {
		e := d.Level().Entity(id)
		return e == nil || e.Class == class
	})
	return []kit.Item{
		{Title: "Place", Icon: themes.IconEntity, Run: func() { p.choose(c) }},
		{Title: "Give It to the Selected Entities", Disabled: len(others) == 0, Run: func() {
			p.work.Log.Report(command.SetClass(d.Session, others, class))
		}},
		selecting(d, "Select Its Entities", func(o document.Object) bool {
			e, ok := o.(*document.Entity)
			return ok && e.Class == class
		}),
		kit.CopyItem("Copy Name", class), {},
	}
}

func (m *materials) itemMenu(c kit.Click) []kit.Item {
	if c.Index < 0 {
		return m.menu()
	}
	d, path := m.work.Doc(), m.found[c.Index].path
	_, named := path.Named()
	same := func(p document.Path) bool { return p == path || named && strings.EqualFold(string(p), string(path)) }
	use := kit.Item{Title: "Use for New Brushes", Icon: themes.IconBrush, Run: func() {
		m.work.Log.Report(command.UseMaterial(d.Session, path))
	}}
	if len(d.Selection.TargetFaces()) > 0 {
		use.Title = "Apply to the Selection"
	}
	return append([]kit.Item{
		use,
		selecting(d, "Select What Wears It", func(o document.Object) bool {
			if b, ok := o.(*document.Brush); ok {
				return slices.ContainsFunc(b.Solid.Faces(), func(f document.Face) bool { return same(f.Material) })
			}
			patch, ok := o.(*document.Patch)
			return ok && same(patch.Material)
		}),
		{Title: "Replace with Another…", Run: func() { askToReplace(m.env, path) }},
		kit.CopyItem("Copy Name", workspace.MaterialName(path)), {},
	}, m.menu()...)
}

func (p *Prefabs) menu(c kit.Click) []kit.Item {
	if c.Index < 0 {
		return nil
	}
	d, file := p.work.Doc(), p.found[c.Index]
	return []kit.Item{
		{Title: "Place", Run: func() { p.work.Log.Report(p.work.Prefabs.Choose(d, file)) }},
		{Title: "Edit", Icon: themes.IconEdit, Run: func() { p.files.Open(file.File()) }},
		selecting(d, "Select Its Instances", func(o document.Object) bool {
			g, ok := o.(*document.Group)
			return ok && g.Instance != nil && g.Instance.Prefab == file
		}),
		kit.CopyItem("Copy Path", file.File()), {},
	}
}

// menu opens that of a tile, which it first picks unless it is picked. Selected
// entities stay so, to be given it as their sprite.
func (t *Tiles) menu(p sheet.Press) {
	d := t.work.Doc()
	entities := slices.DeleteFunc(slices.Clone(d.Selection.IDs()), func(id document.ID) bool { return d.Level().Entity(id) == nil })
	pattern := t.pattern(edit.RegionOf(edit.Rectangle(document.CellRect(p.Slot))))
	if !t.picked[p.Slot] && len(entities) > 0 {
		d.Stamp.Set(pattern)
	} else if !t.picked[p.Slot] {
		entitytool.PickTiles(d.Controller, pattern)
	}
	id, _ := t.view.Model().Tile(p.Slot)
	picture, _ := t.shown.set.Art(id)
	if t.picked[p.Slot] {
		pattern = d.Stamp.Pattern()
	}
	t.kit.Menu(p.At, slices.Concat(
		t.actions.Items("tiles.make-solid", "tiles.make-one-way", "tiles.make-passable", "", "tiles.make-hazard", "tiles.make-ladder",
			"tiles.make-water", ""),
		t.spriteItems(pattern, entities),
		[]kit.Item{{}, selectingCells(d, document.TileCell(t.key, id))},
		t.actions.Items("tiles.replace", "", "tileset.edit", "tileset.add", "tileset.extract", "tileset.remove", ""),
		[]kit.Item{kit.CopyItem("Copy the Image's Path", picture.File())},
	))
}

// spriteItems returns the items that make the picked tiles the sprite of new entities, or of some that there are.
func (t *Tiles) spriteItems(tile edit.Pattern, entities []document.ID) []kit.Item {
	d := t.work.Doc()
	place := func(class *document.Class) { entitytool.ChooseClassWithSprite(d.Controller, class.Name, tile) }
	return []kit.Item{
		{
			Title: "Place as an Entity…", Icon: themes.IconEntity, Disabled: tile.Empty(),
			Run: func() { t.kit.Pick("Type a class", ClassItems(d.Level(), place)) },
		},
		{Title: "Use as the Selection's Sprite", Disabled: tile.Empty() || len(entities) == 0, Run: func() {
			t.work.Log.Report(command.SetSpriteOf(d.Session, entities, tile))
		}},
	}
}
