package tilepick

import (
	"errors"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/assets"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
)

// Picker offers the tilesets of a level, and any other image.
type Picker struct {
	Kit    *kit.Kit
	Assets asset.Source
	Level  func() *document.Level
	// Near, if set, gives the image to open on while no part is chosen.
	Near func() document.Path
	// Unset, if set, is what a sprite's button calls the picture that shows while none is chosen.
	Unset string
}

// Button returns a button that shows a part and chooses another.
func (p Picker) Button(title string, value kit.Binding[Part]) fyne.CanvasObject {
	var pictures Pictures
	now := func() Part {
		part, _ := value.Get()
		return part
	}
	return p.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Tip: "Pick a tile, or a block of tiles, from a sheet",
		Picture: func() image.Image { return pictures.Of(p.Assets, now()) },
		Title: func() string {
			switch part, uniform := value.Get(); {
			case !uniform:
				return "mixed"
			case part.Image == "":
				return "Pick…"
			default:
				return part.String()
			}
		},
		Run: func() { p.Ask(title, now(), value.Set) },
	})
}

// source is a tileset to pick from.
type source struct {
	name string
	set  *document.Tileset
	key  document.SheetKey
	// loose is set for an image that is no tileset of the level, whose tile size the user gives.
	loose bool
}

// dialog is the state of one choice.
type dialog struct {
	Picker
	sources []source
	shown   int
	// block is the slots that are picked.
	block image.Rectangle
	view  *sheet.View
	bar   *fyne.Container
	size  fyne.CanvasObject
	// onShow, if set, is called when another source is shown.
	onShow func()
}

func (p Picker) newDialog() *dialog {
	d := &dialog{Picker: p, view: sheet.NewView(p.Kit)}
	level := p.Level()
	for _, s := range level.Sheets() {
		if set := level.Tileset(s.Key); set != nil {
			d.sources = append(d.sources, source{name: s.Name, set: set, key: s.Key})
		}
	}
	return d
}

// Ask opens the dialog on a part, and gives the choice to chosen.
func (p Picker) Ask(title string, now Part, chosen func(Part)) {
	d := p.newDialog()
	d.view.Selected = func(slot image.Point) bool { return slot.In(d.block) }
	d.view.OnPress = d.press
	body := kit.Column(4, d.newBar(), kit.Grow(kit.On(kit.InputBackground, d.view)))
	choose := func() error {
		part, err := d.part()
		if err == nil {
			chosen(part)
		}
		return err
	}
	p.Kit.Dialog(kit.DialogSpec{
		Title: title, Body: body, Size: fyne.NewSize(560, 520),
		Aside: kit.Text("Click a tile, or drag over a block", kit.Style{Color: kit.Muted}),
		Answers: []kit.Answer{kit.Cancel(), {Title: "None", Run: func() error {
			chosen(Part{})
			return nil
		}}, {Title: "Choose", Run: choose}},
	})
	d.start(now)
}

func (d *dialog) newBar() fyne.CanvasObject {
	k := d.Kit
	sources := k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconTileset, Enabled: func() bool { return len(d.sources) > 0 },
		Title: func() string {
			if len(d.sources) == 0 {
				return "The level has no tileset"
			}
			return d.sources[d.shown].name
		},
		Menu: func() (items []kit.Item) {
			for i, s := range d.sources {
				items = append(items, kit.Item{Title: s.name, Checked: i == d.shown, Run: func() { d.show(i) }})
			}
			return items
		},
	})
	other := k.Button(kit.ButtonSpec{Look: kit.Raised, Icon: themes.IconOpen, Text: "Other Image…", Run: func() {
		k.ChooseFile(kit.FileSpec{
			Title: "Choose an image", Verb: "Choose", Extensions: assets.ImageExtensions(),
			Chosen: func(file string) error { return d.addImage(document.PathOf(file), d.Level().Settings().Grid.Cell) },
		})
	}})
	d.size = kit.Sized(130, 0, k.Numbers("W H", kit.Range{Min: 1, Max: 4096, Whole: true},
		d.side(func(p *image.Point) *int { return &p.X }), d.side(func(p *image.Point) *int { return &p.Y })))
	d.size.Hide()
	d.bar = kit.Row(4, kit.Grow(sources), d.size, other)
	return d.bar
}

// side binds a control to one side of the tiles of a loose image.
func (d *dialog) side(of func(*image.Point) *int) kit.Binding[float64] {
	return kit.Float(kit.Accessors(func() int {
		if len(d.sources) == 0 {
			return 0
		}
		return *of(&d.sources[d.shown].set.TileSize)
	}, func(n int) {
		*of(&d.sources[d.shown].set.TileSize) = n
		d.show(d.shown)
	}))
}

func (d *dialog) addImage(file document.Path, tile image.Point) error {
	decoded, err := d.Assets.Image(file)
	if err != nil {
		return err
	}
	size := decoded.RGBA.Rect.Size()
	tile = image.Pt(min(tile.X, size.X), min(tile.Y, size.Y))
	if decoded.Animation != nil {
		tile = decoded.Frame(0).Size()
	}
	d.sources = append(d.sources, source{name: file.Base(), set: &document.Tileset{Image: file, TileSize: tile}, loose: true})
	d.show(len(d.sources) - 1)
	return nil
}

// start shows the source of a part, with the part picked.
func (d *dialog) start(now Part) {
	marks := now.Image != ""
	if !marks && d.Near != nil {
		now.Image = d.Near()
	}
	i := slices.IndexFunc(d.sources, func(s source) bool {
		return s.set.Image == now.Image || slices.ContainsFunc(s.set.Tiles, func(t document.Tile) bool { return t.Image == now.Image })
	})
	tile := d.Level().Settings().Grid.Cell
	if !now.Rect.Empty() {
		tile = now.Rect.Size()
	}
	switch {
	case now.Image != "" && i >= 0:
		d.show(i)
	case now.Image != "" && d.addImage(now.Image, tile) == nil:
	case len(d.sources) > 0:
		d.show(0)
		return
	default:
		return
	}
	for slot := range edit.Rectangle(image.Rectangle{Max: d.view.Model().Span}) {
		if part := d.partIn(slot); marks && part.Image == now.Image && (now.Rect.Empty() || part.Rect.In(now.Rect)) {
			d.block = d.block.Union(document.CellRect(slot))
		}
	}
	d.view.Update()
}

func (d *dialog) show(i int) {
	d.shown, d.block = i, image.Rectangle{}
	alone := document.NewLevel(document.NewSettings(document.NewID()))
	s := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: 1, Tileset: d.sources[i].set}
	alone.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: s.ID, New: s}}})
	d.view.SetModel(sheet.NewModel(d.Assets, alone, s.Key, 0))
	d.view.Fit()
	kit.Show(d.size, d.sources[i].loose)
	if d.onShow != nil {
		d.onShow()
	}
	d.bar.Refresh()
}

func (d *dialog) press(p sheet.Press) (moved func(sheet.Spot), released func()) {
	moved = func(to sheet.Spot) {
		d.block = edit.Span(p.Slot, to.Slot)
		if d.sources[d.shown].set.IsCollection() { // its tiles are images of their own
			d.block = document.CellRect(to.Slot)
		}
		d.view.Update()
	}
	moved(p.Spot)
	return moved, nil
}

func (d *dialog) partIn(slot image.Point) (part Part) {
	if id, ok := d.view.Model().Tile(slot); ok {
		part.Image, part.Rect = d.sources[d.shown].set.Art(id)
	}
	return part
}

// part returns the rectangle around the picked tiles.
func (d *dialog) part() (whole Part, err error) {
	for slot := range edit.Rectangle(d.block) {
		if part := d.partIn(slot); part.Image != "" {
			whole = Part{part.Image, whole.Rect.Union(part.Rect)}
		}
	}
	if whole.Image == "" {
		return whole, errors.New("click a tile first")
	}
	return whole, nil
}
