// Package preview draws the templates' pictures for the New dialog. It uses no
// GL, so that they come out the same whatever the graphics driver.
package preview

import (
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"

	"fio-editor/document"
)

// Art holds the decoded pictures that a level names.
type Art map[document.Path]image.Image

// Size is that of a preview.
var Size = image.Pt(240, 150)

// Draw returns the view around the player's start: face-on for a level with
// tiles, and in perspective for one of brushes.
func Draw(level *document.Level, art Art) image.Image {
	if len(level.Sheets()) == 0 {
		return perspective(level, art)
	}
	var center image.Point
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && e.Class == "player_start" {
			center = point(level.Settings().Plane.ToPicture(e.Pos))
		}
	}
	corner := center.Sub(image.Pt(Size.X/2, Size.Y*2/3))
	return Flat(level, art, image.Rectangle{Min: corner, Max: corner.Add(Size)})
}

// Flat draws a part of a level's picture: its images, tiles and tile sprites.
func Flat(level *document.Level, art Art, view image.Rectangle) image.Image {
	p := painter{level, art, image.NewRGBA(view)}
	draw.Draw(p.out, view, image.NewUniform(level.Settings().Background), image.Point{}, draw.Src)
	for _, layer := range level.Layers() {
		switch layer.Kind {
		case document.ImageLayer:
			p.backdrop(layer)
		case document.TileLayer:
			p.tiles(layer)
		case document.ObjectLayer:
			p.sprites(layer)
		case document.ValueLayer, document.FolderLayer, document.TerrainLayer:
			// A preview does not show these.
		}
	}
	p.out.Rect = view.Sub(view.Min)
	return p.out
}

type painter struct {
	level *document.Level
	art   Art
	out   *image.RGBA
}

func point(v document.Vec2) image.Point { return image.Pt(int(v[0]), int(v[1])) }

func (p painter) backdrop(layer *document.Layer) {
	src := p.art[layer.Image]
	for at := point(layer.Plane.ToPicture(layer.Origin)); at.X < p.out.Rect.Max.X; at.X += src.Bounds().Dx() {
		draw.Draw(p.out, src.Bounds().Add(at), src, image.Point{}, draw.Over)
	}
}

func (p painter) tiles(layer *document.Layer) {
	cells := maps.Collect(p.level.Cells(layer.ID))
	rowByRow := func(a, b image.Point) int { return (a.Y-b.Y)*layer.Bounds.Dx() + a.X - b.X }
	for _, at := range slices.SortedFunc(maps.Keys(cells), rowByRow) {
		cell := cells[at]
		tileset := p.level.Tileset(cell.Sheet())
		foot := layer.Grid.Corner(at).Add(document.Vec2{0, layer.Grid.Size()[1]}).Add(tileset.Offset)
		lifted := func(height int) document.Vec2 { return foot.Add(layer.Plane.ToPicture(layer.Lift(height))) }
		if tile := tileset.Tile(cell.Tile()); tile.HasSide {
			for height := range cell.Height() {
				p.tile(cell.WithTile(cell.Sheet(), tile.Side), lifted(height))
			}
		}
		p.tile(cell, lifted(cell.Height()))
	}
}

func (p painter) sprites(layer *document.Layer) {
	for o := range p.level.Walk(layer.ID) {
		if e, ok := o.(*document.Entity); ok && !e.Sprite.Tile.Empty() {
			size, anchor := p.level.Tileset(e.Sprite.Tile.Sheet()).TileSize, e.Sprite.Anchor
			toFoot := document.Vec2{-anchor[0] * float64(size.X), (1 - anchor[1]) * float64(size.Y)}
			p.tile(e.Sprite.Tile, layer.Plane.ToPicture(e.Pos).Add(toFoot))
		}
	}
}

// tile draws a cell's art with its bottom left at foot.
func (p painter) tile(cell document.Cell, foot document.Vec2) {
	file, part := p.level.Tileset(cell.Sheet()).Art(cell.Tile())
	src := p.art[file]
	if indexed, ok := src.(*image.Paletted); ok && cell.Palette() != 0 {
		swapped := *indexed
		swapped.Palette = color.Palette{}
		for _, c := range p.level.Palette(cell.Palette()).Colors {
			swapped.Palette = append(swapped.Palette, c)
		}
		src = &swapped
	}
	corner := point(foot).Sub(image.Pt(0, part.Dy()))
	draw.Draw(p.out, image.Rectangle{Min: corner, Max: corner.Add(part.Size())}, src, part.Min, draw.Over)
}
