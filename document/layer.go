package document

import "image"

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	ObjectLayer  LayerKind = iota // entities, brushes and groups
	TileLayer                     // cells that name tiles
	ValueLayer                    // cells that hold integers
	ImageLayer                    // one picture
	FolderLayer                   // other layers
	TerrainLayer                  // streamed heights and imagery
)

// HasCells reports whether layers of this kind are painted cell by cell.
func (k LayerKind) HasCells() bool { return k == TileLayer || k == ValueLayer }

// Wrap says what shows beyond the edge of an image or of a bounded layer.
type Wrap uint8

// The wrap modes.
const (
	WrapBlank  Wrap = iota // nothing
	WrapRepeat             // the content again, by floored modulo
	WrapClamp              // the edge pixel, or edge cell
)

// Blend says how a layer combines with what is behind it.
type Blend uint8

// The blend modes.
const (
	BlendNormal Blend = iota
	BlendAdd
	BlendMultiply
	BlendScreen
)

// Sorting says in which order an object layer's sprites are drawn.
type Sorting uint8

// The sortings.
const (
	SortByDepth    Sorting = iota // lower in the picture covers higher
	SortByOrder                   // as in the outliner
	SortAmongTiles                // by depth, together with the next tile layer beneath
)

// NamedValue gives one integer of a value layer a name and a colour.
type NamedValue struct {
	Value uint32 // 0 to MaxTileID
	Name  string
	Color Color
}

// Layer is one sheet of the level. Its parent is a folder layer or the top.
// Origin, Opacity, Tint and Parallax combine with those of the folders above
// it: see [Level.Placement].
type Layer struct {
	Node
	Kind    LayerKind
	Class   string
	Plane   Plane
	Origin  Vec3
	Opacity float64
	Tint    Color
	Blend   Blend
	// Parallax 1 moves with the world and 0 stays on the screen. The layer is
	// where it was authored when the view is centred on ParallaxCenter, a point
	// in picture coordinates measured from the world's origin.
	Parallax       Vec2
	ParallaxCenter Vec2
	WrapX, WrapY   Wrap

	// Grid places cells. Object layers have one too, for snapping and shapes.
	Grid Grid
	// Bounds limits the cells; when empty, the layer is infinite.
	Bounds image.Rectangle
	// HeightStep is how many units one step of a cell's height raises it.
	HeightStep float64
	Values     []NamedValue
	// CellFields lists the cells that have fields of their own, row by row, each once.
	CellFields []CellFields
	// MapImage, if set, is where the editor takes the cells from, which cannot be
	// painted meanwhile. A tile layer also has the file of the image's catalog.
	MapImage, MapCatalog Path
	// Rules, if set, makes a tile or object layer follow a value layer.
	Rules *LayerRules

	Image Path
	// ColorKey is the colour of Image that counts as clear, unless its alpha is 0.
	ColorKey Color
	// Scroll moves Image by so many units a second.
	Scroll Vec2
	// ImageOffset moves Image from the origin, and ImageScale is the units that one
	// of its texels takes; a side that is not above zero counts as 1.
	ImageOffset, ImageScale Vec2
	// Frame, if both sides are above zero, cuts an image layer to this size from
	// its origin. Without an Image, the frame is filled with the Tint.
	Frame Vec2

	Sorting Sorting
	// Color draws the shapes of an object layer, unless its alpha is 0.
	Color Color
	// Scatter lists the kinds of thing that are scattered on an object layer. Its chunks hold the things.
	Scatter []ScatterKind

	// Land is the terrain of a [TerrainLayer], and Look how that is drawn.
	Land TerrainSettings
	Look TerrainLook
}

// NewLayer returns an opaque layer that moves with the world, on the level's
// plane and grid.
func NewLayer(id ID, kind LayerKind, name string, level *Settings) *Layer {
	l := &Layer{
		Node: Node{ID: id, Name: name}, Kind: kind, Plane: level.Plane, Grid: level.Grid,
		Opacity: 1, Tint: Color{R: 255, G: 255, B: 255, A: 255}, Parallax: Vec2{1, 1},
	}
	if kind.HasCells() {
		l.Bounds, l.HeightStep = level.Bounds, float64(level.Grid.Cell.Y)/2
	}
	if kind == TerrainLayer {
		l.Plane, l.Land = Floor, NewTerrainSettings()
	}
	return l
}

// Clone implements [Object].
func (l *Layer) Clone() Object { return shallow(l) }

// Framed reports whether l is an image layer that is cut to its Frame.
func (l *Layer) Framed() bool { return l.Kind == ImageLayer && l.Frame[0] > 0 && l.Frame[1] > 0 }

// Holds reports whether the cell at p can be painted.
func (l *Layer) Holds(p image.Point) bool {
	if l.Bounds.Empty() {
		return max(p.X, -p.X, p.Y, -p.Y) <= MaxCoordinate
	}
	return p.In(l.Bounds)
}

// Lift returns how far a cell of the given height is moved: off the plane on an
// orthogonal grid, where it is a column, and up the picture on the others,
// whose art is already drawn at an angle.
func (l *Layer) Lift(height int) Vec3 {
	rise := float64(height) * l.HeightStep
	if l.Grid.Kind == Orthogonal {
		return l.Plane.Normal().Mul(rise)
	}
	return l.Plane.ToWorld(Vec2{0, -rise})
}

// Placement is where and how a layer shows once its folders are accounted for.
type Placement struct {
	Plane          Plane
	Origin         Vec3
	Tint           [4]float64 // straight RGBA from 0 to 1, opacity included
	Parallax       Vec2
	ParallaxCenter Vec2
	Hidden, Locked bool
}

// ToWorld returns the world position of a point of the layer's picture.
func (p Placement) ToWorld(v Vec2) Vec3 { return p.Origin.Add(p.Plane.ToWorld(v)) }

// ToPicture returns the point of the layer's picture under a world position.
func (p Placement) ToPicture(v Vec3) Vec2 { return p.Plane.ToPicture(v.Sub(p.Origin)) }

// ParallaxShift returns how far the layer is moved in a face-on view that is
// centred on eye.
func (p Placement) ParallaxShift(eye Vec3) Vec3 {
	d := p.Plane.ToPicture(eye).Sub(p.ParallaxCenter)
	return p.Plane.ToWorld(Vec2{(1 - p.Parallax[0]) * d[0], (1 - p.Parallax[1]) * d[1]})
}

// Placement resolves layer against the folders above it.
func (l *Level) Placement(layer *Layer) Placement {
	p := Placement{Plane: layer.Plane, Tint: [4]float64{1, 1, 1, 1}, Parallax: Vec2{1, 1}, ParallaxCenter: layer.ParallaxCenter}
	for at := layer; at != nil; at = l.Layer(at.Parent) {
		p.Origin = p.Origin.Add(at.Origin)
		for i, c := range [4]uint8{at.Tint.R, at.Tint.G, at.Tint.B, at.Tint.A} {
			p.Tint[i] *= float64(c) / 255
		}
		p.Tint[3] *= at.Opacity
		p.Parallax = Vec2{p.Parallax[0] * at.Parallax[0], p.Parallax[1] * at.Parallax[1]}
		p.Hidden, p.Locked = p.Hidden || at.Hidden, p.Locked || at.Locked
	}
	return p
}
