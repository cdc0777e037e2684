package keep

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/keep/art"
	"fio-editor/internal/dev/artgen/pix"
	"fio-editor/internal/geom/solid"
)

const (
	moatEdge  = 592
	fountainY = -176
	bedrock   = -136
)

// islet is the middle of the small island's lawn.
var islet = vec{-816, 304, 208}

// shore returns points around the moat, counter-clockwise from the south, and the
// island's edge beyond each.
func shore() (moat, edge []vec) {
	quarter := []vec{{0, -moatEdge, 0}, {232, -moatEdge, 0}, {464, -moatEdge, 0}, {544, -544, 0}, {moatEdge, -464, 0}, {moatEdge, -232, 0}}
	for i, reach := range []float64{
		896, 880, 872, 864, 872, 808, 800, 784, 848, 856, 840, 800,
		776, 800, 848, 840, 832, 768, 792, 816, 864, 856, 880, 872,
	} {
		p := quarter[i%len(quarter)]
		for range i / len(quarter) {
			p = vec{-p[1], p[0], 0}
		}
		moat, edge = append(moat, p), append(edge, snapped(p.Normalize().Mul(reach), 0))
	}
	return moat, edge
}

// snapped returns p on a grid of 8, at a height.
func snapped(p vec, z float64) vec {
	return vec{float64(int(p[0]/8+1000.47)-1000) * 8, float64(int(p[1]/8+1000.47)-1000) * 8, z}
}

func raised(z float64, points ...vec) (out []vec) {
	for _, p := range points {
		out = append(out, p.Vec2().Vec3(z))
	}
	return out
}

func island(s cursor) {
	moat, edge := shore()
	banks, crags := s.group("Banks"), s.group("Crags")
	var keel []vec
	for i := range moat {
		j := (i + 1) % len(moat)
		top, middle := []vec{moat[i], moat[j], edge[j], edge[i]}, edge[i].Add(edge[j])
		keel = append(keel, raised(-320, moat[i].Mul(0.75))...)
		banks.hull("Bank", lawn, append(raised(ground, top...), raised(moatBed, top...)...)...)
		crags.hull("Crag", rock, append(raised(moatBed, top...),
			snapped(edge[i].Mul(0.97), bedrock), snapped(edge[j].Mul(0.97), bedrock),
			snapped(middle.Mul(0.43), float64(-192-kit.Hash(i)%6*16)), snapped(middle.Mul(0.32), float64(-288-kit.Hash(i, 1)%6*24)))...)
	}
	s.hull("Bedrock", rock, append(raised(moatBed, moat...), keel...)...)
	s.box("Foundation", footing, box(-outerFace-8, -outerFace-8, moatBed, outerFace+8, outerFace+8, ground))
	s.of(document.WaterSurface, 216).hull("Moat", water, append(raised(moatBed, moat...), raised(-16, moat...)...)...)
	s.group("Moat steps").shape("Step", footing, solid.Spec{
		Shape: solid.Stairs, Bounds: box(96, -moatEdge, moatBed, 160, 48-moatEdge, -8), Direction: solid.South,
	})
	s.hull("Road", material{sides: "footing", top: builtin + "flagstone"}, append(
		raised(ground, vec{-48, -608, 0}, vec{48, -608, 0}, vec{-40, -856, 0}, vec{40, -856, 0}),
		raised(1, vec{-48, -608, 0}, vec{48, -608, 0}, vec{-40, -856, 0}, vec{40, -856, 0})...)...)
	for _, x := range []float64{-72, 72} {
		s.at(x, -640, ground).brazier()
	}

	small := s.group("Islet").at(islet.Elem())
	small.round("Lawn", lawn, 136, -20, 144, 0)
	for i, tip := range []vec{{16, -24, -168}, {56, 48, -104}, {-64, 24, -120}} {
		points := []vec{tip, {0, 0, -20}}
		for c := range 7 {
			points = append(points, corner((10+4*i+c)%sides, 136, -20))
		}
		small.hull("Crag", rock, append(points, snapped(corner((13+4*i)%sides, 112, 0), -64))...)
	}
	small.ring("Ruin", wall, 124, 136, 0, 28, everySide...)
	small.ring("Ruin", wall, 124, 136, 28, 52, 4, 7, 8)
	small.round("Paving", terrace, 96, 0, 96, 4)
}

// paved reports whether the courtyard is paved at a corner of its tiles.
func paved(x, y int) bool {
	fromFountain := x*x + (y-fountainY)*(y-fountainY)
	return pix.Abs(x) <= 32 || fromFountain <= 176*176 ||
		y >= -32 && y <= 96 && x >= -288 && x <= 192 || // before the donjon
		x >= -288 && x <= -256 && y >= 0 && y <= 288 || // to the portal
		y >= -320 && y <= -288 && x >= 0 || // to the stairs
		x <= -256 && y >= -160 && y <= 32 // in the shed
}

func floor(s cursor) {
	set := &document.Tileset{Image: s.art.Resolve("floor.png"), ImageSize: art.FloorSize, TileSize: image.Pt(art.Cell, art.Cell)}
	terrains := document.AutotileSet{Name: "Courtyard", Terrains: []document.Autotile{
		{Name: "Grass", Color: kit.RGB(0x569248), Weight: 1}, {Name: "Paving", Color: kit.RGB(0x988f84), Weight: 1},
	}}
	for corners := range 16 {
		mark := func(bit int) uint8 { return uint8(1 + corners>>bit&1) }
		terrains.Marks = append(terrains.Marks, document.AutotileMark{
			Tile: art.Paving(corners), Wang: document.Wang{1: mark(1), 3: mark(3), 5: mark(2), 7: mark(0)},
		})
	}
	set.Terrains = []document.AutotileSet{terrains}
	sheet := &document.Sheet{Node: s.node("Floor tiles"), Tileset: set}
	sheet.Key = s.builder.Level().FreeSheetKey(sheet.ID)
	s.add(sheet)

	layer := s.newLayer(document.TileLayer, "Floor")
	s.add(layer)
	const reach = outerFace / art.Cell
	for row := -reach; row < reach; row++ {
		for column := -reach; column < reach; column++ {
			if tile, ok := floorTile(column*art.Cell, -row*art.Cell); ok {
				s.builder.SetCell(layer.ID, image.Pt(column, row), document.TileCell(sheet.Key, tile))
			}
		}
	}
}

// floorTile returns the tile whose north-west corner is at x, y.
func floorTile(x, y int) (document.TileID, bool) {
	// east and north are of its middle.
	east, north := x+art.Cell/2, y-art.Cell/2
	fromDonjon := max(pix.Abs(east), pix.Abs(north-donjonY))
	switch {
	case max(pix.Abs(east), pix.Abs(north)) > yard:
		return art.Slab, north < 0 && pix.Abs(east) < 64
	case fromDonjon < donjonFace && pix.Abs(east) < art.Cell && north < donjonY+art.Cell:
		return pix.If(east < 0, art.CarpetWest, art.CarpetEast), true
	case fromDonjon < donjonFace:
		return art.Marble, true
	}
	corners := 0
	for bit := range 4 {
		if paved(x+bit%2*art.Cell, y-bit/2*art.Cell) {
			corners |= 1 << bit
		}
	}
	switch lot := kit.Hash(x, y) % 40; {
	case corners == 0 && lot < 12:
		return pix.If(lot < 5, art.Flowers, art.Daisies), true
	case corners == 15 && lot < 4:
		return pix.If(lot == 0, art.Drain, art.Worn), true
	}
	return art.Paving(corners), true
}

func plants(s cursor) {
	type spot struct{ x, y, scale float64 }
	for _, kind := range []struct {
		name, file string
		spots      []spot
	}{
		{"Pine", "pine.obj", []spot{
			{-664, -208, 1}, {-688, -96, 1.25}, {-656, 8, 0.75}, {672, 88, 1.25}, {704, -40, 1}, {648, 296, 1.25}, {640, 424, 1},
			{-296, 672, 1.5}, {-176, 664, 1.25}, {296, 664, 1.5}, {408, 656, 1.125}, {472, -648, 0.875}, {-520, -632, 0.625},
		}},
		{"Oak", "oak.obj", []spot{{688, -352, 1.125}, {328, -720, 1}, {-320, -712, 0.75}, {-680, -392, 0.875}}},
		{"Cherry tree", "cherry.obj", []spot{{280, 72, 1.125}, {-280, -288, 0.75}}},
		{"Bush", "bush.obj", []spot{
			{-128, -672, 1}, {-168, -712, 0.75}, {136, -776, 1}, {224, -648, 1.25}, {-376, -640, 1.25}, {-400, -712, 1}, {-632, -296, 1},
			{640, -200, 1.25}, {-640, 160, 1}, {-200, 144, 1}, {-352, 128, 1.25}, {352, 168, 1}, {272, 336, 1.25}, {208, -352, 0.75},
		}},
		{"Boulder", "boulder.obj", []spot{
			{-240, -776, 1.25}, {-104, -816, 0.75}, {400, -664, 1}, {-632, -496, 1.25}, {-640, 400, 1.25}, {624, -504, 1.25},
		}},
	} {
		g := s.group(kind.name + " group")
		for i, p := range kind.spots {
			g.at(p.x, p.y, ground).turned(float64(i*75)).prop(kind.name, kind.file, p.scale)
		}
	}
}
