// Package layerpng writes a picture of each layer of a level, all of one size, and plain JSON that lists
// them with the level's entities and values. An engine needs no notion of tiles to use them.
package layerpng

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"io"
	"math"
	"slices"

	"github.com/tidwall/pretty"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/engines/output"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/map2d/flat"
	"fio-editor/internal/export/map2d/outline"
	"fio-editor/internal/export/mappicture"
	"fio-editor/projection"
)

var errNoDrawing = errors.New("the pictures of layers cannot be drawn here; use File → Export, fio-editor convert or fio-editor build")

// Write writes the JSON to w, and the pictures into a folder beside job.File.
func Write(w io.Writer, job format.Job) (warnings []string, err error) {
	if job.Draw == nil {
		return nil, errNoDrawing
	}
	e := exporter{Map: flat.New(job), to: output.Of(w, job), draw: job.Draw}
	e.frame = mappicture.Frame(e.Tables)
	s := job.Level.Settings()
	out := index{
		Format: "layer-pictures", Version: version, ID: s.ID.String(), Name: cmp.Or(s.Name, e.to.Stem()), Fields: e.Fields(s.Fields),
		Width: e.frame.Dx(), Height: e.frame.Dy(), Origin: e.place(document.Vec2{}), Layers: []layer{},
	}
	if s.Background.A != 0 {
		out.Background = exported.Hex(s.Background)
	}
	if job.Options.Collision {
		out.Collision, warnings, err = e.collision()
	}
	if err != nil {
		return nil, err
	}
	for _, l := range job.Level.Layers() {
		if e.Holds(l) {
			described, err := e.layer(l)
			if err != nil {
				return nil, err
			}
			out.Layers = append(out.Layers, described)
		}
	}
	text, err := json.Marshal(out)
	if err := cmp.Or(err, e.Pictures.Write(e.to)); err != nil {
		return nil, err
	}
	_, err = w.Write(pretty.PrettyOptions(text, &pretty.Options{Width: math.MaxInt32, Indent: "  "})) // a list of numbers is one line
	return slices.Concat(e.Warnings(), warnings), err
}

type exporter struct {
	*flat.Map
	to    output.Files
	draw  format.Draw
	frame image.Rectangle
}

// place measures a point of the level's picture from the top left of the exported ones.
func (e *exporter) place(p document.Vec2) document.Vec2 {
	return p.Sub(document.Vec2{float64(e.frame.Min.X), float64(e.frame.Min.Y)})
}

func (e *exporter) collision() (figures []figure, warnings []string, err error) {
	outlines, warnings, err := outline.Of(e.Level, outline.Options{Progress: e.to.Progress})
	figures = []figure{}
	for _, o := range outlines {
		for _, ring := range append([][]document.Vec2{o.Points}, o.Holes...) {
			for i, p := range ring {
				ring[i] = e.place(p)
			}
		}
		figures = append(figures, figure{Kind: o.Kind, Points: o.Points, Holes: o.Holes, Open: o.Open})
	}
	return figures, warnings, err
}

var kinds = map[document.LayerKind]string{
	document.TileLayer: "tiles", document.ValueLayer: "values", document.ObjectLayer: "entities",
	document.ImageLayer: "image", document.FolderLayer: "folder",
}

func (e *exporter) layer(l *document.Layer) (out layer, err error) {
	row := e.Tables.Layer(l.ID)
	out = layer{
		ID: l.ID.String(), Name: l.Name, Class: l.Class, Kind: kinds[l.Kind], Folder: exported.Reference(l.Parent), Hidden: row.Hidden,
		Blend: exported.BlendNames[l.Blend], Scroll: l.Scroll, Fields: e.Fields(l.Fields),
	}
	if row.Parallax != (document.Vec2{1, 1}) {
		out.Parallax, out.ParallaxCenter = new(row.Parallax), new(e.place(row.ParallaxCenter))
	}
	drawn := false
	switch l.Kind {
	case document.TileLayer:
		drawn = true
		e.addCells(&out, l)
	case document.ValueLayer:
		e.addCells(&out, l)
		out.Values, err = e.values(l)
	case document.ImageLayer:
		drawn = true
		for axis, wrap := range row.Wrap {
			if wrap == document.WrapRepeat && row.Picture != projection.None {
				out.Repeat[axis] = e.Tables.Art.ImageSize(row)[axis]
			}
		}
	case document.ObjectLayer:
		out.Entities, drawn = e.entities(l)
	case document.FolderLayer, document.TerrainLayer:
	}
	if drawn {
		out.Image = e.Pictures.Name(l.Name)
		err = e.writePicture(out.Image, l)
	}
	return out, err
}

func (e *exporter) addCells(out *layer, l *document.Layer) {
	g := l.Grid
	first := g.Corner(image.Point{})
	out.Grid = &grid{
		Cell: g.Size(), First: e.place(e.Origin(l).Add(first)),
		ColumnStep: g.Corner(image.Pt(2, 0)).Sub(first).Mul(0.5), RowStep: g.Corner(image.Pt(0, 2)).Sub(first).Mul(0.5),
	}
	out.Grid.OddColumn = g.Corner(image.Pt(1, 0)).Sub(first).Sub(out.Grid.ColumnStep)
	out.Grid.OddRow = g.Corner(image.Pt(0, 1)).Sub(first).Sub(out.Grid.RowStep)
	for _, c := range l.CellFields {
		out.Cells = append(out.Cells, cell{Column: c.At.X, Row: c.At.Y, Fields: e.Fields(c.Fields)})
	}
	if l.Kind != document.TileLayer {
		return
	}
	for _, c := range e.Level.Cells(l.ID) {
		if e.Tables.Art.Moves(e.Tables.Art.RegionOf(c)) {
			e.LoseIf(true, stillPictures, l)
			return
		}
	}
}

const stillPictures = "animations show their first frames"

func (e *exporter) values(l *document.Layer) (*values, error) {
	cells, data, err := e.Values(l)
	v := &values{Column: cells.Min.X, Row: cells.Min.Y, Columns: cells.Dx(), Rows: cells.Dy(), Names: map[uint32]string{}, Data: data}
	for _, named := range l.Values {
		v.Names[named.Value] = named.Name
	}
	return v, err
}

// entities also reports whether any of them is drawn.
func (e *exporter) entities(l *document.Layer) (list []entity, drawn bool) {
	list = []entity{}
	for _, from := range e.Entities(l) {
		at := e.place(from.At)
		out := entity{
			ID: from.Source.ID.String(), Name: from.Source.Name, Class: from.Source.Class, BehavesAs: from.BehavesAs,
			X: at[0], Y: at[1], Rotation: from.Source.Roll,
			Hidden: from.Unseen, Shape: exported.ShapeNames[from.Source.Shape.Kind], Size: from.Source.Shape.Size, Outline: from.Figure,
			Fields: e.Fields(from.AllFields), Wires: from.AllWires,
		}
		if text := from.Source.Shape.Text; text != nil {
			out.Text = text.Content
		}
		list = append(list, out)
		drawn = drawn || from.Shown&(projection.HasSprite|projection.HasText|projection.HasModel) != 0
		e.LoseIf(e.Tables.Art.Moves(e.Tables.Entities.Look[from.Slot].Region()), stillPictures, l)
	}
	return list, drawn
}

// writePicture draws one layer alone, even if it is hidden, and leaves its blend mode to the game.
func (e *exporter) writePicture(name string, l *document.Layer) error {
	var changes document.ChangeSet
	for _, old := range e.Level.Layers() {
		alone := document.Copy(old)
		alone.Hidden, alone.Blend = !e.Level.Within(l.ID, old.ID), document.BlendNormal
		if old.Sorting == document.SortAmongTiles {
			alone.Sorting = document.SortByDepth
		}
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: old.ID, Old: old, New: alone})
	}
	level := e.Level.Snapshot()
	level.Apply(changes)
	picture, _, err := e.draw(level, e.frame) // the map has the same warnings
	if err != nil {
		return err
	}
	return e.to.Beside(name, func(w io.Writer) error { return mappicture.Encode(w, picture) })
}
