// Package repack gives a level new sheets that hold only the tiles which it shows, with their edges
// repeated around them if that is asked for. The result is for an export's writer: stamps and rules
// still name the old tiles.
package repack

import (
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/engines/output"
)

// Result is a level that looks as the original does.
type Result struct {
	Level *document.Level
	// Assets has the new sheets, which are on no disk, and all that the original had.
	Assets   asset.Source
	Warnings []string
}

// Level repacks the sheets of a level, and drops those that it does not use.
// Palettes and colour keys are worked into the new pictures.
func Level(level *document.Level, assets asset.Source, extrude int) Result {
	p := &packer{level: level, extrude: extrude, moved: map[document.Cell]document.TileID{}}
	p.assets = overlay{Source: assets, made: map[document.Path]*asset.Image{}}
	p.findUsed()
	bySheet := map[document.SheetKey][]document.Cell{}
	for _, look := range slices.Sorted(maps.Keys(p.moved)) {
		bySheet[look.Sheet()] = append(bySheet[look.Sheet()], look)
	}
	var changes document.ChangeSet
	for _, sheet := range level.Sheets() {
		change := document.ObjectChange{ID: sheet.ID, Old: sheet}
		if !isRead(level.Tileset(sheet.Key)) {
			continue // the writer names the file that is missing
		}
		if looks := bySheet[sheet.Key]; len(looks) > 0 {
			change.New = p.sheet(sheet, looks)
		}
		changes.Objects = append(changes.Objects, change)
	}
	p.moveUsers(&changes)
	out := level.Snapshot()
	out.Apply(changes)
	return Result{Level: out, Assets: p.assets, Warnings: p.warnings}
}

type packer struct {
	level   *document.Level
	assets  overlay
	extrude int
	// moved has the new tile of each look that is in use.
	moved    map[document.Cell]document.TileID
	labels   output.Labels
	warnings []string
}

// isRead reports false for the tileset of a file that could not be read, which is nil or empty.
func isRead(set *document.Tileset) bool {
	return set != nil && (!set.IsCollection() || len(set.Tiles) > 0)
}

// lookOf keeps of a cell what decides its texels: the tile and the palette.
func lookOf(c document.Cell) document.Cell { return c.Art().WithPalette(c.Palette()) }

func (p *packer) warn(format string, a ...any) {
	if text := fmt.Sprintf(format, a...); !slices.Contains(p.warnings, text) {
		p.warnings = append(p.warnings, text)
	}
}

func (p *packer) findUsed() {
	for o := range p.level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			p.use(p.level.SpriteOf(e).Tile)
		}
	}
	for _, l := range p.level.Layers() {
		if l.Kind != document.TileLayer {
			continue
		}
		for _, at := range p.level.ChunkPositions(l.ID) {
			chunk := p.level.Chunk(l.ID, at)
			for _, c := range &chunk.Cells {
				p.use(c)
			}
			for _, t := range chunk.Loose {
				p.use(t.Cell)
			}
		}
	}
}

// use keeps the tile of a cell, with its frames and its side.
func (p *packer) use(c document.Cell) {
	if _, known := p.moved[lookOf(c)]; known || c.Empty() {
		return
	}
	set := p.level.Tileset(c.Sheet())
	if !isRead(set) {
		return
	}
	p.moved[lookOf(c)] = 0
	tile := set.Tile(c.Tile())
	for _, f := range tile.Animation.Frames {
		p.use(c.WithTile(c.Sheet(), f.Tile))
	}
	if tile.HasSide {
		p.use(c.WithTile(c.Sheet(), tile.Side))
	}
}

// move returns a cell that shows the same on the new sheets.
func (p *packer) move(c document.Cell) document.Cell {
	if id, ok := p.moved[lookOf(c)]; ok {
		return c.WithTile(c.Sheet(), id).WithPalette(0)
	}
	return c
}

// moveUsers adds the changes of all that shows a tile.
func (p *packer) moveUsers(changes *document.ChangeSet) {
	for o := range p.level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Entity:
			e := document.Copy(o)
			e.Sprite.Tile = p.move(e.Sprite.Tile)
			changes.Objects = append(changes.Objects, document.ObjectChange{ID: o.ID, Old: o, New: e})
		case *document.Class:
			c := document.Copy(o)
			c.Sprite.Tile = p.move(c.Sprite.Tile)
			changes.Objects = append(changes.Objects, document.ObjectChange{ID: o.ID, Old: o, New: c})
		case *document.Layer:
			if o.Kind == document.TileLayer {
				changes.Chunks = append(changes.Chunks, p.movedChunks(o.ID)...)
			}
		default:
			// No writer of maps draws anything else with tiles.
		}
	}
}

func (p *packer) movedChunks(layer document.ID) (changes []document.ChunkChange) {
	for _, at := range p.level.ChunkPositions(layer) {
		old := p.level.Chunk(layer, at)
		chunk := *old
		for i, c := range &old.Cells {
			chunk.Cells[i] = p.move(c)
		}
		chunk.Loose = slices.Clone(old.Loose)
		for i, t := range old.Loose {
			chunk.Loose[i].Cell = p.move(t.Cell)
		}
		changes = append(changes, document.ChunkChange{Layer: layer, At: at, Old: old, New: &chunk})
	}
	return changes
}

// overlay is a source of assets with some more images.
type overlay struct {
	asset.Source
	made map[document.Path]*asset.Image
}

func (o overlay) Image(p document.Path) (*asset.Image, error) {
	if m := o.made[p]; m != nil {
		return m, nil
	}
	return o.Source.Image(p)
}
