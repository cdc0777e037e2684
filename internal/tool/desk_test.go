package tool_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/io/assets"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// desk is a session, a view of it, and a hand on the mouse.
type desk struct {
	*tool.Session
	t               testing.TB
	camera          camera.Camera
	held            tool.Modifiers
	ground, objects document.ID
}

const sheetKey = 7

// tile returns the tile that pictures show as a letter from a to h.
func tile(letter rune) document.Cell {
	return document.TileCell(sheetKey, document.TileAt(int(letter-'a'), 0))
}

// newDesk returns a level with an empty tile layer under an empty object layer, seen from the top.
func newDesk(t testing.TB, change ...func(*document.Settings)) *desk {
	t.Helper()
	settings := document.NewSettings(document.NewID())
	for _, c := range change {
		c(settings)
	}
	ground := document.NewLayer(document.NewID(), document.TileLayer, "ground", settings)
	objects := document.NewLayer(document.NewID(), document.ObjectLayer, "objects", settings)
	sheet := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: sheetKey, Tileset: &document.Tileset{
		Image: "builtin:art/materials/crate.png", TileSize: image.Pt(8, 8),
	}}
	b, err := document.NewBuilder(settings)
	if err := errors.Join(err, b.Add(sheet), b.Add(ground), b.Add(objects)); err != nil {
		t.Fatal(err)
	}
	b.Level().ShareClasses(classes.Builtin())
	d := &desk{Session: tool.NewSession(b.Level(), assets.New()), t: t, ground: ground.ID, objects: objects.ID}
	d.SetStamp(edit.Single(tile('a')))
	d.look(camera.Top)
	return d
}

func sized(w, h int) func(*document.Settings) {
	return func(s *document.Settings) { s.Bounds = image.Rect(0, 0, w, h) }
}

func (d *desk) look(kind camera.Kind) {
	d.camera = camera.New(kind, image.Pt(1200, 1200))
	d.camera.Zoom = 2
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) pointer(at document.Vec3) tool.Pointer {
	pixel, _ := d.camera.Project(at)
	return tool.Pointer{View: pick.View{Tables: d.Tables, Camera: d.camera}, Pos: pixel, Held: d.held}
}

// cell returns the middle of the top of a cell.
func (d *desk) cell(x, y int) document.Vec3 {
	l, at := d.Level().Layer(d.ground), image.Pt(x, y)
	return d.Level().Placement(l).ToWorld(l.Grid.Center(at)).Add(l.Lift(d.Level().Cell(l.ID, at).Height()))
}

// hold presses a button at the first point and moves through the others.
func (d *desk) hold(b tool.Button, path ...document.Vec3) {
	d.t.Helper()
	d.must(d.Press(d.pointer(path[0]), b))
	for _, at := range path[1:] {
		d.Move(d.pointer(at))
	}
}

func (d *desk) dragWith(b tool.Button, path ...document.Vec3) {
	d.t.Helper()
	d.hold(b, path...)
	d.must(d.Release(d.pointer(path[len(path)-1])))
}

func (d *desk) drag(path ...document.Vec3) {
	d.t.Helper()
	d.dragWith(tool.Left, path...)
}

// with runs do while modifiers are held.
func (d *desk) with(held tool.Modifiers, do func()) {
	d.held = held
	do()
	d.held = 0
}

func (d *desk) marksAt(at document.Vec3) *overlay.List {
	var marks overlay.List
	d.Move(d.pointer(at))
	d.Mark(&marks, d.pointer(at).View, true)
	return &marks
}

// paint sets cells from a picture: rows apart by spaces, a dot for nothing.
func (d *desk) paint(picture string) {
	d.t.Helper()
	tx := d.History.Begin("set up")
	for y, row := range strings.Fields(picture) {
		for x, letter := range row {
			if letter != '.' {
				tx.SetCell(d.ground, image.Pt(x, y), tile(letter))
			}
		}
	}
	d.must(tx.Commit())
}

// expect compares the corner of the ground with a picture, as letter writes each cell.
func (d *desk) expect(want string, letter func(image.Point, document.Cell) rune) {
	d.t.Helper()
	rows := strings.Fields(want)
	for y, row := range rows {
		got := []rune(row)
		for x := range got {
			got[x] = letter(image.Pt(x, y), d.Level().Cell(d.ground, image.Pt(x, y)))
		}
		rows[y] = string(got)
	}
	if got := strings.Join(rows, " "); got != want {
		d.t.Fatalf("\ngot  %s\nwant %s", got, want)
	}
}

func tiles(_ image.Point, c document.Cell) rune {
	if c.Empty() {
		return '.'
	}
	return 'a' + rune(c.Tile().Place().X)
}

func heights(_ image.Point, c document.Cell) rune { return '0' + rune(c.Height()) }

func (d *desk) selected(p image.Point, _ document.Cell) rune {
	if d.Region().Has(p) {
		return '#'
	}
	return '.'
}

func (d *desk) count() (n int) {
	for range d.Level().Cells(d.ground) {
		n++
	}
	return n
}
