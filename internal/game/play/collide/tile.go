package collide

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// TileSize returns the size of a tile in texels; it is zero when unknown.
func TileSize(set *document.Tileset, id document.TileID) document.Vec2 {
	_, rect := set.Art(id)
	size := cmp.Or(rect.Size(), set.Tile(id).ImageSize)
	return document.Vec2{float64(size.X), float64(size.Y)}
}

// outline returns a cell's outline from its corner, scaled about its middle.
func (l *layer) outline(scale float64) []document.Vec2 {
	var origin image.Point
	points := l.Grid.AppendOutline(nil, origin)
	middle := l.Grid.Center(origin)
	for i, p := range points {
		points[i] = p.Sub(middle).Mul(scale).Add(middle.Sub(l.Grid.Corner(origin)))
	}
	return points
}

// volumes makes the floor that a cell gives, and what stands on it.
func (c *cells) volumes(l *layer, cell document.Cell) (out []Convex) {
	rise := float64(cell.Height()) * l.HeightStep
	if l.Grid.Kind != document.Orthogonal && !c.frame.Angled {
		rise = 0
	}
	lo, hi := min(rise, 0)-1, rise+c.wall
	topDown := l.faceOn && c.frame.Controller == document.TopDown
	switch {
	case topDown:
		hi = rise + 1024*c.wall
	case l.faceOn:
		lo, hi = -Deep, Deep
	case l.Plane == document.Wall:
		hi = rise
	}
	prisms := func(outline []document.Vec2, closed bool, top float64, contents Contents) {
		out = append(out, c.frame.Prisms(Vec3{}, outline, closed, l.Plane, lo, top, contents)...)
	}
	if (topDown || !l.faceOn) && !cell.IsValue() && (rise > 0 || c.ground == nil && (topDown || l.Plane == document.Floor)) {
		prisms(l.outline(1), true, rise, Solid)
	}
	contents := c.contents(l, cell)
	if topDown {
		if contents&Water != 0 {
			contents = Solid
		}
		contents &= Solid | Hazard
	}
	if set := c.level.Tileset(cell.Sheet()); set != nil && set.Tile(cell.Tile()).Collision == document.ShapedSolid {
		for _, s := range set.Tile(cell.Tile()).Shapes {
			prisms(l.shapeOutline(set, cell, s), s.Shape.Closed(), hi, cmp.Or(NamedContents(s.Class), contents, Solid))
		}
		return out
	}
	if blocks := contents & (Solid | OneWay); blocks != 0 {
		prisms(l.outline(1), true, hi, blocks)
	}
	if fills := contents & (Water | Ladder); fills != 0 {
		prisms(l.outline(1), true, hi, fills)
	}
	if contents&Hazard != 0 { // a graze is forgiven, unless the cell cannot be entered
		scale := 0.6
		if contents&Solid != 0 {
			scale = 1.05
		}
		prisms(l.outline(scale), true, hi, Hazard)
	}
	return out
}

func (c *cells) contents(l *layer, cell document.Cell) Contents {
	if cell.IsValue() {
		var name string
		if i := slices.IndexFunc(l.Values, func(v document.NamedValue) bool { return v.Value == cell.Value() }); i >= 0 {
			name = strings.ToLower(l.Values[i].Name)
		}
		floor := c.frame.Controller != document.Platformer && slices.Contains([]string{"floor", "ground", "grass", "path"}, name)
		if floor || name == "empty" || name == "air" || name == "" && cell.Value() == 0 {
			return 0
		}
		return cmp.Or(NamedContents(name), Solid)
	}
	var contents Contents
	if NamedContents(l.Name) == Solid || NamedContents(l.Class) == Solid {
		contents = Solid
	}
	if set := c.level.Tileset(cell.Sheet()); set != nil {
		tile := set.Tile(cell.Tile())
		contents |= NamedContents(tile.Class)
		switch tile.Collision {
		case document.SolidTile:
			contents |= Solid
		case document.OneWay:
			contents |= OneWay
		}
	}
	return contents
}

// shapeOutline places a tile's shape as the tile is drawn: flipped about its
// middle, and standing on the bottom left of the cell.
func (l *layer) shapeOutline(set *document.Tileset, cell document.Cell, s document.TileShape) []document.Vec2 {
	size, hex := TileSize(set, cell.Tile()), l.Grid.Kind == document.Hexagonal
	if size[0] == 0 || size[1] == 0 {
		size = l.Grid.Size()
	}
	drawn, m := size, cell.Orient().Matrix(hex)
	if !hex && cell.Orient()&document.FlipDiagonal != 0 {
		drawn = document.Vec2{size[1], size[0]}
	}
	if set.FitGrid {
		m = mgl64.Diag2(document.Vec2{l.Grid.Size()[0] / drawn[0], l.Grid.Size()[1] / drawn[1]}).Mul2(m)
		drawn = l.Grid.Size()
	}
	middle := document.Vec2{drawn[0] / 2, l.Grid.Size()[1] - drawn[1]/2}.Add(set.Offset)
	roll, points := mgl64.Rotate2D(mgl64.DegToRad(s.Roll)), s.Shape.Outline()
	for i, p := range points {
		points[i] = m.Mul2x1(roll.Mul2x1(p).Add(s.Pos).Sub(size.Mul(0.5))).Add(middle)
	}
	return points
}
