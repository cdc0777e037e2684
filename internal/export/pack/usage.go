package pack

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
	"fio-editor/internal/export/exported"
)

// usage is which of a level's resources its game can come to need.
type usage struct {
	tiles    map[document.SheetKey]map[document.TileID]bool
	palettes map[document.PaletteKey]bool
	classes  map[string]*classUse
	types    map[*document.Class]bool
}

// classUse is what entities take from a class.
type classUse struct {
	sprite bool
	// entities counts them, and given how many have each field of their own.
	entities int
	given    map[string]int
}

func (u *classUse) overridden(field string) bool { return u.given[field] == u.entities }

func (s *levelPacker) findUsage() *usage {
	u := &usage{
		tiles: map[document.SheetKey]map[document.TileID]bool{}, palettes: map[document.PaletteKey]bool{}, classes: map[string]*classUse{},
	}
	met := map[document.Cell]bool{}
	cell := func(c document.Cell) {
		c = c.WithHeight(0)
		if c.Empty() || c.IsValue() || met[c] {
			return
		}
		met[c], u.palettes[c.Palette()] = true, true
		if s.source.Sheet(c.Sheet()) == nil {
			s.noteMissing(fmt.Errorf("it shows tiles of a tileset that %s no longer has", s.name()))
			return
		}
		u.tile(s.source, c.Sheet(), c.Tile())
	}
	for o := range s.source.Walk(document.ID{}) {
		s.user = o
		switch o := o.(type) {
		case *document.Layer:
			for _, at := range s.source.ChunkPositions(o.ID) {
				chunk := s.source.Chunk(o.ID, at)
				for _, c := range &chunk.Cells {
					cell(c)
				}
				for _, t := range chunk.Loose {
					cell(t.Cell)
				}
			}
		case *document.Entity:
			tile := s.source.SpriteOf(o).Tile
			cell(tile)
			u.entity(s.source, o)
			if made := spawnOf(s.source, o); made != nil {
				cell(s.source.SpriteOf(made).Tile)
				u.entity(s.source, made)
			}
			if set := s.source.Tileset(tile.Sheet()); set != nil {
				u.addWalkTiles(s.source, set, tile)
			}
		}
	}
	if classes.UsesScripts(s.source) {
		u.addAll(s.source)
	}
	u.types = findUsedTypes(s.source, u.classes)
	return u
}

// addAll notes every tile and class, since nothing tells which of them a script will set or spawn.
func (u *usage) addAll(level *document.Level) {
	for _, sheet := range level.Sheets() {
		if set := level.Tileset(sheet.Key); set != nil {
			u.tile(level, sheet.Key, 0)
			for _, t := range set.Tiles {
				u.tile(level, sheet.Key, t.ID)
			}
		}
	}
	for _, c := range level.Classes() {
		u.entity(level, &document.Entity{Class: c.Name})
	}
}

// spawnOf returns the likeness of what an entity makes, or nil if it is no spawner.
func spawnOf(level *document.Level, e *document.Entity) *document.Entity {
	if r := classes.Read(level, e); r.Has(behavior.Spawner) {
		return &document.Entity{
			Node: document.Node{ID: e.ID.Derive("likeness"), Parent: e.Parent}, Class: r.Text("class"), Sprite: e.Sprite,
		}
	}
	return nil
}

// tile notes a tile, and those that it shows in turn or at its side.
func (u *usage) tile(level *document.Level, sheet document.SheetKey, id document.TileID) {
	if u.tiles[sheet] == nil {
		u.tiles[sheet] = map[document.TileID]bool{}
	}
	set := level.Tileset(sheet)
	for queue := []document.TileID{id}; len(queue) > 0 && set != nil; queue = queue[1:] {
		if u.tiles[sheet][queue[0]] {
			continue
		}
		u.tiles[sheet][queue[0]] = true
		t := set.Tile(queue[0])
		for _, f := range t.Animation.Frames {
			queue = append(queue, f.Tile)
		}
		if t.HasSide {
			queue = append(queue, t.Side)
		}
	}
}

// addWalkTiles notes the tiles that stand in for a player's sprite while it walks.
func (u *usage) addWalkTiles(level *document.Level, set *document.Tileset, sprite document.Cell) {
	for _, t := range set.Tiles {
		if t.Class == "walk" && t.ID.Place().Y == sprite.Tile().Place().Y {
			u.tile(level, sprite.Sheet(), t.ID)
		}
	}
}

func (u *usage) entity(level *document.Level, e *document.Entity) {
	e = level.Effective(e)
	class := level.Class(e.Class)
	if class == nil {
		return
	}
	if u.classes[e.Class] == nil {
		u.classes[e.Class] = &classUse{given: map[string]int{}}
	}
	use := u.classes[e.Class]
	use.entities++
	use.sprite = use.sprite || e.Sprite.IsZero() && (!class.Marker || classes.Read(level, e).Has(behavior.ShowsIcon))
	for _, named := range exported.ByName(e.Fields) {
		if f := named[0]; f.Value.Kind == document.FileValue || f.Value.Kind == document.TextValue {
			use.given[f.Name]++
		}
	}
}

// needs reports whether a game can tell that an object is there.
func (u *usage) needs(level *document.Level, o document.Object) bool {
	switch o := o.(type) {
	case *document.Stamp, *document.Catalog, *document.RuleSet:
		return false
	case *document.Sheet:
		return u.tiles[o.Key] != nil
	case *document.Palette:
		return u.palettes[o.Key]
	case *document.Class:
		return u.types[o] || u.classes[o.Name] != nil && level.Class(o.Name) == o
	case *document.Brush, *document.Entity, *document.Group, *document.Layer, *document.Patch, *document.Settings:
		// These are the level itself.
	}
	return !instance.IsOutline(level, o)
}
