package tool

import (
	"image"
	"math/rand/v2"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/geom/solid"
	"fio-editor/projection"
	"fio-editor/undo"
)

// Aspect is a set of the parts of a session that a listener may show.
type Aspect uint16

// The aspects.
const (
	Picture   Aspect = 1 << iota // anything that the views draw
	Objects                      // entities, brushes, groups, layers
	Outline                      // names, order, eyes and locks of those
	Resources                    // tilesets, palettes, catalogs, classes, stamps
	Steps                        // the history
	Selected                     // the selection and the active layer
	Tooling                      // the tool, its options and its stamp

	Everything Aspect = 1<<iota - 1
)

// Options are the settings of the tools.
type Options struct {
	// Grid is the step of the world grid in units, and Snap whether moves keep to it.
	Grid float64
	Snap bool
	// Size is the width in cells of the eraser and of the terrain and height brushes.
	Size int
	// Random paints single tiles drawn from the stamp by weight.
	Random bool
	// Hollow draws only the border of rectangles and ellipses.
	Hollow bool
	// AllLayers makes height brushes carry the layers stacked on the active one.
	AllLayers bool
	// Terrain is what the terrain brush paints; FillTerrain makes the bucket,
	// rectangle and ellipse paint it too.
	Terrain     TerrainChoice
	FillTerrain bool
	// Palette colours the tiles that are picked from a sheet, and terrain.
	Palette document.PaletteKey
	// Class is what the entity tool places, with the stamp's tile as its sprite
	// if TileSprite is set.
	Class      string
	TileSprite bool
	Prefab     *prefab.Prefab // what the prefab tool places
	// Outline is the kind of shape that the shape tool draws; a rectangle if unset.
	Outline document.ShapeKind
	// Material is what new brushes are made of.
	Material document.Path
	// TextureLock keeps materials in place on brushes that are moved, turned, flipped or scaled.
	TextureLock bool
	// Shape is what the brush tool draws, but for its bounds and material.
	Shape solid.Spec
	// AngleStep is what rotations keep to, in degrees.
	AngleStep float64
	Keep      Keep
}

// TerrainChoice names one terrain of one set of one sheet.
type TerrainChoice struct {
	Sheet   document.SheetKey
	Set     int
	Terrain uint8 // as in [document.Wang]
}

// Session is the editing state of one open level. None of it is saved.
type Session struct {
	History *undo.History
	Tables  *projection.Tables
	// OnChange, if set, is told which aspects have changed.
	OnChange func(Aspect)

	options   Options
	kind      Kind
	selection []document.ID
	faces     []FaceRef
	region    *edit.Region
	// layer is the active one. The last of each family are where a change of tool
	// or layer returns to.
	layer, lastCellLayer, lastObjectLayer document.ID
	lastCellTool                          Kind
	tiles, values                         heldStamp

	// open is the group or brush entity whose members are edited one by one.
	open      document.ID
	isolating bool
	// These belong to the selection, and go with it.
	measured *extent
	pivot    *document.Vec3
	knife    knife
	picks    map[document.Vec3]bool // the selected vertices, edges or faces
	drawn    *drawing

	assets  asset.Source
	pending pendingWork
	gesture gesture
	pointer *Pointer     // nil when it is over no view
	clicked Pointer      // where the last click that selected was
	anchor  *image.Point // where the last stroke ended
	seed    uint64
	// reference is the bounds of the last brushes selected or drawn; flat views
	// take the depth of new things from it.
	reference document.Box
	// revision counts edit boundaries and tool changes, to date cached previews.
	revision    int
	flatness    flatness
	flood       floodPreview
	regionMarks regionMarks
	gaps        *terrainGaps // of the last stroke of terrain
}

// ManyBrushes is how many make a level one of brushes, even if it has tiles too.
const ManyBrushes = 8

// NewSession starts editing a level.
func NewSession(level *document.Level, assets asset.Source) *Session {
	s := &Session{History: undo.New(level), Tables: projection.New(assets), assets: assets, lastCellTool: Stamp, seed: rand.Uint64()}
	s.options = Options{Grid: 16, Snap: true, Size: 1, AllLayers: true, Class: "prop", TextureLock: true, AngleStep: 15}
	s.options.Shape = solid.Spec{Sides: 8, Detail: 2, StepHeight: 16, Segments: 8, Thickness: 16}
	s.reference = document.Box{Max: document.Vec3{64, 64, 64}}
	s.Tables.Reconcile(level, level.Everything())
	s.History.Observe(undo.Observer{Changed: s.changed, Stepped: func() { s.notify(Steps) }})

	if l := s.firstLayer(document.LayerKind.HasCells); l != nil && s.Tables.Brushes.Len() < ManyBrushes {
		s.options.Grid = float64(min(l.Grid.Cell.X, l.Grid.Cell.Y))
		s.SetLayer(l.ID)
	} else if l := s.firstLayer(isObjectLayer); l != nil {
		s.SetLayer(l.ID)
	}
	return s
}

func isObjectLayer(k document.LayerKind) bool { return k == document.ObjectLayer }

// firstLayer returns the hindmost layer of a kind, preferring one that can be
// edited and that moves with the world.
func (s *Session) firstLayer(is func(document.LayerKind) bool) *document.Layer {
	var fallback *document.Layer
	for _, l := range s.Level().Layers() {
		if !is(l.Kind) {
			continue
		}
		if p := s.Level().Placement(l); !p.Hidden && !p.Locked && p.Parallax == (document.Vec2{1, 1}) {
			return l
		}
		if fallback == nil {
			fallback = l
		}
	}
	return fallback
}

// Level returns the level being edited.
func (s *Session) Level() *document.Level { return s.History.Level() }

// Revision changes at least whenever the level does.
func (s *Session) Revision() int { return s.revision }

func (s *Session) notify(a Aspect) {
	if s.OnChange != nil {
		s.OnChange(a)
	}
}

// changed is the edit boundary.
func (s *Session) changed(c document.ChangeSet) {
	s.revision++
	s.Tables.Reconcile(s.Level(), c)
	aspects, deleted := Picture, false
	if c.SharedClasses || len(c.SharedTilesets) > 0 {
		aspects |= Resources | Objects
	}
	for _, o := range c.Objects {
		aspects |= aspectsOf(o)
		deleted = deleted || o.New == nil
	}
	if s.followFaces(c.Objects) {
		aspects |= Selected
	}
	if deleted {
		s.forgetDeleted()
		aspects |= Selected | Tooling
	}
	s.notify(aspects)
}

func aspectsOf(c document.ObjectChange) Aspect {
	o := c.New
	if o == nil {
		o = c.Old
	}
	switch o.(type) {
	case *document.Sheet, *document.Palette, *document.Catalog, *document.Stamp, *document.Class:
		return Resources
	case *document.Layer, *document.Settings:
		return Objects | Outline | Resources
	}
	if c.Old == nil || c.New == nil {
		return Objects | Outline
	}
	a, b := c.Old.Head(), c.New.Head()
	sameClass := true
	if e, ok := c.Old.(*document.Entity); ok {
		other, _ := c.New.(*document.Entity)
		sameClass = other != nil && e.Class == other.Class
	}
	if sameClass && a.Parent == b.Parent && a.Order == b.Order && a.Name == b.Name && a.Hidden == b.Hidden && a.Locked == b.Locked {
		return Objects
	}
	return Objects | Outline
}

func (s *Session) forgetDeleted() {
	level := s.Level()
	gone := func(id document.ID) bool { return level.Object(id) == nil }
	if slices.ContainsFunc(s.selection, gone) {
		s.selection = slices.DeleteFunc(slices.Clone(s.selection), gone)
		s.Tables.Select(level, s.selection)
	}
	orphan := func(c document.Cell) bool { return level.Sheet(c.Sheet()) == nil }
	if slices.ContainsFunc(s.tiles.kinds, orphan) {
		s.tiles = heldStamp{}
	}
	if level.Palette(s.options.Palette) == nil {
		s.options.Palette = 0
	}
	if gone(s.open) {
		s.setOpen(document.ID{})
	}
	if gone(s.layer) {
		s.layer = document.ID{}
		s.followTool()
	}
}

// Options returns the settings of the tools.
func (s *Session) Options() Options { return s.options }

// SetOptions changes the settings of the tools.
func (s *Session) SetOptions(change func(*Options)) {
	change(&s.options)
	s.options.Size = min(max(s.options.Size, 1), 64)
	s.options.Grid = min(max(s.options.Grid, 0.125), 256)
	s.retool()
}

func (s *Session) retool() {
	s.revision++
	s.notify(Tooling | Picture)
}

// Tool returns the active tool.
func (s *Session) Tool() Kind { return s.kind }

// SetTool chooses a tool, and with it a layer that it can work on.
func (s *Session) SetTool(k Kind) {
	s.Cancel()
	s.pivot, s.knife, s.picks = nil, knife{}, nil
	if s.kind = k; k.OnCells() {
		s.setOpen(document.ID{})
		s.lastCellTool = k
		s.setSelection(nil)
	}
	s.followTool()
	s.notify(Selected)
	s.retool()
}

func (s *Session) followTool() {
	is, last := isObjectLayer, s.lastObjectLayer
	if s.kind.OnCells() {
		is, last = document.LayerKind.HasCells, s.lastCellLayer
	}
	if l := s.Layer(); l != nil && is(l.Kind) {
		return
	}
	if l := s.Level().Layer(last); l != nil {
		s.activate(l)
	} else if l := s.firstLayer(is); l != nil {
		s.activate(l)
	}
}

// Layer returns the active layer, or nil.
func (s *Session) Layer() *document.Layer { return s.Level().Layer(s.layer) }

// SetLayer makes a layer active, and with it a tool that can work on it.
func (s *Session) SetLayer(id document.ID) {
	l := s.Level().Layer(id)
	if l == nil {
		return
	}
	s.Cancel()
	s.setOpen(document.ID{})
	s.setSelection(nil)
	s.activate(l)
	if l.Kind.HasCells() && !s.kind.OnCells() {
		s.kind = s.lastCellTool
	} else if l.Kind == document.ObjectLayer && s.kind.OnCells() {
		s.kind = Select
	}
	s.notify(Selected)
	s.retool()
}

func (s *Session) activate(l *document.Layer) {
	s.layer = l.ID
	switch {
	case l.Kind == document.ObjectLayer:
		s.lastObjectLayer = l.ID
	case l.Kind.HasCells():
		s.lastCellLayer = l.ID
	}
	if l.Kind == document.ValueLayer && s.values.Empty() && len(l.Values) > 0 {
		s.values = hold(edit.Single(document.ValueCell(l.Values[0].Value)))
	}
}

// Selection lists the selected entities, brushes and groups. The caller must
// not write to the list.
func (s *Session) Selection() []document.ID { return s.selection }

// Select replaces the selection, and makes the layer of its last object active.
func (s *Session) Select(ids ...document.ID) {
	for !s.open.IsZero() && slices.ContainsFunc(ids, func(id document.ID) bool { return id == s.open || !s.Level().Within(id, s.open) }) {
		s.setOpen(s.Opened().Head().Parent)
	}
	s.setSelection(ids)
	if len(ids) > 0 {
		if l := s.Level().LayerOf(ids[len(ids)-1]); l != nil {
			s.activate(l)
		}
		if s.kind.OnCells() {
			s.kind = Select
		}
	}
	s.notify(Selected | Tooling | Picture)
}

func (s *Session) setSelection(ids []document.ID) {
	s.rememberReference()
	s.selection, s.faces = slices.Clone(ids), nil
	s.revision++
	s.pivot, s.knife, s.picks = nil, knife{}, nil
	s.Tables.Select(s.Level(), s.selection)
	s.rememberReference()
}

func (s *Session) rememberReference() {
	if e := s.extent(); len(e.brushes) > 0 {
		s.reference = e.box
	}
}

// Region returns the selected cells. The caller must not add to it.
func (s *Session) Region() *edit.Region { return s.region }

// SetRegion replaces the selected cells.
func (s *Session) SetRegion(r *edit.Region) {
	s.region = r
	s.retool()
}

// SetStamp changes what painting puts down.
func (s *Session) SetStamp(p edit.Pattern) {
	if p.IsValues() {
		s.values = hold(p)
	} else {
		s.tiles = hold(p)
	}
	s.options.FillTerrain = false
	s.retool()
}

// TakeUp makes p the stamp, and chooses a tool and a layer that can paint it.
func (s *Session) TakeUp(p edit.Pattern) {
	s.SetStamp(p)
	if s.kind == PlaceEntity && s.options.TileSprite && !p.IsValues() {
		return
	}
	if !s.kind.Paints() {
		s.SetTool(Stamp)
	}
	want := document.TileLayer
	if p.IsValues() {
		want = document.ValueLayer
	}
	if l := s.Layer(); l == nil || l.Kind != want {
		if l = s.firstLayer(func(k document.LayerKind) bool { return k == want }); l != nil {
			s.SetLayer(l.ID)
		}
	}
}

// GridLayer returns the layer whose cells the active tool keeps to, or the zero
// ID when it keeps to the world grid.
func (s *Session) GridLayer() document.ID {
	l := s.Level().Layer(s.lastCellLayer)
	if l == nil || !s.kind.OnCells() && l.Grid.Kind == document.Orthogonal && float64(l.Grid.Cell.Y) != s.options.Grid {
		return document.ID{}
	}
	return l.ID
}
