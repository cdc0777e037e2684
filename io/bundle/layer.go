package bundle

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"
)

// LayerKind says what a layer holds. A later version may add kinds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer    LayerKind = "tiles"   // cells with pictures
	ValueLayer   LayerKind = "values"  // cells with integers
	ImageLayer   LayerKind = "image"   // one picture
	ObjectLayer  LayerKind = "objects" // entities, meshes and colliders
	TerrainLayer LayerKind = "terrain" // ground from height tiles
	Folder       LayerKind = "folder"  // nothing: the layers in it name it as their parent
)

// Layer is one sheet of a level. What its folders do to it is already in its members.
type Layer struct {
	Node
	Kind  LayerKind `json:"kind"`
	Plane Plane     `json:"plane"`
	// Origin is where the 0,0 of its picture is in the world.
	Origin Vec3 `json:"origin"`
	// Tint multiplies what it draws: red, green, blue and opacity from 0 to 1.
	Tint [4]float64 `json:"tint"`
	// Blend is "normal", "add", "multiply" or "screen".
	Blend string `json:"blend"`
	// Seen face-on with the view's centre at c, the layer is moved by
	// (1 - Parallax) × (c - ParallaxCenter).
	Parallax       Vec2 `json:"parallax"`
	ParallaxCenter Vec2 `json:"parallaxCenter"`
	// Wrap says for each axis what shows past the edge: "blank", "repeat" or "clamp".
	Wrap [2]string `json:"wrap"`

	Grid Grid `json:"grid,omitzero"`
	// Bounds is the cells that the layer was given, and zero if it is infinite.
	Bounds Rect `json:"bounds,omitzero"`
	// Tiles lists each different content of a cell once. Cells count them from 1.
	Tiles []Tile `json:"tiles,omitempty"`
	// Chunks are in order, row by row.
	Chunks  []Chunk   `json:"chunks,omitempty"`
	Stacked []Stacked `json:"stacked,omitempty"`
	// CellFields lists the cells that have fields of their own, row by row.
	CellFields []CellFields `json:"cellFields,omitempty"`

	// Image is that of an image layer, and Scroll how many units it moves a second.
	Image  *Sprite `json:"image,omitempty"`
	Scroll Vec2    `json:"scroll,omitzero"`
	// Frame, unless it is zero, cuts an image layer to this size from its origin.
	// Without an Image, the frame is filled with the Tint.
	Frame Vec2 `json:"frame,omitzero"`

	// Terrain is that of a terrain layer. [Bundle.Ground] gives its heights.
	Terrain *Terrain `json:"terrain,omitempty"`

	// Sorting is how an object layer's sprites are ordered: "depth", "order" or "amongTiles".
	Sorting  string   `json:"sorting,omitempty"`
	Groups   []Node   `json:"groups,omitempty"`
	Entities []Entity `json:"entities,omitempty"`
	// Scatter has the things that were scattered with a brush, by kind.
	Scatter []Scatter `json:"scatter,omitempty"`
	// Body is the brushes and patches that no entity owns.
	Body
}

// Grid places cells in a layer's picture.
type Grid struct {
	// Kind is "orthogonal", "isometric", "staggered" or "hexagonal".
	Kind string `json:"kind"`
	// Order is how tiles that overlap are drawn: "rightDown", "rightUp", "leftDown" or "leftUp".
	Order string `json:"order"`
	// Cell is the size of the box around a cell, and Outline the cell's corners in that box.
	Cell    Vec2   `json:"cell"`
	Outline []Vec2 `json:"outline"`
	// These five give [Grid.Corner].
	First      Vec2 `json:"first"`
	ColumnStep Vec2 `json:"columnStep"`
	RowStep    Vec2 `json:"rowStep"`
	OddColumn  Vec2 `json:"oddColumn"`
	OddRow     Vec2 `json:"oddRow"`
}

// Corner returns the top left of the box around a cell, in the picture.
func (g *Grid) Corner(cell image.Point) (p Vec2) {
	for i := range p {
		p[i] = g.First[i] + float64(cell.X)*g.ColumnStep[i] + float64(cell.Y)*g.RowStep[i] +
			float64(cell.X&1)*g.OddColumn[i] + float64(cell.Y&1)*g.OddRow[i]
	}
	return p
}

// ChunkSide is the width and height of a chunk, in cells.
const ChunkSide = 32

// Chunk is a square of cells. Where there is none, the layer is empty.
type Chunk struct {
	// Column and Row are those of its first cell: multiples of [ChunkSide].
	Column int `json:"column"`
	Row    int `json:"row"`
	// Cells run row by row. Each is 0 if it is empty, or counts [Layer.Tiles] from 1.
	Cells []uint32 `json:"cells"`
}

func (c Chunk) compare(o Chunk) int {
	return cmp.Or(cmp.Compare(c.Row, o.Row), cmp.Compare(c.Column, o.Column))
}

// Stacked is a further tile that is drawn over a cell. It collides with nothing.
type Stacked struct {
	Column int `json:"column"`
	Row    int `json:"row"`
	// Tile counts [Layer.Tiles] from 1, and Offset moves it from its cell.
	Tile   uint32 `json:"tile"`
	Offset Vec2   `json:"offset"`
	// Fade is how far it is see-through, from 0 for not at all to 255 for wholly.
	Fade uint8 `json:"fade,omitempty"`
}

// Tile is what a cell holds. Its figures are measured from [Grid.Corner].
type Tile struct {
	// Tileset names where it is from, and Value is its number there: row × 4096 +
	// column on a sheet. On a value layer, Value is the cell's integer and Class its name.
	Tileset string `json:"tileset,omitempty"`
	Value   uint32 `json:"value"`
	Class   string `json:"class,omitempty"`
	Fields  Fields `json:"fields,omitempty"`
	// Sprite is nil on a value layer. Side, if set, textures the sides of a raised cell.
	Sprite *Sprite `json:"sprite,omitempty"`
	Side   *Sprite `json:"side,omitempty"`
	// Height is in steps, and Lift is how far that moves it in the world.
	Height    int    `json:"height,omitempty"`
	Lift      Vec3   `json:"lift,omitzero"`
	Collision []Area `json:"collision,omitempty"`
}

// Area is a flat figure that blocks, or fills its place with something.
type Area struct {
	Contents Contents `json:"contents"`
	// Points are a polygon, which may be concave, or a line of walls if Open is set.
	Points []Vec2 `json:"points"`
	Open   bool   `json:"open,omitempty"`
}

// Contents says what a place is filled with. With nothing set, it is only a marked volume.
type Contents struct {
	Solid bool `json:"solid,omitempty"`
	// OneWay stops only what comes from above.
	OneWay bool `json:"oneWay,omitempty"`
	Water  bool `json:"water,omitempty"`
	Ladder bool `json:"ladder,omitempty"`
	Hazard bool `json:"hazard,omitempty"`
}

// Sprite is a picture that may be animated. Without frames it is still.
type Sprite struct {
	Picture
	Frames []Frame `json:"frames,omitempty"`
	// Pieces, if there are any, are drawn in its place: they repeat the picture where it would be stretched.
	Pieces []Sprite `json:"pieces,omitempty"`
}

// Frame is one picture of an animation, which repeats.
type Frame struct {
	Picture
	Seconds float64 `json:"seconds"`
}

// Picture is a part of an image, and where it lands.
type Picture struct {
	// Image is a PNG or JPEG file of the bundle, and Rect the texels of it that show.
	Image string `json:"image"`
	Rect  Rect   `json:"rect"`
	// Corners are where Rect's top left, top right, bottom right and bottom left
	// land, with every flip, turn, offset and scale applied.
	Corners [4]Vec2 `json:"corners"`
	// ColorKey is drawn clear, unless its alpha is 0.
	ColorKey Color `json:"colorKey,omitzero"`
	// Palette counts [Level.Palettes] from 1; with 0 the image has its own colours.
	Palette int `json:"palette,omitempty"`
}

// At returns the picture that shows after so many seconds.
func (s *Sprite) At(seconds float64) Picture {
	var cycle float64
	for _, f := range s.Frames {
		cycle += f.Seconds
	}
	left := math.Mod(max(seconds, 0), cycle) // NaN without a cycle, which stops at the first frame
	for _, f := range s.Frames {
		left -= f.Seconds
		if !(left >= 0) {
			return f.Picture
		}
	}
	return s.Picture
}

// ToWorld returns the world position of a point of the layer's picture.
func (l *Layer) ToWorld(p Vec2) Vec3 {
	v := l.Plane.ToWorld(p)
	return Vec3{v[0] + l.Origin[0], v[1] + l.Origin[1], v[2] + l.Origin[2]}
}

// Cell returns what is in a column and row, or nil if that cell is empty.
func (l *Layer) Cell(at image.Point) *Tile {
	const within = ChunkSide - 1
	i, found := slices.BinarySearchFunc(l.Chunks, Chunk{Column: at.X &^ within, Row: at.Y &^ within}, Chunk.compare)
	if !found {
		return nil
	}
	if n := l.Chunks[i].Cells[at.Y&within*ChunkSide+at.X&within]; n != 0 {
		return &l.Tiles[n-1]
	}
	return nil
}

// Cells yields the cells that are not empty, chunk by chunk.
func (l *Layer) Cells() iter.Seq2[image.Point, *Tile] {
	return func(yield func(image.Point, *Tile) bool) {
		for _, c := range l.Chunks {
			for i, n := range c.Cells {
				if n != 0 && !yield(image.Pt(c.Column+i%ChunkSide, c.Row+i/ChunkSide), &l.Tiles[n-1]) {
					return
				}
			}
		}
	}
}
