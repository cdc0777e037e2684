package tiled

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/gids"
	"fio-editor/io/tiled/internal/slab"
	"fio-editor/io/tiled/internal/tree"
)

// mapReader turns the elements of one map into a level.
type mapReader struct {
	reader
	settings *document.Settings
	builder  *document.Builder

	size           image.Point
	infinite       bool
	parallaxOrigin document.Vec2

	layerIDs, objectIDs numbering
	sheets              sheetList
	sheetOfFile         map[document.Path]*sheet

	decoder    gids.Decoder
	encoding   string              // of the first tile layer
	cellOfGID  [1 << 14]cachedCell // a cache, whose zero value knows the empty cell
	band       [512]openChunk
	chunks     slab.Chunks
	chunksLeft int
}

func newMapReader(name string, id document.ID) *mapReader {
	settings := document.NewSettings(id)
	settings.Name = name
	return &mapReader{settings: settings, sheetOfFile: map[document.Path]*sheet{}, chunksLeft: maxChunks}
}

func (r *mapReader) read(e *tree.Element) {
	s := r.settings
	s.Grid = grid(e)
	s.Class = e.Attr("class")
	s.Background = optionalColor(e, "backgroundcolor")
	s.Screen = input.ScreenFor(s.Grid.Cell)
	r.size, r.infinite = size(e, image.Point{}), e.Bool("infinite", false)
	r.parallaxOrigin = vector(e, "parallaxoriginx", "parallaxoriginy", 0)
	if r.infinite {
		s.Extra = document.Extras{extra("width", strconv.Itoa(r.size.X)), extra("height", strconv.Itoa(r.size.Y))}
	} else {
		s.Bounds.Max = r.size
		if s.Bounds.Empty() {
			e.Fail("a map that is not infinite needs a width and a height")
		}
	}
	var err error
	r.builder, err = document.NewBuilder(s)
	if err != nil {
		e.Fail("%v", err)
	}
	if r.log.Err() != nil {
		return
	}
	r.number(e)
	if r.log.Err() != nil {
		return
	}
	s.Fields = fields(e, r.objectIDs.byNumber)
	restoreMap(s)
	r.addSheets(e)
	r.addLayers(e, document.ID{}, document.Vec2{})

	if r.encoding != "" && r.encoding != "csv" {
		s.Extra = append(s.Extra, extra("encoding", r.encoding))
	}
	if len(e.PeekChildren(layerNames...)) == 0 && r.parallaxOrigin != (document.Vec2{}) { // only layers hold it
		e.Note("", "parallaxoriginx", "", tree.Number(r.parallaxOrigin[0]))
		e.Note("", "parallaxoriginy", "", tree.Number(r.parallaxOrigin[1]))
	}
	e.SkipDefault("compressionlevel", "-1")
	s.Extra = append(s.Extra, exportTarget(e)...)
	s.Extra = append(s.Extra, absolutePaths(e)...)
	s.Extra = append(s.Extra, e.Rest(prefix)...)
}

var (
	orientations = []string{"orthogonal", "isometric", "staggered", "hexagonal"}
	renderOrders = []string{"right-down", "right-up", "left-down", "left-up"}
)

const obliqueOrientation = "oblique"

func orientationOf(g document.Grid) string {
	return either(g.Oblique(), obliqueOrientation, orientations[g.Kind])
}

// isometricMargin is how far the top corner of an isometric map, from which a
// level measures, lies right of the left one, from which Tiled does.
func isometricMargin(g document.Grid, size image.Point) float64 {
	return float64(size.Y) * float64(g.Cell.X) / 2
}

func grid(e *tree.Element) document.Grid {
	name := strings.TrimSpace(e.Peek("orientation"))
	oblique := strings.EqualFold(name, obliqueOrientation)
	if name != "" && !oblique && !slices.Contains(orientations, strings.ToLower(name)) {
		e.Fail("%.40s maps are not supported, only orthogonal, oblique, isometric, staggered and hexagonal ones", name)
	}
	g := document.Grid{
		Order: document.DrawOrder(e.Choice("renderorder", renderOrders...)),
		Cell:  tileSize(e),
	}
	if oblique {
		const most = document.MaxCellSize
		g.Skew = image.Pt(e.Int("skewx", 0, -most, most), e.Int("skewy", 0, -most, most))
		e.Skip("orientation")
		e.Note("", "orientation", orientationOf(g), obliqueOrientation)
	} else {
		g.Kind = document.GridKind(e.Choice("orientation", orientations...))
	}
	if g.Cell.X == 0 || g.Cell.Y == 0 {
		e.Fail("a map needs a tilewidth and a tileheight")
	}
	if g.Kind == document.Staggered || g.Kind == document.Hexagonal {
		g.StaggerX, g.StaggerEven = e.Choice("staggeraxis", "y", "x") == 1, e.Choice("staggerindex", "odd", "even") == 1
	}
	if g.Kind == document.Hexagonal {
		g.HexSide = e.Int("hexsidelength", 0, 0, document.MaxCellSize)
	}
	return g
}

func tileSize(e *tree.Element) image.Point {
	return image.Pt(e.Int("tilewidth", 0, 0, maxImageSide), e.Int("tileheight", 0, 0, maxImageSide))
}

func size(e *tree.Element, fallback image.Point) image.Point {
	return image.Pt(e.Int("width", fallback.X, 0, document.MaxCoordinate), e.Int("height", fallback.Y, 0, document.MaxCoordinate))
}

// maxDistance keeps every sum and product of positions finite.
const maxDistance = 1e12

func vector(e *tree.Element, x, y string, fallback float64) document.Vec2 {
	v := document.Vec2{e.Float(x, fallback), e.Float(y, fallback)}
	if max(math.Abs(v[0]), math.Abs(v[1])) > maxDistance {
		e.Fail("%s %s, %s is %g, %g, and %g is the most", e.Name, x, y, v[0], v[1], maxDistance)
	}
	return v
}

// add puts an object into the level, or reports at e why it cannot go there.
func (r *mapReader) add(e *tree.Element, o document.Object) bool {
	if err := r.builder.Add(o); err != nil {
		e.Fail("%v", err)
	}
	return r.log.Err() == nil
}

// numbering gives layers or objects their IDs, from the numbers that Tiled gave them.
type numbering struct {
	byElement map[*tree.Element]int // negative where the file gives no usable number
	byNumber  targets
}

// number runs before anything is added, because a property may name an object
// that comes later in the file.
func (r *mapReader) number(root *tree.Element) {
	var layers, objects []*tree.Element
	var gather func(*tree.Element)
	gather = func(parent *tree.Element) {
		for _, e := range parent.PeekChildren(layerNames...) {
			layers, objects = append(layers, e), append(objects, e.PeekChildren("object")...)
			gather(e)
		}
	}
	gather(root)
	r.checkExpansion(root.PeekChildren("tileset"), "source")
	r.checkExpansion(objects, "template")
	r.layerIDs, r.objectIDs = newNumbering(layers, r.settings.ID.Derive("layers")), newNumbering(objects, r.settings.ID.Derive("objects"))
}

func newNumbering(elements []*tree.Element, base document.ID) numbering {
	n := numbering{make(map[*tree.Element]int, len(elements)), make(targets, len(elements))}
	for i, e := range elements {
		number := e.Int("id", 0, 0, math.MaxInt32)
		if _, used := n.byNumber[number]; used {
			e.Warn("the %s id %d is used twice; only the first keeps it", e.Name, number)
			number = 0
		}
		if number == 0 {
			number = -1 - i
		}
		n.byElement[e], n.byNumber[number] = number, base.Derive(strconv.Itoa(number))
	}
	return n
}

func (n numbering) node(e *tree.Element, parent document.ID) document.Node {
	number := n.byElement[e]
	node := document.Node{ID: n.byNumber[number], Parent: parent}
	if number > 0 {
		node.Extra = document.Extras{extra("id", strconv.Itoa(number))}
	}
	return node
}
