package rooms

import (
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// EmptyLike returns a level with the settings, tilesets, classes and layers of another, and
// nothing on those layers. All but the settings keep their IDs, so a layer is the same in
// each room. If like has bounds on an orthogonal grid, the new level has them at a size in units.
func EmptyLike(like *document.Level, id document.ID, size image.Point) *document.Level {
	old := like.Settings()
	settings := document.Copy(old)
	settings.ID, settings.Name = id, ""
	settings.Extra = slices.DeleteFunc(slices.Clone(old.Extra), func(x document.Extra) bool {
		return strings.HasSuffix(x.Key, document.OutputSuffix)
	})
	resizes := Resizable(like) && !old.Bounds.Empty() && size != world.Frame(like).Size()
	if resizes {
		settings.Bounds = image.Rectangle{Max: cellsIn(size, old.Grid)}
	}
	level := document.NewLevel(settings)
	var changes document.ChangeSet
	for _, id := range like.Children(document.ID{}) {
		if like.Layer(id) == nil {
			changes.Objects = append(changes.Objects, document.ObjectChange{ID: id, New: like.Object(id)})
		}
	}
	for _, original := range like.Layers() {
		l := document.Copy(original)
		l.MapImage, l.MapCatalog = "", ""
		l.CellFields = nil
		if l.Rules != nil {
			link := *l.Rules
			link.Pinned = nil
			l.Rules = &link
		}
		if resizes && !l.Bounds.Empty() {
			l.Bounds = image.Rectangle{Max: cellsIn(size, l.Grid)}
		}
		if resizes && l.Framed() {
			l.Frame = document.Vec2{float64(size.X), float64(size.Y)}
		}
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: l.ID, New: l})
	}
	level.Apply(changes)
	for _, sheet := range like.Sheets() {
		if set := like.Tileset(sheet.Key); sheet.File != "" && set != nil {
			level.ShareTileset(sheet.File, set)
		}
	}
	return level
}

// Resizable reports whether a level's room can be given any size in whole cells.
func Resizable(level *document.Level) bool {
	settings := level.Settings()
	return settings.Bounds.Empty() || settings.Grid.Kind == document.Orthogonal
}

// cellsIn returns how many cells cover a size in units.
func cellsIn(size image.Point, grid document.Grid) image.Point {
	return image.Pt((size.X+grid.Cell.X-1)/grid.Cell.X, (size.Y+grid.Cell.Y-1)/grid.Cell.Y)
}

// CopyOf returns a level with the content of another. Its objects have IDs of their own,
// so that a reference from another room leads to one of the two.
func CopyOf(original *document.Level, id document.ID) (*document.Level, error) {
	var objects []document.ID
	for _, l := range original.Layers() {
		if l.Kind == document.ObjectLayer {
			objects = append(objects, original.Children(l.ID)...)
		}
	}
	// The copies of instances lay their tiles themselves.
	ground := undo.New(original.Snapshot())
	err := ground.Do("Take up tiles", func(tx *undo.Tx) error {
		edit.TakeUpTiles(tx, edit.Subtrees(original, objects))
		return nil
	})
	if err != nil {
		return nil, err
	}
	copied := undo.New(EmptyLike(original, id, world.Frame(original).Size()))
	err = copied.Do("Copy", func(tx *undo.Tx) error {
		for _, l := range original.Layers() {
			edit.Change(tx, l.ID, func(own *document.Layer) { own.CellFields, own.Rules = l.CellFields, l.Rules })
			for _, at := range ground.Level().ChunkPositions(l.ID) {
				tx.SetChunk(l.ID, at, ground.Level().Chunk(l.ID, at))
			}
		}
		edit.CopyOntoSameLayers(tx, original, objects)
		return nil
	})
	return copied.Level(), err
}

// reframe makes a part of a bounded level's picture the whole level.
func reframe(tx *undo.Tx, part image.Rectangle) {
	level := tx.Level()
	grid := level.Settings().Grid
	corner := grid.CellAt(document.Vec2{float64(part.Min.X), float64(part.Min.Y)})
	others := slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() && l.Grid == grid })
	edit.Reframe(tx, image.Rectangle{Max: cellsIn(part.Size(), grid)}.Add(corner))
	size := world.Frame(level).Size()
	for _, was := range others {
		switch {
		case was.Kind == document.ImageLayer: // a backdrop belongs to the room, not to its content
			edit.Change(tx, was.ID, func(l *document.Layer) {
				l.Origin = was.Origin
				if l.Framed() {
					l.Frame = document.Vec2{float64(size.X), float64(size.Y)}
				}
			})
		case was.Kind.HasCells() && !was.Bounds.Empty() && was.Grid.Kind == document.Orthogonal:
			moved := was.Plane.ToPicture(level.Layer(was.ID).Origin.Sub(was.Origin))
			edit.Change(tx, was.ID, func(l *document.Layer) { l.Origin = was.Origin })
			edit.SetBounds(tx, was.ID, image.Rectangle{})
			edit.MoveCells(tx, level.Layer(was.ID), edit.RegionIn(was.Bounds), was.Grid.CellAt(moved), false)
			edit.SetBounds(tx, was.ID, image.Rectangle{Max: cellsIn(size, was.Grid)})
		}
	}
}
