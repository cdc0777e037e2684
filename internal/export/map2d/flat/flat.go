// Package flat reads a level as a 2D game sees it, for the writers that do not go through a Tiled map:
// places are pixels of its picture, right and then down.
package flat

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/exported"
	"fio-editor/projection"
)

// Map is a level with its tables, and what an export of it has left out so far.
type Map struct {
	Level  *document.Level
	Tables *projection.Tables
	// Folder is what the files in fields are relative to.
	Folder   document.Path
	Pictures Pictures

	losses []loss
}

type loss struct {
	what   string
	first  document.Object
	owners map[document.ID]bool
}

// New returns the map of a job, and notes what no 2D map holds.
func New(job format.Job) *Map {
	m := &Map{Level: job.Level, Tables: projection.New(job.Assets), Folder: job.Dir()}
	m.Pictures = Pictures{folder: ArtFolder(job.File), dir: job.Dir(), assets: job.Assets, copies: map[document.Path]document.Path{}}
	m.Tables.Reconcile(m.Level, m.Level.Everything())
	for o := range m.Level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Brush, *document.Patch:
			m.LoseIf(true, "brushes and patches are left out", o)
		case *document.Layer:
			m.LoseIf(o.Kind == document.TerrainLayer, "terrain layers are left out", o)
			m.LoseIf(o.Kind != document.TerrainLayer && !m.Holds(o), "layers in another plane than the level's are left out", o)
			m.LoseIf(len(o.Scatter) > 0, "scattered models and sprites are left out", o)
			m.LoseIf(o.Sorting == document.SortAmongTiles, "sprites are drawn over the tiles, not among them", o)
		default:
			// The rest is written, or serves only for editing.
		}
	}
	return m
}

// Holds reports whether a layer is part of the picture.
func (m *Map) Holds(l *document.Layer) bool {
	return l.Kind == document.FolderLayer || l.Kind != document.TerrainLayer && l.Plane == m.Level.Settings().Plane
}

// LoseIf notes that something of an object is left out or changed.
func (m *Map) LoseIf(lost bool, what string, o document.Object) {
	if !lost {
		return
	}
	i := slices.IndexFunc(m.losses, func(l loss) bool { return l.what == what })
	if i < 0 {
		i = len(m.losses)
		m.losses = append(m.losses, loss{what, o, map[document.ID]bool{}})
	}
	m.losses[i].owners[o.Head().ID] = true
}

// Warnings names the missing art, and each loss with the first object that has it.
func (m *Map) Warnings() (warnings []string) {
	for _, missing := range m.Tables.Missing() {
		warnings = append(warnings, fmt.Sprintf("exported as a placeholder: %v", missing.Err))
	}
	warnings = append(warnings, m.Pictures.warnings...)
	for _, l := range m.losses {
		text := l.what + ": " + document.Describe(l.first)
		if more := len(l.owners) - 1; more > 0 {
			text += fmt.Sprintf(" and %d more", more)
		}
		warnings = append(warnings, text)
	}
	return warnings
}

// Origin returns where a layer's own picture starts.
func (m *Map) Origin(l *document.Layer) document.Vec2 {
	return l.Plane.ToPicture(m.Level.Placement(l).Origin)
}

// Fields returns some fields with each point as a list of its two numbers in the picture, and with copies of their pictures.
func (m *Map) Fields(fields document.Fields) exported.Fields {
	flatten := func(v document.Value) document.Value {
		v.File = m.Pictures.CopyOf(v.File)
		if v.Kind != document.PointValue {
			return v
		}
		p := m.Level.Settings().Plane.ToPicture(v.Vector)
		return document.Value{
			Kind: document.ListValue, List: []document.Value{{Kind: document.FloatValue, Float: p[0]}, {Kind: document.FloatValue, Float: p[1]}},
		}
	}
	return exported.Fields{List: fields.Map(flatten), Folder: m.Folder}
}

// Entity is one with all that it inherits from its tile and its class.
type Entity struct {
	Source *document.Entity
	// Slot is its row in the tables.
	Slot int32
	At   document.Vec2
	// Unseen is set if it is hidden, or a group around it is.
	Unseen    bool
	BehavesAs string
	AllFields document.Fields
	AllWires  []exported.Wire
	// Figure is the outline of its shape, measured from At.
	Figure []document.Vec2
	// Shown is what a game draws of it once it is not hidden.
	Shown projection.ClassBits
}

// Entities lists those of a layer, in the order of the outliner.
func (m *Map) Entities(l *document.Layer) (list []Entity) {
	rows := &m.Tables.Entities
	for o := range m.Level.Walk(l.ID) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		e = m.Level.Effective(e)
		slot, _ := rows.Slot(e.ID) // every entity has one
		r := classes.Read(m.Level, e)
		list = append(list, Entity{
			Source: e, Slot: slot, At: l.Plane.ToPicture(e.Pos), Unseen: rows.State[slot]&projection.Hidden != 0, BehavesAs: r.Behavior(),
			AllFields: exported.WithDefaults(m.Level, e, r), AllWires: exported.Wires(m.Level, r),
			Figure: e.Outline(l.Grid), Shown: rows.Class[slot].Parts(0, projection.InGame),
		})
	}
	return list
}

// maxValues bounds the cells of a value layer, which for an infinite one may be far more than the level has.
const maxValues = 1 << 26

// Values returns the cells of a value layer row by row, with -1 for an empty one.
func (m *Map) Values(l *document.Layer) (cells image.Rectangle, values []int32, _ error) {
	cells = l.Bounds.Union(m.Level.UsedBounds(l.ID))
	if int64(cells.Dx())*int64(cells.Dy()) > maxValues {
		return cells, nil, fmt.Errorf("the layer %q would be a table of %d×%d, and the most is %d million cells",
			l.Name, cells.Dx(), cells.Dy(), maxValues/1_000_000)
	}
	values = slices.Repeat([]int32{-1}, cells.Dx()*cells.Dy())
	for at, c := range m.Level.Cells(l.ID) {
		values[(at.Y-cells.Min.Y)*cells.Dx()+at.X-cells.Min.X] = int32(c.Value())
	}
	return cells, values, nil
}
