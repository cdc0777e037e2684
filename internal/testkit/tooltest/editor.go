// Package tooltest drives tools and commands with a synthetic pointer, and checks what they leave in a level.
package tooltest

import (
	"errors"
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/toolset"
	"fio-editor/io/assets"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Editor is a session with the built-in tools, a view of it, and a mouse.
type Editor struct {
	*tool.Controller
	T         testing.TB
	Camera    camera.Camera
	Modifiers tool.Modifiers
	// Ground is the level's tile layer, and Objects its object layer.
	Ground, Objects document.ID
}

// SheetKey is that of the level's tileset.
const SheetKey = 7

// Tile returns the tile that pictures show as a letter from a to h.
func Tile(letter rune) document.Cell {
	return document.TileCell(SheetKey, document.TileAt(int(letter-'a'), 0))
}

// New returns a level with an empty tile layer under an empty object layer, seen from the top.
func New(t testing.TB, change ...func(*document.Settings)) *Editor {
	t.Helper()
	settings := document.NewSettings(document.NewID())
	for _, c := range change {
		c(settings)
	}
	ground := document.NewLayer(document.NewID(), document.TileLayer, "ground", settings)
	objects := document.NewLayer(document.NewID(), document.ObjectLayer, "objects", settings)
	sheet := &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: SheetKey, Tileset: &document.Tileset{
		Image: "builtin:art/materials/crate.png", TileSize: image.Pt(8, 8),
	}}
	b, err := document.NewBuilder(settings)
	if err := errors.Join(err, b.Add(sheet), b.Add(ground), b.Add(objects)); err != nil {
		t.Fatal(err)
	}
	b.Level().ShareClasses(classes.Builtin())
	ctl := tool.NewController(session.New(b.Level(), assets.New()), toolset.Builtin())
	ed := &Editor{Controller: ctl, T: t, Ground: ground.ID, Objects: objects.ID}
	ed.Stamp.Set(edit.Single(Tile('a')))
	ed.Look(camera.Top)
	return ed
}

// NewWithCube returns an editor with a selected cube of side 64 on the origin.
func NewWithCube(t *testing.T, view camera.Kind, kind *tool.Descriptor) (*Editor, document.ID) {
	t.Helper()
	ed := New(t)
	id := ed.AddBox(document.Vec3{}, document.Vec3{64, 64, 64})
	ed.Use(kind)
	ed.Look(view)
	return ed, id
}

// Sized gives a level bounds.
func Sized(w, h int) func(*document.Settings) {
	return func(s *document.Settings) { s.Bounds = image.Rect(0, 0, w, h) }
}

// Look changes the kind of view.
func (ed *Editor) Look(kind camera.Kind) {
	ed.Camera = camera.New(kind, image.Pt(1200, 1200))
	ed.Camera.Zoom = 2
}

// Must ends the test at an error.
func (ed *Editor) Must(err error) {
	ed.T.Helper()
	if err != nil {
		ed.T.Fatal(err)
	}
}

// PointerAt returns the pointer over a place in the world.
func (ed *Editor) PointerAt(at document.Vec3) tool.Pointer {
	pixel, _ := ed.Camera.Project(at)
	return tool.Pointer{View: pick.View{Tables: ed.Tables, Camera: ed.Camera}, Pos: pixel, Modifiers: ed.Modifiers}
}

// Cell returns the middle of the top of a cell.
func (ed *Editor) Cell(x, y int) document.Vec3 {
	l, at := ed.Level().Layer(ed.Ground), image.Pt(x, y)
	return ed.Level().Placement(l).ToWorld(l.Grid.Center(at)).Add(l.Lift(ed.Level().Cell(l.ID, at).Height()))
}

// Beside returns the place so many points of the screen from another, in a direction of the world.
func (ed *Editor) Beside(from, direction document.Vec3, points float64) document.Vec3 {
	return from.Add(direction.Mul(points / ed.Camera.PixelsPerUnit(from)))
}

// Hold presses a button at the first point and moves through the others.
func (ed *Editor) Hold(b tool.Button, path ...document.Vec3) {
	ed.T.Helper()
	ed.Must(ed.Press(ed.PointerAt(path[0]), b))
	for _, at := range path[1:] {
		ed.Move(ed.PointerAt(at))
	}
}

// DragWith is [Editor.Hold], and then releases the button.
func (ed *Editor) DragWith(b tool.Button, path ...document.Vec3) {
	ed.T.Helper()
	ed.Hold(b, path...)
	ed.Must(ed.Release(ed.PointerAt(path[len(path)-1])))
}

// Drag drags with the left button, or clicks if there is one point.
func (ed *Editor) Drag(path ...document.Vec3) {
	ed.T.Helper()
	ed.DragWith(tool.Left, path...)
}

// DoubleClick clicks twice on a place.
func (ed *Editor) DoubleClick(at document.Vec3) {
	ed.T.Helper()
	ed.Drag(at)
	p := ed.PointerAt(at)
	p.Clicks = 2
	ed.Must(ed.Press(p, tool.Left))
	ed.Must(ed.Release(p))
}

// With runs do while modifiers are held.
func (ed *Editor) With(keys tool.Modifiers, do func()) {
	ed.Modifiers = keys
	do()
	ed.Modifiers = 0
}

// MarksAt moves the pointer to a place, and returns what its view shows.
func (ed *Editor) MarksAt(at document.Vec3) *overlay.List {
	var marks overlay.List
	ed.Move(ed.PointerAt(at))
	ed.Mark(&marks, ed.PointerAt(at).View, true)
	return &marks
}

// Paint sets cells from a picture: rows apart by spaces, a dot for nothing.
func (ed *Editor) Paint(picture string) {
	ed.T.Helper()
	tx := ed.History.Begin("set up")
	for y, row := range strings.Fields(picture) {
		for x, letter := range row {
			if letter != '.' {
				tx.SetCell(ed.Ground, image.Pt(x, y), Tile(letter))
			}
		}
	}
	ed.Must(tx.Commit())
}

// AddBox adds a box brush and selects it.
func (ed *Editor) AddBox(from, to document.Vec3) (id document.ID) {
	ed.T.Helper()
	s, err := document.NewBox(document.Box{Min: from, Max: to}, "name:stone")
	ed.Must(err)
	ed.Must(ed.Do("set up", func(tx *undo.Tx) { id = edit.AddBrushes(tx, ed.Objects, s)[0] }))
	ed.Selection.Set(id)
	return id
}

// PlaceEntity adds an entity with the tool and returns it.
func (ed *Editor) PlaceEntity(class string, at document.Vec3) document.ID {
	ed.T.Helper()
	entitytool.Class.Set(ed.Controller, class)
	ed.Use(entitytool.Place)
	ed.Drag(at)
	ed.Use(objecttool.Select)
	id := ed.Selection.IDs()[0]
	ed.Selection.Set()
	return id
}

// DrawBox draws a brush with the tool and returns it.
func (ed *Editor) DrawBox(from, to document.Vec3) document.ID {
	ed.T.Helper()
	ed.Use(brushtool.Draw)
	ed.Drag(from, to)
	ed.Use(objecttool.Select)
	return ed.Selection.IDs()[0]
}

// ChangeTileset edits the level's tileset as one step.
func (ed *Editor) ChangeTileset(change func(*document.Tileset)) {
	ed.T.Helper()
	ed.Must(ed.Do("change the tileset", func(tx *undo.Tx) {
		edit.Change(tx, ed.Level().Sheet(SheetKey).ID, func(s *document.Sheet) {
			changed := *s.Tileset
			change(&changed)
			s.Tileset = &changed
		})
	}))
}
