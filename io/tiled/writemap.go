package tiled

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/tiled/internal/tree"
)

// mapWriter turns a level into the elements of a map.
type mapWriter struct {
	writer
	level    *document.Level
	settings *document.Settings

	grid     document.Grid
	size     image.Point
	infinite bool
	// corner is the level's cell that becomes the map's 0, 0, and shift what that
	// adds to every position in the picture.
	corner         image.Point
	shift          document.Vec2
	parallaxOrigin document.Vec2

	layerIDs, objectIDs counter
	sheets              sheetTable
	sprites             []placedSprite
	packed              []packedGrid
}

func composeMap(level *document.Level, file document.Path) *mapWriter {
	return newMapWriter(level, file).compose()
}

func newMapWriter(level *document.Level, file document.Path) *mapWriter {
	return &mapWriter{writer: newWriter(file, "map"), level: level, settings: level.Settings()}
}

func (m *mapWriter) compose() *mapWriter {
	level, s := m.level, m.settings
	release := tiledRelease
	if version, ok := s.Extra.Get(prefix + "version"); ok {
		m.version = version
		release = kept(s.Extra, "tiledversion")
		m.art.fromTiled = true
		m.style.Release = cmp.Or(release, version)
	}
	m.typeOf = level.Type
	m.keepAbsolute(s.Extra)
	m.layerIDs, m.objectIDs = countLevel(level)
	m.objects = m.objectIDs.of
	m.frame()
	m.listSheets()
	m.addLayers(m.root, document.ID{})
	m.finishSheets()

	m.setVersions(m.version, release, m.sheets.wangSets)
	m.header(m.root)
	m.surveyLevel()
	return m
}

func (m *mapWriter) header(n *tree.Node) {
	s, g := m.settings, m.grid
	n.Unless("class", s.Class, "").Set("orientation", orientationOf(g)).Unless("renderorder", renderOrders[g.Order], renderOrders[0])
	n.SetInt("width", m.size.X).SetInt("height", m.size.Y).SetInt("tilewidth", g.Cell.X).SetInt("tileheight", g.Cell.Y)
	n.Set("infinite", tree.Flag(m.infinite))
	if g.Oblique() {
		n.Unless("skewx", strconv.Itoa(g.Skew.X), "0").Unless("skewy", strconv.Itoa(g.Skew.Y), "0")
	}
	if g.Kind == document.Hexagonal {
		n.SetInt("hexsidelength", g.HexSide)
	}
	if g.Kind == document.Staggered || g.Kind == document.Hexagonal {
		n.Set("staggeraxis", either(g.StaggerX, "x", "y")).Set("staggerindex", either(g.StaggerEven, "even", "odd"))
	}
	setVector(n, "parallaxoriginx", "parallaxoriginy", m.parallaxOrigin)
	n.Unless("backgroundcolor", colorText(s.Background), "")
	n.SetInt("nextlayerid", m.layerIDs.stated).SetInt("nextobjectid", m.objectIDs.stated)
	m.properties(n, slices.Concat(s.Fields, carriedByMap(s)), s)
	n.Keep(s.Extra, prefix, "encoding", "version", "tiledversion", exportKey, absoluteKey)
	m.exportTarget(n, s.Extra)
	n.Set("renderorder", cmp.Or(n.Get("renderorder"), renderOrders[0]))
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// setVector sets a pair of attributes, of which Tiled writes both or neither.
func setVector(n *tree.Node, x, y string, v document.Vec2) {
	if v != (document.Vec2{}) {
		n.Set(x, tree.Number(v[0])).Set(y, tree.Number(v[1]))
	}
}

// frame decides the map's size and where the level lies in it.
func (m *mapWriter) frame() {
	s := m.settings
	m.grid = s.Grid
	m.size = s.Bounds.Size()
	m.corner = s.Bounds.Min
	m.infinite = s.Bounds.Empty()
	cells := 0
	for _, l := range m.level.Layers() {
		if m.infinite || !l.Kind.HasCells() || !sameCells(l.Grid, s.Grid) {
			continue
		}
		area := m.areaOf(l)
		cells += chunksIn(area) * document.ChunkSide * document.ChunkSide
		within := !l.Bounds.Empty() && l.Bounds.In(area) || m.level.UsedBounds(l.ID).In(area)
		m.losses.AddIf(!within, "the map becomes infinite, since cells lie outside the level's bounds", l)
		m.losses.AddIf(cells > maxCells, "the map becomes infinite, since it would be too large to open again", s)
		m.infinite = !within || cells > maxCells
	}
	if m.infinite {
		m.corner = image.Point{}
	}
	if s.Bounds.Empty() {
		m.size = image.Pt(30, 20) // of an infinite map, only where a view starts
		if _, stated := s.Extra.Get(prefix + "width"); stated {
			m.size = image.Pt(keptInt(s.Extra, "width"), keptInt(s.Extra, "height"))
		}
	}
	if m.corner != (image.Point{}) {
		m.losses.Add("everything is moved so that the level's first cell is 0, 0, where a map starts", s)
		m.grid.StaggerEven = s.Grid.StaggerEven != (either(s.Grid.StaggerX, m.corner.X, m.corner.Y)&1 == 1)
		m.shift = m.grid.Corner(image.Point{}).Sub(s.Grid.Corner(m.corner))
	}
	m.parallaxOrigin = m.parallaxCenter().Add(m.shift)
}

// areaOf returns the level's cells that a layer of a finite map holds. Tiled has
// layers of other sizes than the map, but makes none, and many loaders refuse them.
func (m *mapWriter) areaOf(l *document.Layer) image.Rectangle {
	return either(m.art.fromTiled && !l.Bounds.Empty(), l.Bounds, m.settings.Bounds)
}

func sameCells(a, b document.Grid) bool {
	return a.Kind == b.Kind && a.Cell == b.Cell && a.Shear() == b.Shear() &&
		(a.Kind != document.Hexagonal || a.HexSide == b.HexSide) &&
		(a.Kind < document.Staggered || a.StaggerX == b.StaggerX && a.StaggerEven == b.StaggerEven)
}

func (m *mapWriter) hasParallax(l *document.Layer) bool {
	return l.Kind != document.FolderLayer && m.level.Placement(l).Parallax != document.Vec2{1, 1}
}

// parallaxCenter chooses the one centre that a map has: that of the first layer to which it matters.
func (m *mapWriter) parallaxCenter() document.Vec2 {
	layers := m.level.Layers()
	i := slices.IndexFunc(layers, m.hasParallax)
	if i < 0 {
		i = slices.IndexFunc(layers, func(l *document.Layer) bool { return l.ParallaxCenter != document.Vec2{} })
	}
	if i < 0 {
		return document.Vec2{}
	}
	return layers[i].ParallaxCenter
}

// surveyLevel notes what the level holds besides layers and sheets.
func (m *mapWriter) surveyLevel() {
	s, usual := m.settings, document.NewSettings(document.ID{})
	m.losses.AddIf(s.Play != document.Play{Controller: s.Play.Controller} ||
		s.Screen != input.ScreenFor(s.Grid.Cell), "the level's play settings and screen size are left out", s)
	m.losses.AddIf(s.Lighting != usual.Lighting || len(s.Libraries) > 0, "the level's lighting and material libraries are left out", s)
	m.losses.AddIf(s.DrawDistance != 0, "the draw distance is left out", s)
	m.losses.AddIf(len(s.Trims) > 0, "the strips of trim sheets are left out", s)
	for _, id := range m.level.Children(document.ID{}) {
		switch o := m.level.Object(id).(type) {
		case *document.Layer, *document.Sheet:
		case *document.Palette:
			m.losses.Add("palettes are left out, and the tiles that use them get recoloured copies of their art", o)
		case *document.RuleSet:
			m.losses.Add("rules and pins are left out, so rule layers become ordinary ones with what they hold now", o)
		default:
			m.losses.Add("catalogs, stamps and the level's own classes are left out", o)
		}
	}
}
