// Package browser holds the panels that things to paint and place are picked
// from: tiles with their autotiles and values, entity classes, and materials.
package browser

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/workspace"
)

// TilesPanel describes the panel of tilesets.
var TilesPanel = app.Panel{
	ID: string(tool.TilesPanel), Title: "Tiles", Side: app.LowerRight, Enlarges: true, Serves: (*workspace.Doc).UsesTiles, New: newTiles,
}

// Tiles is the panel of a level's tilesets. On a value layer it lists the values.
type Tiles struct {
	app.Content

	kit       *kit.Kit
	actions   *action.Registry
	work      *workspace.Workspace
	view      *sheet.View
	autotiles *autotiles
	key       document.SheetKey
	// shown is what the view's model was made from.
	shown struct {
		set     *document.Tileset
		palette *document.Palette
	}
	picked map[image.Point]bool
	stamp  document.Cell // the first of the stamp, when it was last looked at
}

func newTiles(e *app.Env) app.View {
	k := e.Kit
	w := e.Work
	actions := e.Actions
	t := &Tiles{kit: k, actions: actions, work: w, view: sheet.NewView(k), autotiles: newAutotiles(k, w, actions)}
	t.view.OnPress, t.view.SlotTip = t.press, t.tip
	t.view.Selected = func(slot image.Point) bool { return t.picked[slot] }

	chooser := k.Button(kit.ButtonSpec{Look: kit.Raised, Tip: "Tileset", Title: t.title, Menu: func() []kit.Item {
		return append(t.sheets(), actions.Items("", "tileset.add", "tileset.import", "tileset.extract", "tileset.remove")...)
	}})
	zoom := func(icon themes.Icon, tip string, steps int) fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{Icon: icon, Tip: tip + " (Ctrl+wheel)", Run: func() { t.view.Zoom(steps) }})
	}
	top := kit.Row(0, kit.Grow(chooser), zoom(themes.IconZoomOut, "Smaller", -1), zoom(themes.IconZoomIn, "Larger", 1),
		k.Button(actions.Button("tileset.edit")), k.Button(actions.Button("tileset.add")))
	palettes := kit.Pad(4, 2, kit.Row(0, kit.Grow(k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconPalette, Tip: "The palette that picked tiles are painted in", Title: t.paletteTitle,
		Menu: func() []kit.Item { return append(t.palettes(), actions.Items("", "palette.apply", "palette.edit")...) },
	})), k.Button(actions.Button("palette.edit"))))
	problem := kit.Pad(6, 0, kit.Note(t.problem, kit.Style{Color: kit.WarningColor}))
	tiles := kit.Column(0, kit.Pad(4, 3, top), problem, kit.Grow(t.view), palettes, t.autotiles.object)

	add := actions.Button("tileset.add")
	add.Text, add.Look = "Add a tileset from an image…", kit.Raised
	empty := kit.Pad(10, 14, kit.Column(8, kit.Note(func() string {
		return "This level has no tileset yet. Add one, or drop an image on the window."
	}, kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter}), k.Button(add)))
	values := newValues(k, w)
	t.Object = kit.Free(func(r kit.Rect) {
		t.autotiles.panel = fyne.NewSize(r.W, r.H)
		r.Place(tiles)
		r.Place(empty)
		r.Place(values)
	}, tiles, empty, values)
	t.Object = withRuleBar(e, t.Object)

	w.Listen(session.Resources|session.Tooling|session.Selected, func(changed session.Aspect) {
		d := w.Doc()
		if d == nil {
			return
		}
		t.follow(changed)
		onValues := d.Layer() != nil && d.Layer().Kind == document.ValueLayer
		kit.Show(values, onValues)
		kit.Show(tiles, !onValues && t.key != 0)
		kit.Show(empty, !onValues && t.key == 0)
		kit.Show(palettes, t.indexed())
		top.Refresh()
		palettes.Refresh()
		problem.Refresh()
		kit.Relayout(tiles)
	})
	return t
}

// Sheet returns the key of the tileset that is shown, or 0.
func (t *Tiles) Sheet() document.SheetKey { return t.key }

// ShowSheet shows a tileset.
func (t *Tiles) ShowSheet(key document.SheetKey) {
	t.key = key
	t.view.Fit()
	t.work.Touch(session.Resources)
}

func (t *Tiles) follow(changed session.Aspect) {
	d := t.work.Doc()
	level, stamp := d.Level(), d.Stamp.Pattern()
	var first document.Cell
	if len(stamp.Cells) > 0 && !stamp.IsValues() {
		first = stamp.Cells[0].Cell.Art()
	}
	// A stamp taken from the map brings its sheet to the front.
	taken := first != t.stamp && first != 0
	t.stamp = first
	if taken && first.Sheet() != t.key {
		t.ShowSheet(first.Sheet())
	}
	if level.Sheet(t.key) == nil || changed&workspace.Switched != 0 && first == 0 {
		t.key = 0
		if len(level.Sheets()) > 0 {
			t.ShowSheet(level.Sheets()[0].Key)
		}
	}
	if d.Active() == tiletool.Autotile && level.Tileset(d.Stamp.Autotile().Sheet) == nil {
		t.takeFirstAutotile()
	}
	set, palette := level.Tileset(t.key), level.Palette(d.Stamp.Palette())
	if set != t.shown.set || palette != t.shown.palette || changed&(workspace.Switched|workspace.Art) != 0 {
		t.shown.set = set
		t.shown.palette = palette
		t.autotiles.key = 0
		t.view.SetModel(sheet.NewModel(t.work.Assets, level, t.key, d.Stamp.Palette()))
	}
	t.autotiles.show(t.key)

	t.picked = map[image.Point]bool{}
	if m := t.view.Model(); m != nil && !d.Stamp.FillsAutotile() {
		for _, c := range d.Stamp.Tiles() {
			if slot, ok := m.SlotOf(c.Tile()); ok && c.Sheet() == t.key {
				t.picked[slot] = true
				if taken && len(stamp.Cells) == 1 {
					t.view.Reveal(slot)
				}
			}
		}
	}
	t.view.Update()
}

// takeFirstAutotile gives the autotile brush something to paint, from the sheet shown if it can.
func (t *Tiles) takeFirstAutotile() {
	d := t.work.Doc()
	for _, s := range append([]*document.Sheet{d.Level().Sheet(t.key)}, d.Level().Sheets()...) {
		if s == nil || d.Level().Tileset(s.Key) == nil {
			continue
		}
		for i, set := range d.Level().Tileset(s.Key).Terrains {
			if len(set.Terrains) > 0 {
				t.ShowSheet(s.Key)
				tiletool.ChooseAutotile(d.Controller, session.AutotileChoice{Sheet: s.Key, Set: i, Autotile: uint8(len(set.Terrains))})
				return
			}
		}
	}
}

func (t *Tiles) press(p sheet.Press) (moved func(sheet.Spot), released func()) {
	if p.Secondary {
		return nil, func() { t.menu(p) }
	}
	var kept []image.Point
	for slot := range t.picked {
		if p.Add || p.Range {
			kept = append(kept, slot)
		}
	}
	removing := p.Add && t.picked[p.Slot]
	last := image.Pt(-1, -1)
	moved = func(to sheet.Spot) {
		if to.Slot == last {
			return
		}
		last = to.Slot
		dragged := edit.RegionOf(edit.Rectangle(edit.Span(p.Slot, to.Slot)))
		how := edit.Unite
		if removing {
			how = edit.Subtract
		}
		entitytool.PickTiles(t.work.Doc().Controller, t.pattern(edit.RegionOf(slices.Values(kept)).Combined(how, dragged)))
	}
	moved(p.Spot)
	return moved, nil
}

// pattern returns the stamp of some slots of the sheet.
func (t *Tiles) pattern(slots *edit.Region) edit.Pattern {
	d := t.work.Doc()
	grid := d.Level().Settings().Grid
	if l := d.Layer(); l != nil {
		grid = l.Grid
	}
	var pattern edit.Pattern
	corner := slots.Bounds().Min
	for slot := range slots.All() {
		if id, ok := t.view.Model().Tile(slot); ok {
			cell := document.TileCell(t.key, id)
			if t.indexed() {
				cell = cell.WithPalette(d.Stamp.Palette())
			}
			pattern.Cells = append(pattern.Cells, document.PlacedCell{At: grid.ToLattice(slot.Sub(corner)), Cell: cell})
		}
	}
	return pattern.Centered()
}

func (t *Tiles) tip(slot image.Point) string {
	id, _ := t.view.Model().Tile(slot)
	tile := t.shown.set.Tile(id)
	parts := []string{fmt.Sprintf("Tile %d, %d", id.Place().X, id.Place().Y)}
	if tile.Image != "" {
		parts[0] = tile.Image.Base()
	}
	if tile.Class != "" {
		parts = append(parts, tile.Class)
	}
	if tile.Collision != document.Passable {
		parts = append(parts, [...]string{
			document.SolidTile: "solid", document.OneWay: "one-way", document.ShapedSolid: "collision shapes",
		}[tile.Collision])
	}
	if len(tile.Animation.Frames) > 0 {
		parts = append(parts, "animated")
	}
	if tile.Weight != 1 {
		parts = append(parts, "weight "+kit.FormatNumber(tile.Weight))
	}
	return strings.Join(parts, " · ")
}

func (t *Tiles) title() string {
	if d := t.work.Doc(); d != nil && d.Level().Sheet(t.key) != nil {
		return session.Title(d.Level().Sheet(t.key))
	}
	return "No tileset"
}

func (t *Tiles) problem() string {
	switch m := t.view.Model(); {
	case t.key == 0:
	case m == nil:
		return "The tileset's file could not be read."
	case m.Err != nil:
		return "The image " + t.shown.set.Image.Base() + " could not be read."
	}
	return ""
}

func (t *Tiles) sheets() (items []kit.Item) {
	for _, s := range t.work.Doc().Level().Sheets() {
		item := kit.Item{Title: session.Title(s), Checked: s.Key == t.key, Run: func() { t.ShowSheet(s.Key) }}
		if s.File != "" {
			item.Detail = "shared"
		}
		items = append(items, item)
	}
	return items
}

// indexed reports whether palettes can colour the sheet that is shown.
func (t *Tiles) indexed() bool {
	if t.shown.set == nil || t.shown.set.IsCollection() {
		return false
	}
	picture, err := t.work.Assets.Image(t.shown.set.Image)
	return err == nil && picture.Indexed != nil
}

func (t *Tiles) paletteTitle() string {
	if t.shown.palette != nil {
		return session.Title(t.shown.palette)
	}
	return "The sheet's own colours"
}

func (t *Tiles) palettes() []kit.Item {
	d := t.work.Doc()
	items := []kit.Item{{Title: "The sheet's own colours", Checked: t.shown.palette == nil, Run: func() { d.Stamp.SetPalette(0) }}}
	for _, p := range d.Level().Palettes() {
		items = append(items, kit.Item{Title: session.Title(p), Checked: p == t.shown.palette, Run: func() { d.Stamp.SetPalette(p.Key) }})
	}
	return items
}
