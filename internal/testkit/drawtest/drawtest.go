// Package drawtest sets up small levels of plainly coloured art, with tables
// that follow every edit, for tests of projection, drawing and picking.
package drawtest

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/terrain"
	"fio-editor/projection"
	"fio-editor/undo"
)

// The colours of the art.
var (
	Red    = document.Color{R: 255, A: 255}
	Green  = document.Color{G: 255, A: 255}
	Blue   = document.Color{B: 255, A: 255}
	Yellow = document.Color{R: 255, G: 255, A: 255}
	White  = document.Color{R: 255, G: 255, B: 255, A: 255}
)

// The tiles of a stage's first sheet, which is indexed and has tiles of 16×16.
var (
	RedTile   = document.TileCell(1, 0)
	GreenTile = document.TileCell(1, 1)
	BlueTile  = document.TileCell(1, 2)
	// QuarteredTile is red and green above blue and yellow.
	QuarteredTile = document.TileCell(1, 3)
	// HalfTile is clear on the left and white on the right.
	HalfTile = document.TileCell(1, 4)
)

// Images is an [asset.Source] in memory.
type Images map[document.Path]*asset.Image

// Image implements [asset.Source].
func (m Images) Image(p document.Path) (*asset.Image, error) {
	if m[p] == nil {
		return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
	}
	return m[p], nil
}

// Model implements [asset.Source]: there are none.
func (m Images) Model(p document.Path) (*asset.Model, error) { return asset.ImagesOnly{}.Model(p) }

// Material implements [asset.Source]: a name is its own path, whatever the libraries.
func (m Images) Material(name string, _ []document.Path) (document.Path, error) {
	_, err := m.Image(document.Path(name))
	return document.Path(name), err
}

// Picture returns an indexed image whose indices are clear, red, green, blue, yellow and white.
func Picture(w, h int, at func(x, y int) document.Color) *asset.Image {
	m := image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{document.Color{}, Red, Green, Blue, Yellow, White})
	for i := range w * h {
		m.Set(i%w, i/w, at(i%w, i/w))
	}
	return asset.NewImage(m)
}

// Plain returns an image of one colour.
func Plain(w, h int, c document.Color) *asset.Image {
	return Picture(w, h, func(int, int) document.Color { return c })
}

// Stage is a level on the floor, with cells of 16×16 and one sheet.
type Stage struct {
	Level       *document.Level
	History     *undo.History
	Tables      *projection.Tables
	Images      Images
	Models      map[document.Path]*asset.Model
	Sheet       *document.Sheet
	TerrainPool terrain.Pool

	t   testing.TB
	ids int
}

// New returns a stage with no layers. Besides its sheet it has the images
// "red", "green" and "blue", which are plain, and "quartered", all of 16×16, and
// the models "red.obj" and "green.obj", which are each a [Wedge].
func New(t testing.TB) *Stage {
	t.Helper()
	quartered := func(x, y int) document.Color { return [4]document.Color{Red, Green, Blue, Yellow}[x/8%2+y/8*2] }
	s := &Stage{t: t, Images: Images{
		"red": Plain(16, 16, Red), "green": Plain(16, 16, Green), "blue": Plain(16, 16, Blue),
		"quartered": Picture(16, 16, quartered),
		"sheet": Picture(80, 16, func(x, y int) document.Color {
			return [10]document.Color{Red, Red, Green, Green, Blue, Blue, quartered(x, y), quartered(x, y), {}, White}[x/8]
		}),
	}}
	s.Models = map[document.Path]*asset.Model{"red.obj": Wedge(Red), "green.obj": Wedge(Green)}
	s.Level = document.NewLevel(document.NewSettings(s.NewID()))
	s.History, s.Tables = undo.New(s.Level), projection.New(s)
	s.Tables.Reconcile(s.Level, s.Level.Everything())
	s.History.Observe(undo.Observer{Changed: func(c document.ChangeSet) { s.Tables.Reconcile(s.Level, c) }})
	s.Sheet = s.AddSheet(&document.Tileset{Image: "sheet", TileSize: image.Pt(16, 16)})
	return s
}

// Terrain implements [terrain.Provider].
func (s *Stage) Terrain() *terrain.Pool { return &s.TerrainPool }

// NewID returns the next of a fixed series of IDs.
func (s *Stage) NewID() document.ID {
	s.ids++
	return document.ID{}.Derive(fmt.Sprint(s.ids))
}

// Do makes one step, and fails the test if it is refused.
func (s *Stage) Do(edit func(*undo.Tx)) {
	s.t.Helper()
	if err := s.History.Do("test", func(tx *undo.Tx) error { edit(tx); return nil }); err != nil {
		s.t.Fatal(err)
	}
}

// Add gives o an ID, applies the edits to it and puts it last under parent.
func Add[T document.Object](s *Stage, parent document.ID, o T, edits ...func(T)) T {
	s.t.Helper()
	o.Head().ID, o.Head().Parent = s.NewID(), parent
	for _, edit := range edits {
		edit(o)
	}
	s.Do(func(tx *undo.Tx) { tx.Add(o) })
	return o
}

// Change replaces the object that has o's ID by an edited copy.
func Change[T document.Object](s *Stage, o T, edit func(T)) {
	s.t.Helper()
	o = document.Copy(document.Find[T](s.Level, o.Head().ID))
	edit(o)
	s.Do(func(tx *undo.Tx) { tx.Put(o) })
}

// AddSheet adds a tileset under the next key.
func (s *Stage) AddSheet(ts *document.Tileset) *document.Sheet {
	return Add(s, document.ID{}, &document.Sheet{Key: document.SheetKey(len(s.Level.Sheets()) + 1), Tileset: ts})
}

// Lone adds a sheet whose one tile is all of an image, and returns that tile.
func (s *Stage) Lone(m *asset.Image, edits ...func(*document.Tileset)) document.Cell {
	ts := &document.Tileset{Image: document.Path(s.NewID().String()), TileSize: m.RGBA.Rect.Size()}
	for _, edit := range edits {
		edit(ts)
	}
	s.Images[ts.Image] = m
	return document.TileCell(s.AddSheet(ts).Key, 0)
}

// Describe says something about a tile of the first sheet.
func (s *Stage) Describe(tile document.Tile) {
	Change(s, s.Sheet, func(sheet *document.Sheet) { sheet.Tileset = sheet.Tileset.WithTile(tile) })
}

// Layer adds a layer over the others.
func (s *Stage) Layer(kind document.LayerKind, edits ...func(*document.Layer)) *document.Layer {
	return Add(s, document.ID{}, document.NewLayer(document.ID{}, kind, "", s.Level.Settings()), edits...)
}

// Paint sets one cell.
func (s *Stage) Paint(l *document.Layer, x, y int, c document.Cell) {
	s.Fill(l, document.CellRect(image.Pt(x, y)), c)
}

// Fill sets a range of cells.
func (s *Stage) Fill(l *document.Layer, r image.Rectangle, c document.Cell) {
	s.Do(func(tx *undo.Tx) {
		for i := range r.Dx() * r.Dy() {
			tx.SetCell(l.ID, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())), c)
		}
	})
}

// Sprite adds an entity that shows an image, standing on the middle of its lower edge.
func (s *Stage) Sprite(parent document.ID, picture document.Path, pos document.Vec3, edits ...func(*document.Entity)) *document.Entity {
	return Add(s, parent, &document.Entity{Pos: pos, Sprite: document.Sprite{Image: picture, Anchor: document.Vec2{0.5, 1}}}, edits...)
}

// Box adds a brush.
func (s *Stage) Box(parent document.ID, material document.Path, lo, hi document.Vec3) *document.Brush {
	s.t.Helper()
	solid, err := document.NewBox(document.Box{Min: lo, Max: hi}, material)
	if err != nil {
		s.t.Fatal(err)
	}
	return Add(s, parent, &document.Brush{Solid: solid})
}
