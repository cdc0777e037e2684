package generate

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// maxCells is the most cells of one layer. LDtk lists every one of an IntGrid.
const maxCells = 1 << 24

type layerJSON struct {
	Identifier         string           `json:"__identifier"`
	Type               string           `json:"__type"`
	Columns            int              `json:"__cWid"`
	Rows               int              `json:"__cHei"`
	GridSize           int              `json:"__gridSize"`
	Opacity            float64          `json:"__opacity"`
	TotalOffsetX       int              `json:"__pxTotalOffsetX"`
	TotalOffsetY       int              `json:"__pxTotalOffsetY"`
	TilesetDefUID      *int             `json:"__tilesetDefUid"`
	TilesetRelPath     *string          `json:"__tilesetRelPath"`
	IID                string           `json:"iid"`
	LevelID            int              `json:"levelId"`
	LayerDefUID        int              `json:"layerDefUid"`
	PxOffsetX          int              `json:"pxOffsetX"`
	PxOffsetY          int              `json:"pxOffsetY"`
	Visible            bool             `json:"visible"`
	OptionalRules      list[int]        `json:"optionalRules"`
	IntGridCsv         list[uint32]     `json:"intGridCsv"`
	AutoLayerTiles     list[tileJSON]   `json:"autoLayerTiles"`
	Seed               int              `json:"seed"`
	OverrideTilesetUID *int             `json:"overrideTilesetUid"`
	GridTiles          list[tileJSON]   `json:"gridTiles"`
	EntityInstances    list[entityJSON] `json:"entityInstances"`
}

// instance is one layer of one level on its way out.
type instance struct {
	slot
	def     *layerDef
	stored  schema.Layer
	tileset *tileset
	// cells is the range of the slot's cells that LDtk's layer has, and offset where that starts in the level.
	cells  image.Rectangle
	offset image.Point
}

func (r *room) storedLayer(def *layerDef) schema.Layer {
	return find(r.source.LayerInstances, func(l schema.Layer) bool { return l.LayerDefUID == def.uid })
}

func (r *room) layerIID(def *layerDef) string {
	return cmp.Or(r.storedLayer(def).IID, r.ID.Derive("layer "+def.main.ID.String()+def.identifier).String())
}

func (g *generator) layer(r *room, def *layerDef) layerJSON {
	in := g.instanceOf(r, def)
	own := in.offset.Sub(image.Pt(def.source.PxOffsetX, def.source.PxOffsetY))
	size := image.Pt(max(ceilDiv(r.Rect.Dx()-own.X, def.grid), 0), max(ceilDiv(r.Rect.Dy()-own.Y, def.grid), 0))
	in.cells.Max = in.cells.Min.Add(size)
	out := layerJSON{
		Identifier: def.identifier, Type: def.kind, Columns: size.X, Rows: size.Y, GridSize: def.grid, Opacity: def.opacity(),
		TotalOffsetX: in.offset.X, TotalOffsetY: in.offset.Y, TilesetDefUID: in.tileset.ref(),
		IID: r.layerIID(def), LevelID: r.uid, LayerDefUID: def.uid, PxOffsetX: own.X, PxOffsetY: own.Y, Visible: true,
		Seed: cmp.Or(in.stored.Seed, int(binary.BigEndian.Uint32(r.ID[:])%10_000_000)),
	}
	if in.tileset != nil {
		out.TilesetRelPath = new(g.relative(in.tileset.Image))
	}
	if in.tileset != def.tileset {
		out.OverrideTilesetUID = in.tileset.ref()
	}
	if def.kind == intGridType && size.X*size.Y > maxCells {
		g.fail("the layer %q of %q has %d×%d cells, and %d is the most", def.identifier, r.Name, size.X, size.Y, maxCells)
		return out
	}
	if def.kind == intGridType && !g.Unchanged[r.ID] {
		out.IntGridCsv = g.values(in)
	}
	if in.main == nil {
		return out
	}
	out.Visible = !r.level.Hidden(in.shown().ID)
	g.noteLayerLosses(in.slot)
	if in.tiles != nil && def.kind != tilesType {
		out.Seed, out.OptionalRules = in.tiles.Rules.Seed, in.tiles.Rules.Optional
	}
	switch {
	case def.kind == entitiesType:
		out.EntityInstances = g.entities(r, def, in.main, in.offset)
	case g.Unchanged[r.ID] || in.tiles == nil:
	case def.kind == tilesType:
		out.GridTiles = g.gridTiles(in)
	default:
		out.AutoLayerTiles = g.autoTiles(in)
	}
	return out
}

func (g *generator) instanceOf(r *room, def *layerDef) instance {
	in := instance{slot: r.slots[def], def: def, stored: r.storedLayer(def), tileset: def.tileset}
	if in.main == nil {
		return in
	}
	if def.kind == tilesType {
		used := append(g.tilesetsOn(r.level, in.main), nil)
		in.tileset = cmp.Or(in.only, used[0], g.tilesetWith(in.stored.Tileset), def.tileset)
	} else if in.tiles != nil {
		in.tileset = cmp.Or(g.ruleTileset(r.level, in.tiles), def.tileset)
	}
	origin := r.picture(r.level.Placement(in.main).Origin)
	if in.tiles == in.main && in.tileset != nil {
		origin = origin.Add(in.tileset.Offset).Sub(vec(Lean(def.pivot, def.grid, in.tileset.TileSize.X)))
	}
	in.cells.Min = image.Pt(floorDiv(r.Corner.X, def.grid), floorDiv(r.Corner.Y, def.grid))
	in.offset = rounded(origin).Add(in.cells.Min.Mul(def.grid))
	// Resizing a room moves its object layers by whole cells, which need not show in the file.
	stored := image.Pt(int(in.stored.OffsetX), int(in.stored.OffsetY))
	if moved := in.offset.Sub(stored); def.kind == entitiesType && moved.X%def.grid == 0 && moved.Y%def.grid == 0 {
		in.offset = stored
	}
	return in
}

const lostOutside = "cells outside their level are left out"

func (g *generator) values(in instance) list[uint32] {
	values := make(list[uint32], in.cells.Dx()*in.cells.Dy())
	if in.main == nil {
		return values
	}
	for p, c := range in.level.Cells(in.main.ID) {
		g.losses.AddIf(c.Height() != 0, lostHeights, in.main)
		g.losses.AddIf(c.Value() == 0, "cells with the value 0 become empty", in.main)
		g.losses.AddIf(!p.In(in.cells), lostOutside, in.main)
		if p.In(in.cells) {
			values[in.number(p)] = c.Value()
		}
	}
	return values
}

// number returns LDtk's number for a cell of the slot.
func (in instance) number(p image.Point) int {
	p = p.Sub(in.cells.Min)
	return p.X + p.Y*in.cells.Dx()
}

func (g *generator) noteLayerLosses(s slot) {
	for _, l := range slices.Compact([]*document.Layer{s.main, s.shown()}) {
		tint := s.level.Placement(l).Tint
		plain := tint == [4]float64{1, 1, 1, tint[3]} && l.Blend == document.BlendNormal &&
			l.WrapX == document.WrapBlank && l.WrapY == document.WrapBlank
		g.losses.AddIf(!plain, "the tint, blending and repeating of layers are left out", l)
		g.losses.AddIf(len(l.Fields)+len(l.CellFields) > 0 || l.Class != "", "the classes and fields of layers and cells are left out", l)
	}
}
