package check_test

import (
	"image"
	"io/fs"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/check"
	"fio-editor/undo"
)

// lost has every asset but those that say otherwise, and counts the questions.
type lost struct {
	asked int
	size  image.Point // of every image
}

func (l *lost) ImageSize(document.Path) image.Point { return l.size }

func (l *lost) Fault(_ *document.Level, a check.Asset) error {
	l.asked++
	if strings.Contains(string(a.Path), "lost") || a.Kind == check.Tileset {
		return fs.ErrNotExist
	}
	return nil
}

// site is a level that a checker follows.
type site struct {
	*undo.History
	checker *check.Checker
	assets  *lost
	things  document.ID
	tx      *undo.Tx
}

func follow(level *document.Level) *site {
	level.ShareClasses(classes.Builtin())
	s := &site{History: undo.New(level), assets: &lost{}}
	s.checker = check.New(level, s.assets, check.Context{})
	s.Observe(undo.Observer{Changed: s.checker.Update})
	return s
}

// newSite returns a level with a player start, far from everything.
func newSite(t testing.TB) *site {
	s := follow(document.NewLevel(document.NewSettings(document.NewID())))
	s.do(t, func() {
		s.things = edit.AddLayer(s.tx, document.ObjectLayer, document.ID{})
		s.add("player_start", func(e *document.Entity) { e.Pos = document.Vec3{1000, 1000, 0} })
	})
	return s
}

func (s *site) do(t testing.TB, change func()) {
	t.Helper()
	s.tx = s.Begin("Edit")
	change()
	if s.tx.Commit() != nil {
		t.Fatal(s.tx.Err())
	}
}

type option = func(*document.Entity)

func (s *site) add(class string, options ...option) document.ID {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: s.things}, Class: class}
	for _, set := range options {
		set(e)
	}
	s.tx.Add(e)
	return e.ID
}

func name(name string) option   { return func(e *document.Entity) { e.Name = name } }
func at(x, y, z float64) option { return func(e *document.Entity) { e.Pos = document.Vec3{x, y, z} } }

func with(field string, v document.Value) option {
	return func(e *document.Entity) { e.Fields = e.Fields.With(field, v) }
}

func wire(w document.Wire) option { return func(e *document.Entity) { e.Wires = append(e.Wires, w) } }

func text(s string) document.Value        { return document.Value{Text: s} }
func ref(id document.ID) document.Value   { return document.Value{Kind: document.RefValue, Ref: id} }
func float(v float64) document.Value      { return document.Value{Kind: document.FloatValue, Float: v} }
func file(p document.Path) document.Value { return document.Value{Kind: document.FileValue, File: p} }

// block adds a cube of 64 units, with the middle of its top at the origin.
func (s *site) block(parent document.ID, material document.Path) {
	solid, err := document.NewBox(document.Box{Min: document.Vec3{-32, -32, -64}, Max: document.Vec3{32, 32, 0}}, material)
	s.tx.Fail(err)
	s.tx.Add(&document.Brush{Node: document.Node{ID: document.NewID(), Parent: parent}, Solid: solid})
}

// rock paints solid tiles on the cells from 0,0 to 2,2.
func (s *site) rock() {
	set := &document.Tileset{Image: "/rock.png", TileSize: image.Pt(16, 16), Tiles: []document.Tile{{Collision: document.SolidTile}}}
	key, layer := edit.AddSheet(s.tx, "rock", set), edit.AddLayer(s.tx, document.TileLayer, document.ID{})
	for p := range edit.Rectangle(image.Rect(0, 0, 3, 3)) {
		s.tx.SetCell(layer, p, document.TileCell(key, 0))
	}
}

func (s *site) quake() {
	edit.Change(s.tx, s.Level().Settings().ID, func(o *document.Settings) { o.Class = "worldspawn" })
}

// lines spells problems out, less the functions that mend them.
func lines(problems []check.Problem, withObjects bool) (list []string) {
	for _, p := range problems {
		line := p.Severity.String() + " " + string(p.Rule) + " " + p.Message + " [" + p.Fix.Title + "]"
		if withObjects {
			line += p.Object.String()
		}
		list = append(list, line)
	}
	return list
}
