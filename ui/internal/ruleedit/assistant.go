package ruleedit

import (
	"errors"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules/assist"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// sampleShape has every part at least once.
var sampleShape = []string{
	"................",
	".######...####..",
	"########........",
	"###..###..#...#.",
	"###..####.#.....",
	"#########.#.####",
	".#######..######",
	"...###....######",
}

// assistant is the dialog that makes the rules of one value from a few picked tiles.
type assistant struct {
	subject
	// source and layer are as in [rulecmd.Addition].
	source, layer document.ID
	grid          document.Grid
	// values are the source's, and one more that it could be given.
	values []document.NamedValue
	sheet  document.SheetKey
	picks  assist.Picks
	// part is the slot that the next pick fills.
	part assist.Part

	picker  *picker
	preview image.Image
	side    *fyne.Container
	bar     *fyne.Container
}

// openAssistant opens the assistant for a value layer and a rule layer, either of which is made if it is nil.
func (s subject) openAssistant(source *document.Layer, layer document.ID, sheet document.SheetKey) error {
	a := &assistant{subject: s, layer: layer, sheet: sheet, grid: s.Doc().Level().Settings().Grid, part: assist.Top | assist.Left}
	a.values = []document.NamedValue{{Value: 1, Name: "Solid", Color: edit.ValueColor(1)}}
	if source != nil {
		a.source, a.grid = source.ID, source.Grid
		a.values = append(slices.Clone(source.Values), edit.NextValue(source.Values))
	}
	a.picks = assist.Picks{Value: a.values[0].Value, JoinsOutside: true, MirrorX: a.square(), MirrorY: a.square()}
	if stamp := s.Doc().Stamp.Pattern(); source != nil && len(stamp.Cells) == 1 && stamp.IsValues() {
		a.picks.Value = stamp.Cells[0].Cell.Value()
	}
	if a.grid.Kind == document.Hexagonal {
		if layer.IsZero() {
			return a.finish(nil)
		}
		return errors.New("the assistant knows cells with four sides; for hexagons, learn the rules from an example")
	}
	a.picker = newPicker(s, a.pick)
	spec := kit.DialogSpec{
		Title: "Rule assistant", Size: fyne.NewSize(960, 660), Body: a.build(),
		Answers: []kit.Answer{kit.Cancel(), {Title: "Add Rules", Run: func() error {
			if len(a.picks.Rules()) == 0 {
				return errors.New("pick a tile first")
			}
			return a.finish(a.picks.Rules())
		}}},
	}
	if layer.IsZero() {
		spec.Answers = slices.Insert(spec.Answers, 0, kit.Answer{Title: "Start Without Rules", Run: func() error { return a.finish(nil) }})
	}
	s.Kit.Dialog(spec)
	a.update()
	return nil
}

// square reports whether mirroring a tile mirrors the sides of its cell, as the board shows them.
func (a *assistant) square() bool { return a.grid.Kind == document.Orthogonal }

func (a *assistant) value() document.NamedValue { return legend{values: a.values}.value(a.picks.Value) }

func (a *assistant) build() fyne.CanvasObject {
	k := a.Kit
	a.bar = kit.Row(2, kit.Grow(k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconTileset, Title: func() string { return a.sheetTitle(a.sheet) },
		Menu: func() []kit.Item {
			return a.sheetItems(a.sheet, func(key document.SheetKey) {
				a.sheet = key
				a.update()
			})
		},
	})), a.picker.zoomButtons())
	check := func(text, tip string, on *bool) fyne.CanvasObject {
		c := k.Check(text, kit.Bind(on, a.update))
		c.TipAt = func(fyne.Position) string { return tip }
		return c
	}
	options := kit.Column(1, kit.Text("For the value", kit.Style{Size: 11, Color: kit.Muted}),
		k.Button(kit.ButtonSpec{Look: kit.Raised, Title: func() string { return a.value().Name }, Menu: a.valueItems}))
	if a.square() {
		options.Add(kit.Text("Make missing parts by", kit.Style{Size: 11, Color: kit.Muted}))
		options.Add(check("Mirroring sideways", "A left edge also serves as the right one", &a.picks.MirrorX))
		options.Add(check("Mirroring upside down", "A top edge also serves as the bottom one", &a.picks.MirrorY))
		options.Add(check("Turning", "A top edge also serves as the left and right ones", &a.picks.Turn))
	}
	options.Add(kit.Text("Draw no edge against", kit.Style{Size: 11, Color: kit.Muted}))
	options.Add(check("Other values", "The shape joins whatever else is painted beside it", &a.picks.JoinsAll))
	options.Add(check("The level's border", "The shape goes on beyond the level", &a.picks.JoinsOutside))
	a.side = kit.Column(8, kit.Sized(0, 34, kit.Note(a.instruction, kit.Style{})),
		kit.Row(18, newBoard(a), kit.Grow(options)), kit.Grow(newPreview(&a.preview)))
	return kit.Row(14, kit.Sized(388, 0, kit.Column(4, a.bar, kit.Grow(a.picker.view))), kit.Grow(a.side))
}

func (a *assistant) valueItems() (items []kit.Item) {
	for i, v := range a.values {
		item := kit.Item{Title: legend{values: a.values}.value(v.Value).Name, Checked: v.Value == a.picks.Value, Run: func() {
			a.picks.Value = v.Value
			a.update()
		}}
		if i == len(a.values)-1 {
			item.Detail = "new"
		}
		items = append(items, item)
	}
	return items
}

func (a *assistant) instruction() string {
	if len(a.picks.Rules()) == 0 && a.part == assist.Top|assist.Left {
		return "Drag over a box of tiles on the sheet, from its top left corner. Half a box will do, since the rest is mirrored. " +
			"Or click a slot, and then its tile."
	}
	return a.part.String() + ": click its tile on the sheet. For variants, drag along a row or Ctrl-click.\n" +
		"A right click empties a slot. Slots may stay empty."
}

// pick gives tiles to the selected slot. A block of several rows and columns is laid over the board from that slot on.
func (a *assistant) pick(slots image.Rectangle, add bool) {
	give := func(part assist.Part, tiles []document.RuleTile) {
		if !add {
			a.picks.Tiles[part] = nil
		}
		for _, t := range tiles {
			if i := slices.Index(a.picks.Tiles[part], t); i >= 0 {
				a.picks.Tiles[part] = slices.Delete(a.picks.Tiles[part], i, i+1)
			} else {
				a.picks.Tiles[part] = append(a.picks.Tiles[part], t)
			}
		}
	}
	if a.areVariants(slots.Size()) {
		give(a.part, a.picker.tilesIn(slots))
	} else {
		corner := a.part.Layout()
		if slots.Dx() > 1 && slots.Dy() >= 3 { // only the box is that large
			corner = image.Point{}
			a.part = assist.Fill // which is what most often wants another tile, or variants
		}
		for slot := range edit.Rectangle(slots) {
			if part, ok := assist.PartInLayout(corner.Add(slot.Sub(slots.Min))); ok {
				give(part, a.picker.tilesIn(document.CellRect(slot)))
			}
		}
	}
	a.update()
}

// areVariants reports whether a block of a size is meant for the selected slot alone.
func (a *assistant) areVariants(size image.Point) bool {
	switch a.part {
	case assist.Top | assist.Left | assist.Right: // a pillar is dragged from its top
		return size.Y == 1
	case assist.Top | assist.Bottom | assist.Left: // and a bar from its left end
		return size.X == 1
	case assist.Fill:
		return size.X == 1 || size.Y < 3
	default:
		return min(size.X, size.Y) == 1
	}
}

func (a *assistant) update() {
	a.picker.show(a.sheet, slices.Concat(a.picks.Tiles[:]...), false)
	shape := image.Rect(0, 0, len(sampleShape[0]), len(sampleShape))
	sample := rulecmd.Sample{Grid: a.grid, Bounds: shape.Inset(-1)}
	if set := a.Doc().Level().Tileset(a.sheet); set != nil && a.square() && !set.IsCollection() {
		sample.Grid.Cell = set.TileSize
	}
	sample.Value = func(p image.Point) document.Cell {
		if p.In(shape) && sampleShape[p.Y][p.X] == '#' {
			return document.ValueCell(a.picks.Value)
		}
		return 0
	}
	tiles, err := rulecmd.Try(sample, a.sheet, a.picks.Rules())
	a.Work.Log.Report(err)
	sample.Bounds = shape
	a.preview = a.samplePicture(sample, legend{values: a.values}, tiles)
	a.bar.Refresh()
	a.side.Refresh()
}

// finish adds the rules, and leaves the user with the value to paint and the rules in sight.
func (a *assistant) finish(list []document.Rule) error {
	value := a.value()
	added, err := rulecmd.Add(a.Doc().Session, rulecmd.Addition{
		Source: a.source, Layer: a.layer, Sheet: a.sheet, Values: []document.NamedValue{value}, Name: value.Name, Rules: list,
	})
	if err != nil {
		return err
	}
	a.paintValue(added.Source, value.Value)
	a.showAdded(added)
	a.Work.Log.Infof("Paint %s in the level, and the rules tile it", value.Name)
	return nil
}
