// Package tileset is the tileset editor: a sheet beside pages for the tileset,
// its tiles, their collision and animation, and its autotiles.
package tileset

import (
	"fmt"
	"image"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/levelfile"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// page is one tab. Only title, content, show and hint are required.
type page struct {
	title   string
	content fyne.CanvasObject
	show    func()
	// hint says what the pointer does on the sheet.
	hint func() string
	// press takes the place of selecting, if it reports that it took the press.
	press    func(sheet.Press) (moved func(sheet.Spot), took bool)
	hover    func(sheet.Spot, bool)
	decorate func(to *image.RGBA, frame image.Rectangle, slot image.Point)
	key      func(fyne.KeyName) bool
	closed   func()
	// unselected pages do not show the selection.
	unselected bool
}

type editor struct {
	*parts.LiveDialog
	key  document.SheetKey
	home document.ID // the sheet in History that embeds the tileset
	file document.Path
	set  *document.Tileset
	cut  string // what the view's model was made from

	view     *sheet.View
	picked   *sheet.Selection
	pictures parts.Pictures
	bar      *fyne.Container
	page     *page
	// asking, if set, takes the next tile that is clicked.
	asking func(document.TileID)
}

// Edit opens the editor of a tileset of the level in front.
func Edit(k *kit.Kit, w *workspace.Workspace, key document.SheetKey) error {
	history, home, err := w.Tilesets.HistoryOf(w.Doc(), key)
	if err != nil {
		return err
	}
	level := w.Doc().Level()
	e := &editor{key: key, home: home, file: level.Sheet(key).File, view: sheet.NewView(k), pictures: parts.Pictures{Work: w}}
	e.LiveDialog = parts.NewLiveDialog(k, w, history, e.refresh)
	e.picked = sheet.Select(e.view, e.refresh)
	e.read()
	if c, err := e.Doc.Stamp.FirstTile(); err == nil && c.Sheet() == key {
		e.picked.Set(c.Tile())
	} else {
		e.picked.Set(e.view.Model().TilesIn(image.Rect(0, 0, 1, 1))...)
	}
	e.wireView()

	pages := []*page{e.tilesetPage(), e.tilePage(), e.collisionPage(), e.animationPage(), e.autotilePage()}
	e.bar = kit.Row(4, kit.Grow(kit.NewLabel(e.hint, kit.Style{Color: kit.Muted})), parts.ZoomButtons(e.view))
	var tabs []kit.Page
	for _, p := range pages {
		tabs = append(tabs, kit.Page{Title: p.title, Content: p.content, OnShow: func() {
			e.page, e.asking = p, nil
			e.refresh()
		}})
	}
	width := float32(380)
	body := k.Split(kit.SplitSpec{Size: &width, FromEnd: true},
		kit.Pad(2, 0, kit.Column(2, e.bar, kit.Grow(parts.Framed(e.view)))), kit.On(kit.Panel, k.Dock(tabs...).Object))
	e.Open(kit.DialogSpec{
		Title: "Tileset editor", Body: body, Size: fyne.NewSize(1920, 1200), Aside: e.destination(),
		OnKey: e.typed, OnShortcut: e.shortcut,
		OnClosed: func() {
			for _, p := range pages {
				if p.closed != nil {
					p.closed()
				}
			}
		},
	})
	return nil
}

func (e *editor) wireView() {
	e.view.Whole = true
	e.view.Selected = func(slot image.Point) bool { return !e.page.unselected && e.picked.Has(slot) }
	e.view.SlotTip = func(slot image.Point) string {
		if e.page.unselected {
			return ""
		}
		return strings.TrimSuffix(parts.TileName(e.set, e.tileIn(slot).ID)+" · "+e.tileIn(slot).Class, " · ")
	}
	e.view.Decorate = func(to *image.RGBA, frame image.Rectangle, slot image.Point) {
		parts.Border(to, image.Rectangle{Min: frame.Min.Sub(image.Pt(1, 1)), Max: frame.Max}, 1, document.Color{A: 40})
		if e.page.decorate != nil {
			e.page.decorate(to, frame, slot)
		}
	}
	e.view.OnHover = func(at sheet.Spot, over bool) {
		if e.page.hover != nil {
			e.page.hover(at, over)
		}
	}
	e.view.OnPress = func(p sheet.Press) (func(sheet.Spot), func()) {
		if answer := e.asking; answer != nil {
			e.asking = nil
			if !p.Secondary {
				answer(e.tileIn(p.Slot).ID)
			}
			e.refresh()
			return nil, nil
		}
		if e.page.press != nil {
			if moved, took := e.page.press(p); took {
				return moved, nil
			}
		}
		return e.picked.Press(p)
	}
}

func (e *editor) hint() string {
	if e.asking != nil {
		return "Click a tile on the sheet. Esc cancels."
	}
	if e.page == nil {
		return ""
	}
	return e.page.hint()
}

func selectingHint() string { return "Click or drag to select tiles. Ctrl adds and takes away." }

func (e *editor) typed(key *fyne.KeyEvent) bool {
	took := e.asking != nil && key.Name == fyne.KeyEscape
	if took {
		e.asking = nil
	}
	took = took || e.page.key != nil && e.page.key(key.Name)
	if took {
		e.refresh()
	}
	return took
}

func (e *editor) shortcut(s fyne.Shortcut) {
	switch {
	case parts.Is(s, "Ctrl+A"):
		e.picked.Set(e.view.Model().TilesIn(image.Rectangle{Max: e.view.Model().Span})...)
		e.refresh()
	case parts.Is(s, "Ctrl+S") && e.file != "":
		e.save()
	}
}

func (e *editor) sheet() *document.Sheet {
	return document.Find[*document.Sheet](e.History.Level(), e.home)
}

// destination says where the edits go, and for a shared file offers to save it.
func (e *editor) destination() fyne.CanvasObject {
	muted := kit.Style{Color: kit.Muted}
	if e.file == "" {
		return kit.Text("This tileset is part of "+e.Doc.Name()+": its changes are undone and saved with the level.", muted)
	}
	save := e.Kit.Button(kit.ButtonSpec{
		Icon: themes.IconSave, Text: "Save", Tip: "Write the file now (Ctrl+S)", Look: kit.Raised, Enabled: e.History.Modified, Run: e.save,
	})
	return kit.Row(8, save, kit.Grow(kit.NewLabel(func() string {
		state := "saved"
		if e.History.Modified() {
			state = "modified"
		}
		return fmt.Sprintf("%s (%s) is shared by levels and has its own undo history. Saving the level saves it too.", e.file.Base(), state)
	}, muted)))
}

func (e *editor) save() {
	e.Kit.UnlessOverwriting(e.Work.Overwrites(e.file), func() {
		e.Work.Jobs.PostWarnings(levelfile.TilesetLosses(e.sheet().Name, e.set, e.file.File()))
		e.ShowError(e.Work.Tilesets.Save(e.file))
		e.Update()
	})
}

// read takes in the tileset as it is now, and lays the sheet out again if its art has changed.
func (e *editor) read() {
	e.set = e.sheet().Tileset
	var cut strings.Builder
	fmt.Fprint(&cut, e.set.Image, e.set.TileSize, e.set.Margin, e.set.Spacing, e.set.ColorKey)
	version := func(file document.Path) {
		if file != "" {
			picture, _ := e.Work.Assets.Image(file) // nil is a version too
			fmt.Fprintf(&cut, "%s %p", file, picture)
		}
	}
	version(e.set.Image)
	for _, t := range e.set.Tiles {
		version(t.Image)
	}
	if cut.String() != e.cut {
		e.cut = cut.String()
		e.pictures.Forget()
		e.view.SetModel(sheet.NewModel(e.Work.Assets, e.Doc.Level(), e.key, 0))
		e.picked.Set(e.picked.Tiles...)
	}
}

func (e *editor) refresh() {
	if s := e.sheet(); s == nil || s.Tileset == nil {
		e.Close()
		return
	}
	e.read()
	e.page.show()
	e.bar.Refresh()
	e.view.Update()
}

func (e *editor) tileIn(slot image.Point) document.Tile {
	id, _ := e.view.Model().Tile(slot)
	return e.set.Tile(id)
}

// first returns the first selected tile, or the zero one.
func (e *editor) first() document.Tile {
	if len(e.picked.Tiles) == 0 {
		return document.Tile{}
	}
	return e.set.Tile(e.picked.Tiles[0])
}

func (e *editor) anyPicked() bool { return len(e.picked.Tiles) > 0 }

func (e *editor) selectionName() string {
	if len(e.picked.Tiles) == 1 {
		return parts.TileName(e.set, e.picked.Tiles[0])
	}
	return parts.Count(len(e.picked.Tiles), "tile") + " selected"
}

func (e *editor) cell(id document.TileID) document.Cell { return document.TileCell(e.key, id) }

func (e *editor) change(step string, change func(*document.Tileset)) {
	e.Do(step, func(tx *undo.Tx) { edit.ChangeTileset(tx, e.home, change) })
}

func (e *editor) changeTiles(step string, ids []document.TileID, change func(*document.Tile)) {
	e.change(step, func(set *document.Tileset) { edit.ChangeTiles(set, ids, change) })
}

// ofSet binds a control to a member of the tileset.
func ofSet[T any](e *editor, name string, at func(*document.Tileset) *T) kit.Binding[T] {
	return kit.Accessors(func() T { return *at(e.set) }, func(v T) {
		e.change("Set "+name, func(set *document.Tileset) { *at(set) = v })
	})
}

// ofTiles binds a control to a member of every selected tile.
func ofTiles[T comparable](e *editor, name string, at func(*document.Tile) *T) kit.Binding[T] {
	return kit.Binding[T]{
		Get: func() (T, bool) {
			first := e.first()
			for _, id := range e.picked.Tiles {
				if tile := e.set.Tile(id); *at(&tile) != *at(&first) {
					return *at(&first), false
				}
			}
			return *at(&first), true
		},
		Set: func(v T) { e.changeTiles("Set "+name, e.picked.Tiles, func(t *document.Tile) { *at(t) = v }) },
	}
}

// interpolateStroke returns the function that visits the spots of a stroke from its start, so closely that it skips no corner.
func interpolateStroke(from sheet.Spot, visit func([]sheet.Spot)) func(sheet.Spot) {
	return func(to sheet.Spot) {
		a, b := parts.Vec(from.Slot).Add(from.Within), parts.Vec(to.Slot).Add(to.Within)
		steps := int(b.Sub(a).Len()*8) + 1
		spots := make([]sheet.Spot, steps)
		for i := range spots {
			p := a.Add(b.Sub(a).Mul(float64(i+1) / float64(steps)))
			spots[i] = sheet.Spot{Slot: parts.Floor(p), Within: p.Sub(parts.Vec(parts.Floor(p)))}
		}
		from = to
		visit(spots)
	}
}
