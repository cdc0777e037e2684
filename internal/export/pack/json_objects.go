package pack

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/io/bundle"
	"fio-editor/projection"
)

var (
	shapeKinds = [...]string{"", "point", "rect", "ellipse", "capsule", "polygon", "path", "text"}
	aligns     = [...]string{"start", "center", "end", "justify"}
	surfaces   = [...]string{
		document.PlainSurface: "plain", document.WaterSurface: "water", document.GlassSurface: "glass", document.GlowSurface: "glow",
		document.FogSurface: "fog", document.SkySurface: "sky", document.CutOutSurface: "cutOut",
	}
	valueKinds = [...]bundle.Kind{
		bundle.TextValue, bundle.BoolValue, bundle.IntValue, bundle.FloatValue, bundle.ColorValue,
		bundle.VectorValue, bundle.FileValue, bundle.RefValue, bundle.ListValue, bundle.RecordValue, bundle.PointValue, bundle.TileValue,
	}
)

// fields joins lists of fields. Of two with one name, the earlier counts; where
// one list repeats a name, the value also has all that the list gives it.
func (r *jsonBuilder) fields(lists ...document.Fields) bundle.Fields {
	return r.joined(func(v document.Value) bundle.Value { return r.value(fieldtype.Filled(r.level, v)) }, lists...)
}

func (r *jsonBuilder) joined(convert func(document.Value) bundle.Value, lists ...document.Fields) (out bundle.Fields) {
	for _, list := range lists {
		for _, values := range exported.ByName(list) {
			name := values[0].Name
			v, has := out[name]
			if !has {
				v = convert(values[0].Value)
			}
			if len(values) > 1 && v.All == nil {
				for _, f := range values {
					v.All = append(v.All, convert(f.Value))
				}
			}
			if out == nil {
				out = bundle.Fields{}
			}
			out[name] = v
		}
	}
	return out
}

func (r *jsonBuilder) value(v document.Value) bundle.Value {
	out := bundle.Value{
		Kind: valueKinds[v.Kind], Type: v.Type, Text: v.Text, Bool: v.Bool, Int: v.Int, Float: v.Float,
		Color: color(v.Color), Vector: v.Vector, File: r.file(v.File), Record: r.joined(r.value, v.Record),
		Rect: rect(v.Rect),
	}
	if ids := r.targets(v.Ref, v.Text); v.Kind == document.RefValue && len(ids) > 0 {
		out.Ref = ids[0]
	}
	for _, item := range v.List {
		out.List = append(out.List, r.value(item))
	}
	return out
}

// targets returns the IDs that a link leads to, by ID or else by name.
func (r *jsonBuilder) targets(id document.ID, name string) []string {
	switch {
	case id.IsZero():
		return r.named[name]
	case r.level.Object(id) != nil:
	case r.entities[id] && (r.manifest.World != nil || id == r.arrival):
		r.crosses = true
	default:
		return nil
	}
	return []string{id.String()}
}

func (r *jsonBuilder) entity(e *document.Entity) bundle.Entity {
	e = r.level.Effective(e)
	reader, class := classes.Read(r.level, e), r.level.Class(e.Class)
	out := bundle.Entity{
		Node: r.node(e, e.Class), Behavior: reader.Behavior(), Pos: e.Pos, Yaw: e.Yaw, Pitch: e.Pitch, Scale: e.Stretch(),
		Script: r.file(reader.Script()), Shape: r.shape(e), Body: r.body(e.ID),
	}
	r.noteTravel(reader)
	var played, defaults document.Fields
	if builtin := reader.Builtin(); builtin != nil {
		for _, def := range builtin.Defs {
			if !reader.ExportOmits(def.Name) {
				played = append(played, document.Field{Name: def.Name, Value: reader.Value(def.Name)})
			}
		}
	}
	if reader.Has(behavior.Light) {
		played = r.settleLight(&out, reader, played)
	}
	if facing, ok := foreign.FacingField(e); ok { // it alone tells the roll
		played = append(played, facing)
	}
	if class != nil {
		for _, def := range class.Defs {
			if !reader.ExportOmits(def.Name) {
				defaults = append(defaults, document.Field{Name: def.Name, Value: def.Default})
			}
		}
		out.Box = [2]bundle.Vec3{class.Box.Min, class.Box.Max}
	}
	out.Fields = r.fields(played, e.Fields, defaults)
	if name, packed := entryOf(reader.File("model")); packed && classes.IsModel(document.Path(name)) {
		out.Model = name
	}
	out.Fade = e.Fade
	out.Sprite = r.look(e, out.Model == "" && reader.Has(behavior.ShowsIcon))
	out.Looks = r.looks(e, reader)
	for _, w := range reader.Wires() {
		wire := bundle.Wire{
			Output: w.Output, Targets: r.targets(w.Target, w.TargetName), Input: w.Input, Parameter: w.Parameter,
			Delay: w.Delay, Once: w.Once,
		}
		if len(wire.Targets) > 1 {
			wire.TargetName = w.TargetName // until settleTargets keeps one of the two
		}
		out.Wires = append(out.Wires, wire)
	}
	return out
}

// noteTravel notes an entity that makes the game span its levels.
func (r *jsonBuilder) noteTravel(reader classes.Reader) {
	var name string
	r.arrival = document.ID{}
	if reader.Has(behavior.Exit) {
		r.arrival, name = reader.Target(classes.ArrivalField)
	}
	if !r.arrival.IsZero() || name != "" || reader.Has(behavior.Checkpoint) {
		r.manifest.Version = roomsVersion
	}
}

// look returns an entity's sprite, or its icon if that may stand in, or nil.
func (r *jsonBuilder) look(e *document.Entity, orIcon bool) *bundle.Sprite {
	rows := &r.tables.Entities
	slot, _ := rows.Slot(e.ID)
	region, card := rows.Look[slot].Region(), rows.Card[slot]
	tile := r.level.SpriteOf(e).Tile
	switch bits := rows.Class[slot]; {
	case bits&projection.HasSprite == 0 && (!orIcon || bits&projection.HasIcon == 0):
		return nil
	case !tile.Empty():
		s := r.sprite(tile, func(int32) projection.Card { return card })
		if s == nil {
			r.noteMissingTile(tile)
		}
		return s
	case r.tables.Art.Pictures[r.tables.Art.Regions[region].Picture].Path == "": // the pin of a point
		return nil
	}
	return new(r.rowSprite(slot))
}

// partSprite returns a look on a card, with its frames if it is an animated part of an image.
func (r *jsonBuilder) partSprite(look projection.Look, card projection.Card) bundle.Sprite {
	picture := func(region int32) bundle.Picture {
		p := r.picture(region, card)
		p.Palette = r.palettes[look.Palette()]
		return p
	}
	region := look.Region()
	sprite := bundle.Sprite{Picture: picture(region)}
	millis := r.tables.Art.FrameMillis(region)
	for i, frame := range r.tables.Art.Frames(region) {
		if r.tables.Art.Regions[frame].Picture == r.tables.Art.Regions[region].Picture { // one past the image's edge is left out
			sprite.Frames = append(sprite.Frames, bundle.Frame{Picture: picture(frame), Seconds: float64(millis[i]) / 1000})
		}
	}
	return sprite
}

func (r *jsonBuilder) shape(e *document.Entity) *bundle.Shape {
	if e.Shape.Kind == document.NoShape {
		return nil
	}
	layer := r.level.LayerOf(e.Parent)
	a := collide.Area{Outline: e.Outline(layer.Grid), Closed: e.Shape.Kind != document.PathShape}
	if e.Shape.Kind != document.TextShape && len(a.Outline) > 1 {
		a.Contents = play.ContentsOf(r.level, e, nil, r.tuning.Controller)
	}
	out := &bundle.Shape{Kind: shapeKinds[e.Shape.Kind], Size: e.Shape.Size, Roll: e.Roll, Area: area(a)}
	if t := e.Shape.Text; t != nil {
		out.Text = &bundle.Text{
			Content: t.Content, Font: t.Font, Size: t.Size, Color: color(t.Color), Align: [2]string{aligns[t.AlignX], aligns[t.AlignY]},
			Wrap: t.Wrap, Bold: t.Bold, Italic: t.Italic, Underline: t.Underline, Strikeout: t.Strikeout,
		}
	}
	return out
}

// body returns the brushes and patches of an entity, or those of a layer that no entity owns.
func (r *jsonBuilder) body(owner document.ID) (out bundle.Body) {
	for _, part := range r.meshes[owner] {
		out.Meshes = append(out.Meshes, r.mesh(part))
	}
	e := r.level.Entity(owner)
	for o := range r.level.Walk(owner) {
		if o.Head().Hidden || e == nil && r.level.Entity(o.Head().Parent) != nil {
			continue
		}
		var c bundle.Collider
		switch o := o.(type) {
		case *document.Brush:
			c = convex(o.Solid)
		case *document.Patch:
			c = sheet(o.Mesh(collide.PatchSubdivisions))
		default:
			continue
		}
		c.Node, c.Contents = r.node(o, ""), contents(collide.ContentsOf(o))
		if e != nil {
			c.Contents = contents(play.ContentsOf(r.level, e, o, r.tuning.Controller))
		}
		out.Colliders = append(out.Colliders, c)
	}
	return out
}

func (r *jsonBuilder) mesh(part brushmesh.Part) bundle.Mesh {
	out := bundle.Mesh{
		Image: r.file(part.Material), Surface: surfaces[part.Kind], Color: color(part.Color), TwoSided: part.TwoSided,
		Indices: part.Indices,
	}
	narrow := func(to []float32, numbers []float64) []float32 {
		for _, n := range numbers {
			to = append(to, float32(round(n)))
		}
		return to
	}
	for _, v := range part.Vertices {
		out.Positions = narrow(out.Positions, v.Pos[:])
		out.Normals = narrow(out.Normals, v.Normal[:])
		out.UVs = narrow(out.UVs, v.UV[:])
	}
	return out
}

func convex(s document.Solid) (out bundle.Collider) {
	numbers := map[bundle.Vec3]int{}
	for i, f := range s.Faces() {
		var face []int
		for _, corner := range s.Polygon(i) {
			p := round3(corner)
			n, known := numbers[p]
			if !known {
				n, out.Points = len(out.Points), append(out.Points, p)
				numbers[p] = n
			}
			face = append(face, n)
		}
		n, d := f.Plane()
		out.Faces, out.Planes = append(out.Faces, face), append(out.Planes, [4]float64{n[0] + 0, n[1] + 0, n[2] + 0, round(d)})
	}
	return out
}

func sheet(m document.PatchMesh) (out bundle.Collider) {
	for _, p := range m.Positions {
		out.Points = append(out.Points, round3(p))
	}
	for _, t := range m.Triangles {
		out.Faces = append(out.Faces, t[:])
	}
	return out
}
