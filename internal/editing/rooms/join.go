// Package rooms edits worlds: it adds, moves, resizes and copies rooms, keeps one
// order of undo across them, and joins them into one level. It touches no disk.
package rooms

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/undo"
)

// Join makes one level of the rooms that levels has, of which there must be one at least.
// Each is a folder in its place, the lowest depth first, and the start room gives the
// settings. Objects keep their IDs where they can, so wires between rooms hold.
func Join(w *world.World, levels map[document.ID]*document.Level) (*document.Level, error) {
	present := slices.DeleteFunc(slices.Clone(w.Rooms), func(r world.Room) bool { return levels[r.ID] == nil })
	start, _ := w.StartRoom()
	settings := document.Copy(cmp.Or(levels[start.ID], levels[present[0].ID]).Settings())
	settings.Node = document.Node{ID: w.ID, Name: w.Name, Fields: w.Fields}
	settings.Class, settings.Bounds = "", image.Rectangle{}
	slices.SortStableFunc(present, func(a, b world.Room) int { return cmp.Compare(a.Depth, b.Depth) })
	history := undo.New(document.NewLevel(settings))
	for _, room := range present {
		placed, err := inPlace(room, levels[room.ID])
		if err == nil {
			err = history.Do("Join", func(tx *undo.Tx) error {
				joinRoom(tx, room, placed)
				return nil
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return history.Level(), nil
}

// inPlace returns a room's level with its objects where they lie in the world.
// Instances become plain groups, and rule layers plain layers.
func inPlace(room world.Room, level *document.Level) (*document.Level, error) {
	history := undo.New(level.Snapshot())
	err := history.Do("Place", func(tx *undo.Tx) error {
		for _, g := range level.Instances() {
			edit.Change(tx, g.ID, func(g *document.Group) { g.Instance = nil })
		}
		for _, l := range rules.Layers(level) {
			rules.Detach(tx, l.ID)
		}
		edit.Move(tx, edit.Outline(level, document.ID{}), room.Shift(level.Settings().Plane))
		return nil
	})
	return history.Level(), err
}

func joinRoom(tx *undo.Tx, room world.Room, from *document.Level) {
	level, settings := tx.Level(), from.Settings()
	folder := document.NewLayer(room.ID.Derive("folder"), document.FolderLayer, room.Name, settings)
	folder.Class, folder.Fields = settings.Class, settings.Fields
	folder.Origin = room.Shift(settings.Plane)
	tx.Add(folder)
	for _, class := range from.Classes() {
		if level.Object(class.ID) == nil && level.Class(class.Name) == nil {
			tx.Add(class.Clone())
		}
	}
	originals := edit.Subtrees(from, edit.Outline(from, document.ID{}))
	renamed := map[document.ID]document.ID{}
	for _, o := range originals {
		if id := o.Head().ID; level.Object(id) != nil {
			renamed[id] = room.ID.Derive(id.String())
		}
	}
	art := edit.NewImporter(tx, from)
	for _, original := range originals {
		o := withIDs(original, renamed)
		switch o := o.(type) {
		case *document.Layer:
			o.Parent = cmp.Or(o.Parent, folder.ID)
			o.ParallaxCenter = o.ParallaxCenter.Add(settings.Plane.ToPicture(folder.Origin))
			o.MapImage, o.MapCatalog = "", ""
			o.Rules = nil // it keeps its tiles, since the rooms' rule sets are not joined
			cutToRoom(o, room)
		case *document.Entity:
			art.Entity(o)
		}
		tx.Add(o)
		for _, at := range from.ChunkPositions(original.Head().ID) {
			tx.SetChunk(o.Head().ID, at, imported(from.Chunk(original.Head().ID, at), art))
		}
	}
}

// cutToRoom keeps a backdrop that goes on for ever off the other rooms.
func cutToRoom(l *document.Layer, room world.Room) {
	if l.Kind != document.ImageLayer || l.Framed() || l.Image == "" || l.WrapX == document.WrapBlank && l.WrapY == document.WrapBlank {
		return
	}
	corner := document.Vec2{float64(room.Corner.X), float64(room.Corner.Y)}
	l.ImageOffset = l.ImageOffset.Add(l.Plane.ToPicture(l.Origin)).Sub(corner)
	l.Origin, l.Parallax = l.Plane.ToWorld(corner), document.Vec2{1, 1}
	l.Frame = document.Vec2{float64(room.Rect.Dx()), float64(room.Rect.Dy())}
}

// withIDs returns a copy of an object in which it, its parent, its references and its wires have other IDs.
func withIDs(original document.Object, renamed map[document.ID]document.ID) document.Object {
	follow := func(id document.ID) document.ID { return cmp.Or(renamed[id], id) }
	o := original.Clone()
	n := o.Head()
	n.ID, n.Parent = follow(n.ID), follow(n.Parent)
	n.Fields = n.Fields.Map(func(v document.Value) document.Value {
		v.Ref = follow(v.Ref)
		return v
	})
	if e, ok := o.(*document.Entity); ok {
		e.Wires = slices.Clone(e.Wires)
		for i := range e.Wires {
			e.Wires[i].Target = follow(e.Wires[i].Target)
		}
	}
	return o
}

func imported(original *document.Chunk, art *edit.Importer) *document.Chunk {
	chunk := *original
	chunk.Loose = slices.Clone(chunk.Loose)
	for i, c := range &chunk.Cells {
		chunk.Cells[i] = art.Cell(c)
	}
	for i := range chunk.Loose {
		chunk.Loose[i].Cell = art.Cell(chunk.Loose[i].Cell)
	}
	return &chunk
}
