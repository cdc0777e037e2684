package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/projection"
)

// maxVertices bounds a scene, which is then about 600 MB.
const maxVertices = 16_000_000

// Options says how a scene is made.
type Options struct {
	// Name is the root's, unless the level has one.
	Name   string
	Assets asset.Source
	// Folder is what the files named in fields are relative to.
	Folder document.Path
	// Progress, if set, is called now and then, and ends the work by returning an error.
	Progress func() error
	// Export has what the user chose. Its zero value gives the scene that the package describes.
	Export preset.Options
}

type builder struct {
	Options
	level  *document.Level
	tables *projection.Tables
	// spatial is set for a level that is more than a flat picture, and so takes light.
	// In one that is walked through in first person, the sprites on the floor stand.
	spatial, walked bool
	brushes         map[document.ID]brushmesh.Mesh
	// bodies is nil unless collision is asked for.
	bodies *bodies

	atlas     atlas
	pictures  map[int32]*Picture
	materials map[Material]*Material
	parts     map[partKey]*Part
	models    map[int32]*Mesh
	sprites   map[spriteKey]*Mesh
	// planeLifts is how high the flat layers are piled on each plane, and lifts where in that the sprites lie.
	planeLifts map[planeKey]float64
	lifts      map[int32]float64

	vertices int
	losses   []loss
	warnings []string
}

// loss is one thing that a scene cannot hold, with the names of those that have it.
type loss struct {
	what  string
	names []string
}

// Build returns the scene of a level, as its game would show it at the start, and
// with the brushes of its hidden layers and groups.
func Build(level *document.Level, o Options) (*Scene, error) {
	if o.Progress == nil {
		o.Progress = func() error { return nil }
	}
	b := &builder{
		Options: o, level: level, tables: projection.New(o.Assets), brushes: map[document.ID]brushmesh.Mesh{},
		pictures: map[int32]*Picture{}, materials: map[Material]*Material{}, parts: map[partKey]*Part{},
		models: map[int32]*Mesh{}, sprites: map[spriteKey]*Mesh{}, planeLifts: map[planeKey]float64{}, lifts: map[int32]float64{},
	}
	b.tables.Reconcile(level, level.Everything())
	b.atlas = atlas{art: &b.tables.Art, places: map[projection.Look]place{}}
	meshes, err := brushmesh.Build(level, b.brushOptions())
	if err != nil {
		return nil, err
	}
	smooth(level, meshes, o.Export.SmoothAngle)
	for _, m := range meshes {
		b.brushes[m.Owner] = m
	}
	controller := level.Settings().Play.Controller
	b.walked = controller == document.FirstPerson || controller == document.AutoController && len(meshes) > 0
	b.spatial = b.walked || len(meshes) > 0 || b.hasDepth()
	if o.Export.Collision {
		b.bodies, err = newBodies(b)
		if err != nil {
			return nil, err
		}
	}

	root := newNode(cmp.Or(level.Settings().Name, o.Name, "Level"))
	root.Extras = b.levelExtras()
	if err := b.addChildren(root, document.ID{}); err != nil {
		return nil, err
	}
	b.addSun(root)
	for _, p := range b.parts {
		if picture := p.Material.Picture; picture != nil && picture.Atlas {
			b.atlas.normalizeUVs(p)
		}
	}
	if err := b.finish(root); err != nil {
		return nil, err
	}
	return &Scene{Root: root, Warnings: b.report()}, nil
}

func (b *builder) brushOptions() brushmesh.Options {
	return brushmesh.Options{Assets: b.Assets, Progress: b.Progress, KeepHidden: b.isSolid, ByGroup: b.Export.Split == preset.ByGroup}
}

// finish applies the options that work on the whole tree, and settles its names.
func (b *builder) finish(root *Node) error {
	o := b.Export
	if b.bodies != nil {
		b.bodies.addGround(root)
	}
	if o.Occluders {
		b.addOccluders(root)
	}
	if err := root.Walk(mgl64.Ident4(), checkNumbers); err != nil {
		return err
	}
	if o.Split == preset.ByCell {
		b.splitIntoCells(root)
	} else if o.CellSize != 0 {
		b.warnings = append(b.warnings, "the cell size makes no difference unless meshes are split by cell")
	}
	if o.GodotScript && o.Up != preset.YUp {
		b.warnings = append(b.warnings, "Godot's import script refuses a file with Z up")
	}
	if o.LightmapUVs {
		if err := b.addLightmapUVs(root); err != nil {
			return err
		}
	}
	if o.Collision {
		removeAccidentalHints(root)
	}
	makeNamesUnique(root)
	if o.ScaleFactor() == 1 && o.Up == preset.YUp {
		return nil
	}
	conversion{o.ScaleFactor(), o.Up}.apply(root)
	return root.Walk(mgl64.Ident4(), checkNumbers)
}

// isSolid reports whether play has a brush or patch at the start. Hiding its layer or group leaves it there.
func (b *builder) isSolid(n *document.Node) bool {
	owner := b.level.Entity(n.Parent)
	return !n.Hidden && (owner == nil || !owner.Hidden)
}

// hasDepth reports whether there are columns, terrain or models.
func (b *builder) hasDepth() bool {
	t := b.tables
	columns := slices.ContainsFunc(t.Layers, func(l projection.Layer) bool {
		return l.Shows() && (l.Land.Streamer != nil || l.Grid.Kind == document.Orthogonal && t.Tiles.Nodes[l.Root].Raised())
	})
	models := slices.ContainsFunc(t.Entities.Class, func(c projection.ClassBits) bool { return c.Parts(0, 0)&projection.HasModel != 0 })
	return columns || models || len(t.Scatter.Chunks) > 0
}

func (b *builder) addChildren(to *Node, parent document.ID) (err error) {
	for _, id := range b.level.Children(parent) {
		switch o := b.level.Object(id).(type) {
		case *document.Layer:
			err = b.addLayer(to.add(newNode(cmp.Or(o.Name, "Layer"))), o)
		case *document.Group:
			n := to.add(newNode(cmp.Or(o.Name, "Group")))
			n.Extras = b.groupExtras(o)
			b.addBrushes(n, id, document.Vec3{})
			if b.bodies != nil {
				b.bodies.addBrushes(n, id)
			}
			err = b.addChildren(n, id)
		case *document.Entity:
			o = b.level.Effective(o)
			b.addEntity(to.add(newNode(nameOf(o))), o)
			err = b.checkRoomFor(0)
		case *document.Brush, *document.Patch:
			if o.Head().Hidden {
				b.lose(lostHidden, document.Describe(o))
			}
		case *document.Catalog, *document.Class, *document.Palette, *document.RuleSet,
			*document.Settings, *document.Sheet, *document.Stamp:
			// These are not in the tree of layers.
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const lostHidden = "what is hidden has no mesh"

// noteHidden warns of what becomes of a hidden layer or group.
func (b *builder) noteHidden(id document.ID, name string) {
	for o := range b.level.Walk(id) {
		switch o.(type) {
		case *document.Brush, *document.Patch:
			b.lose("of a hidden layer or group, only the brushes and patches have meshes", name)
			return
		}
	}
	b.lose(lostHidden, name)
}

func (b *builder) addLayer(n *Node, layer *document.Layer) error {
	l, name := b.tables.Layer(layer.ID), strconv.Quote(layer.Name)
	n.Extras = b.layerExtras(layer, l)
	switch {
	case layer.Hidden:
		b.noteHidden(layer.ID, name)
	case l.Shows() && layer.Blend != document.BlendNormal && layer.Kind != document.FolderLayer:
		b.lose("blend modes are drawn as normal", name)
	}
	var err error
	switch layer.Kind {
	case document.FolderLayer:
	case document.ObjectLayer:
		b.addBrushes(n, layer.ID, document.Vec3{})
		b.stackSprites(l)
		err = b.addScattered(n, layer, l)
	case document.TileLayer, document.ValueLayer:
		err = b.addCells(n, l)
	case document.ImageLayer:
		b.addImage(n, l)
	case document.TerrainLayer:
		err = b.addTerrain(n, layer, l)
	}
	n.static = layer.Kind != document.ImageLayer
	if n.Mesh != nil {
		n.Mesh.heightField = layer.Kind == document.TerrainLayer
	}
	if err == nil && b.bodies != nil {
		err = b.bodies.addLayer(n, layer)
	}
	if err != nil {
		return err
	}
	return b.addChildren(n, layer.ID)
}

// checkRoomFor says whether the work may go on, with so many vertices still to come.
func (b *builder) checkRoomFor(vertices int) error {
	if b.vertices+vertices > maxVertices {
		return fmt.Errorf("the level needs more than %d million vertices; hide some of its tile layers, or export its tiles as TMX or CSV",
			maxVertices/1_000_000)
	}
	return b.Progress()
}

// checkNumbers objects to what 32-bit floats cannot hold.
func checkNumbers(n *Node, _ mgl64.Mat4) error {
	sum := n.Translation.Len() + n.Scale.Len() + n.Rotation.Len()
	for i := 0; n.Mesh != nil && i < len(n.Mesh.Parts); i++ {
		for _, v := range n.Mesh.Parts[i].Vertices {
			sum += math.Abs(float64(v.Pos[0] + v.Pos[1] + v.Pos[2] + v.UV[0] + v.UV[1]))
		}
	}
	if !(sum <= math.MaxFloat32) {
		return fmt.Errorf("%q is too large or too far away to be written", n.Name)
	}
	return nil
}

func (b *builder) lose(what, name string) {
	i := slices.IndexFunc(b.losses, func(l loss) bool { return l.what == what })
	if i < 0 {
		i, b.losses = len(b.losses), append(b.losses, loss{what: what})
	}
	b.losses[i].names = append(b.losses[i].names, name)
}

func (b *builder) report() (warnings []string) {
	for _, missing := range b.tables.Missing() {
		warnings = append(warnings, fmt.Sprintf("exported with a placeholder: %v", missing.Err))
	}
	warnings = append(warnings, b.warnings...)
	for _, l := range b.losses {
		const listed = 8
		text := l.what + ": " + strings.Join(l.names[:min(len(l.names), listed)], ", ")
		if len(l.names) > listed {
			text += fmt.Sprintf(" and %d more", len(l.names)-listed)
		}
		warnings = append(warnings, text)
	}
	if b.vertices == 0 {
		warnings = append(warnings, "the level has nothing to draw, so there is no mesh")
	}
	return warnings
}
