package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

// tile is one flat thing of a layer: a cell's tile, a side tile or a loose one, or a
// sprite that is sorted among them.
type tile struct {
	key    uint64
	cell   document.Cell
	at     image.Point
	offset document.Vec2
	region int32
	// column is set for a cell's own tile, which may have walls, and guest is the slot of a sprite or None.
	column bool
	guest  int32
}

// cells is the making of one layer's mesh.
type cells struct {
	*builder
	*projection.Layer
	mesh *Mesh
	// stacker is nil if no tiles overlap.
	stacker *stacker
	pages   map[*page]*Part
	// animated and unknown are set once a tile is met that moves, or that no sheet has.
	animated, unknown bool
	// faded is set once a tile is met that has an opacity of its own.
	faded bool
}

// addCells gives n the mesh of a tile or value layer, measured from the layer's origin.
func (b *builder) addCells(n *Node, l *projection.Layer) error {
	if !l.Shows() {
		return nil
	}
	c := cells{builder: b, Layer: l, mesh: &Mesh{Name: n.Name}, pages: map[*page]*Part{}}
	guests := c.sortedSprites()
	overlap := len(guests) > 0
	var chunks []*projection.Chunk
	for _, at := range b.level.ChunkPositions(l.ID) {
		if chunk := b.tables.Tiles.ChunkAt(l, at); chunk != nil {
			chunks, overlap = append(chunks, chunk), overlap || l.Kind == document.TileLayer && b.tables.Tiles.Survey(l, chunk).Overlaps
		}
	}
	var tiles []tile
	for _, chunk := range chunks {
		tiles = c.appendTiles(tiles, chunk)
		if !overlap {
			c.addTiles(tiles)
			tiles = tiles[:0]
		}
		if err := b.checkRoomFor(4 * len(tiles)); err != nil {
			return err
		}
	}
	var thickness float64
	if overlap {
		c.stacker, tiles = newStacker(l.Grid), append(tiles, guests...)
		slices.SortStableFunc(tiles, func(a, b tile) int { return cmp.Compare(a.key, b.key) })
		for some := range slices.Chunk(tiles, projection.ChunkCells) {
			c.addTiles(some)
			if err := b.checkRoomFor(0); err != nil {
				return err
			}
		}
		thickness = c.stacker.thickness
	} else if len(chunks) == 0 {
		return nil
	}
	lift := b.stackLayer(l, thickness)
	for _, t := range guests {
		b.lifts[t.guest] += lift
	}
	n.Translation = metres(l.Origin.Add(l.Plane.Normal().Mul(lift)))
	if len(c.mesh.Parts) > 0 {
		n.Mesh = c.mesh
	}
	c.noteLosses(strconv.Quote(n.Name))
	return nil
}

func (c *cells) noteLosses(name string) {
	if c.animated {
		c.lose(lostAnimation, name)
	}
	if c.faded {
		c.lose("tiles that a rule makes see-through are solid", name)
	}
	if len(c.level.Layer(c.ID).CellFields) > 0 {
		c.lose("the fields of single cells are left out", name)
	}
	if c.unknown {
		c.lose(lostTiles, name)
	}
	if !c.Bounds.Empty() && c.Wrap != [2]document.Wrap{} {
		c.lose("tile layers that repeat are there once", name)
	}
}

const (
	lostAnimation = "animated tiles show their first frame"
	lostTiles     = "tiles that are missing are exported with a placeholder"
)

func (c *cells) cellAt(p image.Point) document.Cell { return c.level.Cell(c.ID, p) }

// sortedSprites lists the sprites that sort among the tiles, each keyed by the cell under its foot.
func (c *cells) sortedSprites() (tiles []tile) {
	for _, slot := range c.tables.Order {
		if l := &c.tables.Layers[slot]; c.sortingLayer(l) == c.Layer {
			for _, guest := range c.flatSprites(l) {
				cell, _ := c.tables.Tiles.Under(c.Layer, c.cardOn(c.Layer, guest).Foot(), false)
				tiles = append(tiles, tile{key: projection.StandingKey(c.Grid, cell), guest: guest})
			}
		}
	}
	return tiles
}

func (c *cells) appendTiles(to []tile, chunk *projection.Chunk) []tile {
	art := &c.tables.Art
	tileOf := func(cell document.Cell, index int) tile {
		t := tile{cell: cell, at: chunk.At.Cell(index), region: art.RegionOf(cell), guest: projection.None}
		t.key = projection.DepthKey(c.Grid, t.at, max(cell.Height(), chunk.Cells[index].Height()))
		if cell.IsValue() {
			t.region = projection.SolidRegion
		}
		return t
	}
	for i, cell := range &chunk.Cells {
		if cell.Empty() {
			continue
		}
		t := tileOf(cell, i)
		if side := art.Regions[t.region].Side; side != projection.NoRegion && c.Grid.Kind != document.Orthogonal {
			for h := art.CliffFoot(c.Grid, t.at, cell.Height(), c.cellAt); h < cell.Height(); h++ {
				to = append(to, tile{key: t.key, cell: cell.WithHeight(h).WithOrient(0), at: t.at, region: side, guest: projection.None})
			}
		}
		t.column = c.Grid.Kind == document.Orthogonal && c.tables.Tiles.Nodes[c.Root].Raised()
		to = append(to, t)
	}
	for _, loose := range chunk.Loose {
		if t := tileOf(loose.Cell, loose.Index); !loose.Cell.Empty() {
			t.offset = loose.Offset
			c.faded = c.faded || loose.Fade != 0
			to = append(to, t)
		}
	}
	return to
}

// paint returns the part that shows a region in a cell's colours, and where in its picture.
func (c *cells) paint(region int32, cell document.Cell) (p *Part, lo, hi document.Vec2) {
	if cell.IsValue() {
		name, values := fmt.Sprint("value ", cell.Value()), c.level.Layer(c.ID).Values
		if i := slices.IndexFunc(values, func(v document.NamedValue) bool { return v.Value == cell.Value() }); i >= 0 {
			name = cmp.Or(values[i].Name, name)
		}
		color := c.ValueColor(cell.Value())
		color.A = uint8(float64(color.A) * projection.ValueOpacity)
		return c.part(c.mesh, c.flatMaterial(c.Layer, name, nil, asset.Opaque, color)), lo, hi
	}
	c.animated, c.unknown = c.animated || c.tables.Art.Moves(region), c.unknown || region == projection.MissingRegion
	at := c.atlas.place(region, cell.Palette())
	p = c.pages[at.page]
	if p == nil {
		p = c.part(c.mesh, c.flatMaterial(c.Layer, at.Name, at.Picture, at.alpha, white))
		c.pages[at.page] = p
	}
	return p, at.lo, at.hi
}

func (c *cells) addTiles(tiles []tile) {
	normal := c.Plane.Normal()
	for i := range tiles {
		t := &tiles[i]
		if t.guest != projection.None {
			c.lifts[t.guest] = c.stacker.add(c.cardOn(c.Layer, t.guest))
			continue
		}
		card, rise := c.tables.Art.Place(&c.Grid, t.region, t.cell.Orient()), c.Lift(t.cell.Height())
		card.Corner = card.Corner.Add(c.Grid.Corner(t.at)).Add(t.offset).Add(c.Plane.ToPicture(rise))
		lift := rise.Dot(normal)
		if c.stacker != nil {
			lift += c.stacker.add(card)
		}
		p, lo, hi := c.paint(t.region, t.cell)
		corner := c.Plane.ToWorld(card.Corner).Add(normal.Mul(lift))
		if projection.StandsIn(t.region) {
			c.addOutline(p, t.at, corner, lo, hi)
		} else {
			c.addQuad(p, normal, corner, c.Plane.ToWorld(card.U), c.Plane.ToWorld(card.V), lo, hi)
		}
		if t.column {
			c.addWalls(t)
		}
	}
}

// addOutline adds a cell's own shape, whose bounding box starts at corner and shows a picture from lo to hi.
func (c *cells) addOutline(p *Part, at image.Point, corner document.Vec3, lo, hi document.Vec2) {
	uvs, size := c.Grid.AppendOutline(make([]document.Vec2, 0, 6), at), c.Grid.Size()
	corners := make([]document.Vec3, len(uvs))
	for i := range uvs {
		d := uvs[i].Sub(c.Grid.Corner(at))
		corners[i] = corner.Add(c.Plane.ToWorld(d))
		uvs[i] = lo.Add(document.Vec2{(hi[0] - lo[0]) * d[0] / size[0], (hi[1] - lo[1]) * d[1] / size[1]})
	}
	c.addPolygon(p, c.Plane.Normal(), corners, uvs)
}

// maxRepeats bounds the quads of one wall. A higher wall stretches its tile.
const maxRepeats = 256

// addWalls adds the sides of a column that show above its neighbours. A tile in an
// atlas cannot repeat, so each repeat is a quad.
func (c *cells) addWalls(t *tile) {
	side := c.tables.Art.ColumnSide(t.region)
	for _, toward := range [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		drop := t.cell.Height() - c.cellAt(t.at.Add(toward)).Height()
		repeats := min(math.Abs(float64(drop)*c.HeightStep)/c.Grid.Size()[1], maxRepeats)
		if side == projection.NoRegion || drop <= 0 || repeats < 1e-6 {
			continue
		}
		p, lo, hi := c.paint(side, t.cell)
		start, along := projection.Edge(c.Grid, t.at, toward)
		top, down := c.Plane.ToWorld(start).Add(c.Lift(t.cell.Height())), c.Lift(-drop).Mul(1/repeats)
		normal := c.Plane.ToWorld(document.Vec2{float64(toward.X), float64(toward.Y)})
		for i := 0.0; i < repeats-1e-9; i++ {
			share := min(repeats-i, 1)
			c.addQuad(p, normal, top.Add(down.Mul(i)), c.Plane.ToWorld(along), down.Mul(share), lo, document.Vec2{
				hi[0], lo[1] + (hi[1]-lo[1])*share,
			})
		}
	}
}
