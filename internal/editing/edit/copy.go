package edit

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/quakemap"
	"fio-editor/undo"
)

// CopyFrom adds copies of objects of the level from, with all under them, to
// the transaction's level and returns the copies of ids. They go under parent,
// displaced by d. Wires and references among the originals lead among the copies.
func CopyFrom(tx *undo.Tx, from *document.Level, ids []document.ID, parent document.ID, d document.Vec3) []document.ID {
	return copyObjects(tx, from, ids, d, func(document.Object) document.ID { return parent })
}

// Duplicate copies objects in their own level, beside the originals.
func Duplicate(tx *undo.Tx, ids []document.ID, d document.Vec3) []document.ID {
	level := tx.Level()
	ids = InDrawingOrder(level, ids)
	copies := copyObjects(tx, level, ids, d, func(o document.Object) document.ID { return o.Head().Parent })
	for i, id := range copies {
		if layer := level.Layer(id); layer != nil {
			Change(tx, id, func(l *document.Layer) { l.Name = FreeLayerName(level, l.Name+" copy") })
			Place(tx, copies[i:i+1], layer.Parent, ids[i])
		}
	}
	return copies
}

func copyObjects(
	tx *undo.Tx, from *document.Level, ids []document.ID, d document.Vec3, parentOf func(document.Object) document.ID,
) []document.ID {
	ids = InDrawingOrder(from, ids)
	originals := Subtrees(from, ids)
	renamed := newNames(originals, func(document.ID) document.ID { return document.NewID() })
	addRenamed(tx, from, originals, renamed, d, parentOf)
	copies := make([]document.ID, len(ids))
	for i, id := range ids {
		copies[i] = renamed[id]
	}
	return copies
}

// renaming has the new IDs of objects and wires, by their old ones.
type renaming map[document.ID]document.ID

// newNames gives each object the ID that name returns, but the members of an instance those that go with the instance's.
func newNames(originals []document.Object, name func(document.ID) document.ID) renaming {
	renamed := make(renaming, len(originals))
	for _, o := range originals {
		renamed[o.Head().ID] = name(o.Head().ID)
	}
	nameMembers(originals, renamed)
	return renamed
}

func (r renaming) follow(id document.ID) document.ID {
	if to, ok := r[id]; ok {
		return to
	}
	return id
}

// references returns fields whose references lead to the new IDs.
func (r renaming) references(fields document.Fields) document.Fields {
	return fields.Map(func(v document.Value) document.Value {
		v.Ref = r.follow(v.Ref)
		return v
	})
}

// addRenamed adds copies of objects of the level from, under their new IDs and displaced by d.
func addRenamed(
	tx *undo.Tx, from *document.Level, originals []document.Object, renamed renaming,
	d document.Vec3, parentOf func(document.Object) document.ID,
) {
	art := NewImporter(tx, from)
	for i, original := range originals {
		tx.Progress(i, len(originals))
		o := withoutTiles(moved(original, d)).Clone()
		quakemap.DropSource(o)
		n, was := o.Head(), original.Head().ID
		if _, inside := renamed[n.Parent]; inside {
			n.Parent = renamed.follow(n.Parent)
		} else {
			n.Parent = parentOf(original)
		}
		n.ID, n.Extra = renamed[was], foreign.WithoutIDs(n.Extra)
		n.Fields = renamed.references(n.Fields)
		if l, ok := o.(*document.Layer); ok {
			l.Rules = art.rules(l.Rules, renamed)
			if l.Kind.HasCells() {
				l.MapImage, l.MapCatalog = "", "" // the copy's cells are its own
			}
		}
		if e, ok := o.(*document.Entity); ok {
			art.Entity(e)
			e.Wires = slices.Clone(e.Wires)
			for i := range e.Wires {
				e.Wires[i].ID, e.Wires[i].Target = renamed[e.Wires[i].ID], renamed.follow(e.Wires[i].Target)
				if e.Wires[i].ID.IsZero() {
					e.Wires[i].ID = document.NewID()
				}
			}
		}
		tx.Add(o)
		for _, at := range from.ChunkPositions(was) {
			tx.SetChunk(n.ID, at, mapChunk(from.Chunk(was, at), art.Cell))
		}
	}
	addCopies(tx, art, originals, renamed)
}

// Importer translates cells of another level, adding the tilesets and palettes
// that they need and that the transaction's level lacks.
type Importer struct {
	tx       *undo.Tx
	from     *document.Level
	sheets   map[document.SheetKey]document.SheetKey
	palettes map[document.PaletteKey]document.PaletteKey

	// The last cell that had to be looked up, and its answer, since neighbours mostly share their art.
	asked, answer document.Cell
}

// NewImporter returns an Importer of the cells of from.
func NewImporter(tx *undo.Tx, from *document.Level) *Importer {
	return &Importer{
		tx: tx, from: from, sheets: map[document.SheetKey]document.SheetKey{}, palettes: map[document.PaletteKey]document.PaletteKey{},
	}
}

// Cell returns the cell that shows in the transaction's level what c showed in the other.
func (a *Importer) Cell(c document.Cell) document.Cell {
	if c.Empty() || c.IsValue() || a.from == a.tx.Level() {
		return c
	}
	if a.asked.Empty() || c.Sheet() != a.asked.Sheet() || c.Palette() != a.asked.Palette() {
		a.asked, a.answer = c, a.lookUp(c)
	}
	return c.WithTile(a.answer.Sheet(), c.Tile()).WithPalette(a.answer.Palette())
}

func (a *Importer) lookUp(c document.Cell) document.Cell {
	if _, known := a.sheets[c.Sheet()]; !known {
		a.sheets[c.Sheet()] = a.sheet(c.Sheet())
	}
	if _, known := a.palettes[c.Palette()]; !known {
		a.palettes[c.Palette()] = a.palette(c.Palette())
	}
	return c.WithTile(a.sheets[c.Sheet()], c.Tile()).WithPalette(a.palettes[c.Palette()])
}

func (a *Importer) sheet(key document.SheetKey) document.SheetKey {
	level, source := a.tx.Level(), a.from.Sheet(key)
	if source == nil {
		a.tx.Fail(errors.New("some of these tiles name a tileset that their level lacks"))
		return key
	}
	if s := FindSheetLike(level, a.from, key); s != nil {
		return s.Key
	}
	s := document.Copy(source)
	s.Key = level.FreeSheetKey(s.ID)
	if s.File != "" {
		level.ShareTileset(s.File, a.from.Tileset(key)) // observers hear of it with the new sheet
	}
	a.tx.Add(s)
	return s.Key
}

// sameCut reports whether two tilesets cut the same tiles from the same image.
func sameCut(a, b *document.Tileset) bool {
	return a != nil && b != nil && !a.IsCollection() &&
		a.Image == b.Image && a.TileSize == b.TileSize && a.Margin == b.Margin && a.Spacing == b.Spacing
}

func (a *Importer) palette(key document.PaletteKey) document.PaletteKey {
	level, source := a.tx.Level(), a.from.Palette(key)
	if source == nil {
		return 0
	}
	for _, p := range level.Palettes() {
		if p.ID == source.ID || slices.Equal(p.Colors, source.Colors) && p.Transparent == source.Transparent {
			return p.Key
		}
	}
	p := document.Copy(source)
	p.Key = level.FreePaletteKey(p.ID)
	a.tx.Add(p)
	return p.Key
}
