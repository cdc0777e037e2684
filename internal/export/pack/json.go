package pack

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/io/bundle"
	"fio-editor/projection"
)

// jsonBuilder makes the JSON of a flattened level. It places pictures with the
// editor's own tables, so that another engine draws them where the editor does.
type jsonBuilder struct {
	*levelPacker
	asset.ImagesOnly
	level  *document.Level
	tables *projection.Tables
	tuning document.Play
	meshes map[document.ID][]brushmesh.Part
	named  map[string][]string // the IDs of the entities of each name
	// palettes counts those of the JSON from 1.
	palettes map[document.PaletteKey]int
	// arrival is that of the level changer that is being built, and crosses is set once a link has led into another level.
	arrival document.ID
	crosses bool
}

// Image implements [asset.Source] for the images that have been packed.
func (r *jsonBuilder) Image(p document.Path) (*asset.Image, error) {
	if p.Builtin() { // the icon of a built-in class
		return r.library.Image(p)
	}
	if m := r.decoded[p]; m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
}

// Material implements [asset.Source].
func (r *jsonBuilder) Material(name string, _ []document.Path) (document.Path, error) {
	return inBundle(r.materials[name]), nil
}

var (
	planes      = [...]bundle.Plane{document.Floor: bundle.Floor, document.Wall: bundle.Wall}
	controllers = [...]string{document.FirstPerson: "firstPerson", document.TopDown: "topDown", document.Platformer: "platformer"}
	layerKinds  = [...]bundle.LayerKind{
		document.ObjectLayer: bundle.ObjectLayer, document.TileLayer: bundle.TileLayer, document.ValueLayer: bundle.ValueLayer,
		document.ImageLayer: bundle.ImageLayer, document.FolderLayer: bundle.Folder, document.TerrainLayer: bundle.TerrainLayer,
	}
	blends   = [...]string{"normal", "add", "multiply", "screen"}
	wraps    = [...]string{"blank", "repeat", "clamp"}
	sortings = [...]string{"depth", "order", "amongTiles"}
)

// toJSON returns the level as a loader gets it. It adds the likenesses of what is spawned to level.
func (s *levelPacker) toJSON(level *document.Level) (*bundle.Level, error) {
	r := &jsonBuilder{
		levelPacker: s, level: level, tuning: move.Tuning(level),
		meshes: map[document.ID][]brushmesh.Part{}, named: map[string][]string{}, palettes: map[document.PaletteKey]int{},
	}
	meshes, err := brushmesh.Build(level, brushmesh.Options{Assets: r, Progress: s.Progress, KeepHidden: r.hidesWithOwner})
	if err != nil {
		return nil, err
	}
	for _, m := range meshes {
		r.meshes[m.Owner] = m.Parts
	}
	var spawns document.ChangeSet
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			r.named[e.Name] = append(r.named[e.Name], e.ID.String())
			if made := spawnOf(level, e); made != nil {
				spawns.Objects = append(spawns.Objects, document.ObjectChange{ID: made.ID, New: made})
			}
		}
	}
	delete(r.named, "")
	drawn := level.Snapshot()
	drawn.Apply(spawns)
	r.tables = projection.New(r)
	r.tables.Reconcile(drawn, drawn.Everything())

	out := r.settings()
	for _, l := range level.Layers() {
		out.Layers = append(out.Layers, r.layer(l))
		if !s.shouldContinue() {
			return nil, s.stopped
		}
	}
	for _, c := range spawns.Objects {
		if out.Spawns == nil {
			out.Spawns = map[string]bundle.Entity{}
		}
		made := r.entity(drawn.Entity(c.ID))
		made.Parent, out.Spawns[made.Class] = "", made
	}
	compactTargets(out)
	noteScatter(out, level)
	if slices.ContainsFunc(out.Layers, hasEditedTerrain) {
		out.Version = editsVersion
	}
	if r.crosses {
		out.Version = roomsVersion
	}
	return out, nil
}

// hidesWithOwner reports whether a hidden brush or patch is hidden only because the entity or
// layer that has its mesh is. The JSON marks that one as hidden, and a game may show it.
func (r *jsonBuilder) hidesWithOwner(n *document.Node) bool {
	for o := range r.level.Ancestry(n.ID) {
		switch o.(type) {
		case *document.Entity, *document.Layer:
			return true
		}
		if o.Head().Hidden {
			break
		}
	}
	return false
}

func (r *jsonBuilder) settings() *bundle.Level {
	s, t := r.level.Settings(), r.tuning
	light := classes.Lighting(s, func() bool { return classes.HasLights(r.level) })
	out := &bundle.Level{
		Header: bundle.Header{Format: "fio-game-level", Version: firstVersion}, Node: r.node(s, s.Class),
		Enums: r.enums(), Plane: planes[s.Plane], Background: color(s.Background), Screen: s.Screen,
		Play: bundle.Play{
			Controller: controllers[t.Controller], Width: t.Width, Height: t.Height,
			Speed: t.Speed, Gravity: t.Gravity, JumpHeight: t.JumpHeight, StepHeight: t.StepHeight,
		},
		Lighting: bundle.Lighting{
			Ambient: color(light.Ambient), SunColor: color(light.SunColor), ToSun: round3(light.ToSun()),
			FogColor: color(light.FogColor), FogDistance: light.FogDistance,
		},
	}
	for i, p := range r.level.Palettes() {
		palette := bundle.Palette{Name: p.Name, Transparent: p.Transparent}
		for _, c := range p.Colors {
			palette.Colors = append(palette.Colors, color(c))
		}
		out.Palettes, r.palettes[p.Key] = append(out.Palettes, palette), i+1
	}
	return out
}

func (r *jsonBuilder) node(o document.Object, class string) bundle.Node {
	n := o.Head()
	out := bundle.Node{
		ID: n.ID.String(), Name: n.Name, Class: class, Hidden: r.level.Hidden(n.ID), Fields: r.fields(n.Fields, r.defaults(o, class)),
	}
	if parent := r.level.Layer(n.Parent); parent != nil && parent.Kind == document.FolderLayer ||
		document.Find[*document.Group](r.level, n.Parent) != nil {
		out.Parent = n.Parent.String()
	}
	return out
}

func (r *jsonBuilder) layer(l *document.Layer) bundle.Layer {
	place := r.level.Placement(l)
	out := bundle.Layer{
		Node: r.node(l, l.Class), Kind: layerKinds[l.Kind], Plane: planes[l.Plane], Origin: place.Origin, Tint: place.Tint,
		Blend: blends[l.Blend], Parallax: place.Parallax, ParallaxCenter: place.ParallaxCenter,
		Wrap: [2]string{wraps[l.WrapX], wraps[l.WrapY]},
	}
	switch l.Kind {
	case document.TileLayer, document.ValueLayer:
		r.cells(l, &out)
		out.CellFields = r.cellFields(l)
	case document.ImageLayer:
		if m := r.decoded[l.Image]; m != nil {
			side := func(axis, texels int) float64 { return float64(texels) * cmp.Or(max(l.ImageScale[axis], 0), 1) }
			card := projection.Card{
				Corner: l.ImageOffset, U: document.Vec2{side(0, m.RGBA.Rect.Dx()), 0}, V: document.Vec2{0, side(1, m.RGBA.Rect.Dy())},
			}
			out.Image = &bundle.Sprite{Picture: bundle.Picture{
				Image: r.file(l.Image), Rect: rect(m.RGBA.Rect), Corners: corners(card), ColorKey: color(l.ColorKey),
			}}
		}
		out.Scroll = l.Scroll
		if l.Framed() {
			out.Frame = l.Frame
		}
	case document.TerrainLayer:
		out.Terrain = r.terrainOf(l, place.Origin)
	case document.ObjectLayer:
		out.Sorting, out.Body = sortings[l.Sorting], r.body(l.ID)
		out.Scatter = r.scatter(l)
		for o := range r.level.Walk(l.ID) {
			switch o := o.(type) {
			case *document.Group:
				out.Groups = append(out.Groups, r.node(o, ""))
			case *document.Entity:
				out.Entities = append(out.Entities, r.entity(o))
			}
		}
	case document.FolderLayer:
		// A folder has only its children.
	}
	return out
}

// file returns a path of the flattened level as the JSON has it.
func (r *jsonBuilder) file(p document.Path) string {
	if name, named := p.Named(); named {
		return cmp.Or(r.materials[name], string(p))
	}
	if p.IsURL() {
		return string(p)
	}
	if p.Builtin() {
		p = r.image(p)
	}
	name, _ := entryOf(p)
	if level, native := strings.CutSuffix(name, ".fio"); native && strings.HasPrefix(name, "levels/") {
		return level + ".json"
	}
	return name
}

func color(c document.Color) bundle.Color { return bundle.Color{c.R, c.G, c.B, c.A} }

func rect(r image.Rectangle) bundle.Rect { return bundle.Rect{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }
