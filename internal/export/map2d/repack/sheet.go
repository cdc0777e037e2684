package repack

import (
	"image"
	"math"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// sheet returns a sheet with only some looks, and notes where each has gone.
// A collection stays one, since each of its pictures has edges of its own.
func (p *packer) sheet(old *document.Sheet, looks []document.Cell) *document.Sheet {
	from := p.level.Tileset(old.Key)
	columns := int(math.Ceil(math.Sqrt(float64(len(looks)))))
	pictures := make([]image.Image, len(looks))
	for i, look := range looks {
		p.moved[look] = document.TileAt(i%columns, i/columns)
		if from.IsCollection() {
			p.moved[look] = document.TileID(i)
		}
		pictures[i] = p.picture(old, look)
	}
	set := *from
	set.ColorKey = document.Color{}
	set.Terrains = nil
	set.Tiles = nil
	set.Extra = slices.DeleteFunc(slices.Clone(from.Extra), numbersTiles)
	if len(from.Terrains) > 0 {
		p.warn("repacked sheets have no autotile sets")
	}
	if !from.IsCollection() {
		atlas := Atlas(pictures, from.TileSize, columns, p.extrude)
		set.Image, set.ImageSize = p.add(old.Name, atlas), atlas.Rect.Size()
		set.Margin, set.Spacing = p.extrude, 2*p.extrude
	}
	packed := &set
	for i, look := range looks {
		tile := p.tile(from.Tile(look.Tile()), look)
		if from.IsCollection() {
			name := strings.TrimSuffix(tile.Image.Base(), path.Ext(tile.Image.Base()))
			tile.Image, tile.ImageSize = p.add(name, pictures[i]), pictures[i].Bounds().Size()
			tile.Rect = image.Rectangle{}
		}
		packed = packed.WithTile(tile)
	}
	sheet := document.Copy(old)
	sheet.Tileset, sheet.File = packed, ""
	sheet.Extra = nil
	return sheet
}

// numbersTiles reports whether something that was kept of a Tiled tileset goes by the old places of its tiles.
func numbersTiles(x document.Extra) bool { return x.Key == "tiled:order" || x.Key == "tiled:columns" }

// picture returns the texels of a look, and warns if a placeholder stands for them.
func (p *packer) picture(sheet *document.Sheet, look document.Cell) image.Image {
	file, part := p.level.Tileset(sheet.Key).Art(look.Tile())
	if m, err := p.assets.Image(file); err != nil && file != "" {
		p.warn("repacked with a placeholder: %v", err)
	} else if err != nil || !part.In(m.RGBA.Rect) {
		p.warn("repacked with a placeholder: tiles that the sheet %q lacks", sheet.Name)
	}
	return asset.TilePicture(p.assets, p.level, look)
}

// tile returns what is known of a tile, in the numbers of the new sheet.
func (p *packer) tile(t document.Tile, look document.Cell) document.Tile {
	moved := func(id document.TileID) document.TileID { return p.moved[look.WithTile(look.Sheet(), id)] }
	t.ID = moved(t.ID)
	if t.HasSide {
		t.Side = moved(t.Side)
	}
	t.Animation.Frames = slices.Clone(t.Animation.Frames)
	for i, f := range t.Animation.Frames {
		t.Animation.Frames[i].Tile = moved(f.Tile)
	}
	return t
}

// add returns a path under which the assets have a new picture.
func (p *packer) add(name string, picture image.Image) document.Path {
	file := document.Path("repacked/" + p.labels.For(name) + ".png")
	p.assets.made[file] = asset.NewImage(picture)
	return file
}

// Atlas lays pictures of one size out in rows, each with its outermost texels repeated so many times around it.
// As a sheet, it has that margin and twice that spacing.
func Atlas(pictures []image.Image, size image.Point, columns, extrude int) *image.NRGBA {
	step := size.Add(image.Pt(2*extrude, 2*extrude))
	rows := (len(pictures) + columns - 1) / columns
	atlas := image.NewNRGBA(image.Rect(0, 0, columns*step.X, rows*step.Y))
	for i, picture := range pictures {
		from := asset.NewImage(picture).RGBA
		for y := range step.Y {
			row := min(max(y-extrude, 0), size.Y-1)
			for x := range step.X {
				atlas.SetNRGBA(i%columns*step.X+x, i/columns*step.Y+y, from.NRGBAAt(min(max(x-extrude, 0), size.X-1), row))
			}
		}
	}
	return atlas
}
