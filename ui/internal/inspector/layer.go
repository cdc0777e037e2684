package inspector

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

type layer = *document.Layer

// layerRows shows the settings of a layer.
type layerRows struct{ *page }

func layerSettings(g *page) { layerRows{g}.layer(g.level().Layer(g.ids[0])) }

// plain reports whether the layer only sorts the objects of a brush level, and so has no rows for how pictures are composed.
// One that has been given a tint, a blend or parallax keeps them.
func (g layerRows) plain(l layer) bool {
	usual := document.NewLayer(l.ID, l.Kind, "", g.level().Settings())
	return !g.doc.UsesTiles() && l.Kind != document.ImageLayer &&
		l.Tint == usual.Tint && l.Blend == usual.Blend && l.Parallax == usual.Parallax
}

// hasOwnPlane reports whether the layer's plane is worth a row. In a 2D level all layers stand on the level's.
func (g layerRows) hasOwnPlane(l layer) bool {
	return !g.doc.Flat() || l.Plane != g.level().Settings().Plane
}

func layerShape(g *page) string {
	l := g.level().Layer(g.ids[0])
	return fmt.Sprint(layerRows{g}.plain(l), layerRows{g}.hasOwnPlane(l), l.Plane)
}

func (g layerRows) layer(l layer) {
	if l.Kind == document.TerrainLayer {
		g.terrain(l)
		return
	}
	title := [...]string{"Object layer", "Tile layer", "Value layer", "Image layer", "Folder"}[l.Kind]
	g.Section("layer", title).Detail = func() string { return tiledID(g.page) }
	g.mapLink(l)
	g.name()
	g.Text("Class", member(g.page, "class", func(l layer) *string { return &l.Class })).Help("A word for your game to read")
	g.Percent("Opacity", member(g.page, "opacity", func(l layer) *float64 { return &l.Opacity }))
	if g.plain(l) {
		g.offset(l)
		return
	}
	g.Color("Tint", member(g.page, "tint", func(l layer) *document.Color { return &l.Tint }), "")
	if l.Kind != document.FolderLayer {
		g.Choice("Blend", kit.Index(member(g.page, "blend", func(l layer) *document.Blend { return &l.Blend })), "Normal", "Add",
			"Multiply", "Screen")
	}
	switch l.Kind {
	case document.ImageLayer:
		g.File("Image", file(member(g.page, "image", func(l layer) *document.Path { return &l.Image })), workspace.ImageExtensions())
		g.imageScale()
	case document.ObjectLayer:
		g.Choice("Sorting", kit.Index(member(g.page, "sorting", func(l layer) *document.Sorting { return &l.Sorting })),
			"By depth", "As listed", "Among tiles").
			Help("Among tiles sorts sprites with the tile layer beneath, so that hills and trees can cover them")
		g.Color("Shapes", member(g.page, "shape colour", func(l layer) *document.Color { return &l.Color }), "Default")
	case document.ValueLayer:
		g.values(l)
	case document.TileLayer, document.FolderLayer, document.TerrainLayer:
		// These have no rows of their own here.
	}
	g.placement(l)
	if l.Kind == document.ImageLayer {
		g.imagePicture()
	}
	if l.Kind.HasCells() {
		g.Heading("Grid")
		grid(g.page, l.Grid, func(l layer) *document.Grid { return &l.Grid })
		g.bounds(l)
	}
	if l.Kind == document.TileLayer && (l.Plane == document.Floor || !g.doc.Flat()) {
		step := member(g.page, "height step", func(l layer) *float64 { return &l.HeightStep })
		g.Number("Height step", step, kit.Range{Max: 4096}).Help("How many units one step of height raises a tile")
	}
}

func (g layerRows) imageScale() {
	var halves []kit.Binding[float64]
	for axis := range 2 {
		halves = append(halves, property(g.page, "scale",
			func(l layer) float64 { return cmp.Or(l.ImageScale[axis], 1) }, func(l layer, v float64) { l.ImageScale[axis] = v }))
	}
	g.Numbers("Scale", "X Y", kit.Range{Max: 4096, Step: 0.25}, halves...).Help("Units a texel")
}

func (g layerRows) imagePicture() {
	g.Heading("Picture")
	g.Color("Colour key", member(g.page, "colour key", func(l layer) *document.Color { return &l.ColorKey }), "None").
		Help("The colour that counts as clear")
	pair(g.page, "Shift", "X Y", world, func(l layer) *document.Vec2 { return &l.ImageOffset }).
		Help("Moves the image within the layer and its frame")
	pair(g.page, "Frame", "W H", kit.Range{Max: document.WorldLimit}, func(l layer) *document.Vec2 { return &l.Frame }).
		Help("Cuts the layer to this size; 0 leaves it whole. Without an image, the frame is filled with the tint")
}

// mapLink appends the map image that a layer follows, if it follows one.
func (g layerRows) mapLink(l layer) {
	if l.MapImage == "" {
		return
	}
	g.Row("Linked to", kit.Row(2, kit.Grow(kit.Text(l.MapImage.Base(), kit.Style{Color: kit.Accent})), g.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Text: "Unlink", Tip: "Keep the cells, and stop following " + l.MapImage.Base(), Run: func() {
			g.work.Edit("Unlink "+document.Describe(l), func(tx *undo.Tx) { edit.UnlinkMap(tx, l.ID) })
		},
	}))).Help("The cells follow this map image, and cannot be painted until the layer is unlinked")
}

func (g layerRows) offset(l layer) {
	origin := func() document.Vec3 {
		at, _ := common(g.page, func(l layer) document.Vec3 { return l.Origin }, same)
		return g.frame().Upright().Offset(at)
	}
	g.Numbers("Offset", axisNames(g.frame()), world, axes(g.frame(), origin, func(to document.Vec3) {
		g.do("offset", func(tx *undo.Tx) { edit.MoveLayer(tx, l.ID, g.frame().Upright().WorldOffset(to)) })
	})...)
}

func (g layerRows) placement(l layer) {
	g.Heading("Placement")
	pair(g.page, "Parallax", "X Y", kit.Range{Min: -100, Max: 100, Step: 0.05}, func(l layer) *document.Vec2 { return &l.Parallax }).
		Help("1 moves with the world, 0 stays on the screen, and above 1 is nearer than the world")
	if l.Kind == document.ImageLayer || l.Kind.HasCells() && !l.Bounds.Empty() {
		modes := []string{"Blank", "Repeat", "Clamp"}
		g.Row("Wrap X, Y", kit.Row(2,
			kit.Grow(g.Kit.Choice(kit.Index(member(g.page, "wrap", func(l layer) *document.Wrap { return &l.WrapX })), modes...)),
			kit.Grow(g.Kit.Choice(kit.Index(member(g.page, "wrap", func(l layer) *document.Wrap { return &l.WrapY })), modes...)),
		)).Help("What shows beyond the edge")
	}
	if g.hasOwnPlane(l) {
		g.Choice("Plane", kit.Index(member(g.page, "plane", func(l layer) *document.Plane { return &l.Plane })), "Floor", "Wall")
	}
	g.offset(l)
	if l.Kind == document.FolderLayer {
		return
	}
	pair(g.page, "Centre", "X Y", world, func(l layer) *document.Vec2 { return &l.ParallaxCenter }).
		Help("The parallax centre: the layer lies where it was drawn when the view is centred here")
	if l.Kind == document.ImageLayer {
		pair(g.page, "Scroll", "X Y", world, func(l layer) *document.Vec2 { return &l.Scroll }).
			Help("Units a second. View → Rewind Animations brings the image back to its start")
	}
}

// entry binds a control to a member of one element of a list in each O of the page.
func entry[O document.Object, E any, T comparable](g *page, name string, list func(O) *[]E, i int, at func(*E) *T) kit.Binding[T] {
	return property(g, name, func(o O) (v T) {
		if i < len(*list(o)) {
			v = *at(&(*list(o))[i])
		}
		return v
	}, func(o O, v T) {
		if i < len(*list(o)) {
			*list(o) = slices.Clone(*list(o))
			*at(&(*list(o))[i]) = v
		}
	})
}

func (g layerRows) values(l layer) {
	list := func(l layer) *[]document.NamedValue { return &l.Values }
	g.Heading("Values", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a value", Run: func() {
		each(g.page, "Add value", func(l layer) { l.Values = append(slices.Clip(l.Values), edit.NextValue(l.Values)) })
	}})
	for i := range l.Values[:min(len(l.Values), 256)] {
		number := g.Kit.Number(kit.Float(entry(g.page, "value", list, i, func(v *document.NamedValue) *uint32 { return &v.Value })),
			kit.Range{Max: document.MaxTileID, Whole: true})
		name := g.Kit.Field(entry(g.page, "value name", list, i, func(v *document.NamedValue) *string { return &v.Name }))
		color := g.Kit.Swatch(entry(g.page, "value colour", list, i, func(v *document.NamedValue) *document.Color { return &v.Color }))
		g.Add(kit.Row(2, color, kit.Sized(44, 0, number), kit.Grow(name), g.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconClose, Tip: "Forget this name; cells keep their number",
			Run: func() {
				each(g.page, "Remove value", func(l layer) { l.Values = slices.Delete(slices.Clone(l.Values), i, i+1) })
			},
		})))
	}
}
