package inspector

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

type layer = *document.Layer

func (g *page) layer(l layer) {
	if l.Kind == document.TerrainLayer {
		g.terrain(l)
		return
	}
	g.Heading([...]string{"Object layer", "Tile layer", "Value layer", "Image layer", "Folder"}[l.Kind])
	g.mapLink(l)
	g.name()
	g.Percent("Opacity", member(g, "opacity", func(l layer) *float64 { return &l.Opacity }))
	g.Color("Tint", member(g, "tint", func(l layer) *document.Color { return &l.Tint }), "")
	switch l.Kind {
	case document.ImageLayer:
		g.File("Image", file(member(g, "image", func(l layer) *document.Path { return &l.Image })), workspace.ImageExtensions())
		g.imageScale()
		g.placement(l) // parallax is what most image layers are for, so it stays in sight
		g.imagePicture()
	case document.ObjectLayer:
		g.Choice("Sorting", kit.Index(member(g, "sorting", func(l layer) *document.Sorting { return &l.Sorting })),
			"By depth", "As listed", "Among tiles").
			Help("Among tiles sorts sprites with the tile layer beneath, so that hills and trees can cover them")
		g.Color("Shapes", member(g, "shape colour", func(l layer) *document.Color { return &l.Color }), "Default")
	case document.ValueLayer:
		g.values(l)
	case document.TileLayer, document.FolderLayer, document.TerrainLayer:
		// These have no rows of their own here.
	}
	if l.Kind != document.FolderLayer {
		g.Choice("Blend", kit.Index(member(g, "blend", func(l layer) *document.Blend { return &l.Blend })), "Normal", "Add",
			"Multiply", "Screen")
	}
	g.Text("Class", member(g, "class", func(l layer) *string { return &l.Class })).Help("A word for your game to read")
	if l.Kind != document.ImageLayer {
		g.placement(l)
	}
	if l.Kind.HasCells() {
		g.Heading("Grid")
		grid(g, l.Grid, func(l layer) *document.Grid { return &l.Grid })
		g.bounds(l)
	}
	if l.Kind == document.TileLayer {
		g.Number("Height step", member(g, "height step", func(l layer) *float64 { return &l.HeightStep }), kit.Range{Min: 0, Max: 4096}).
			Help("How many units one step of height raises a tile")
	}
}

func (g *page) imageScale() {
	var axes []kit.Binding[float64]
	for axis := range 2 {
		axes = append(axes, property(g, "scale", func(l layer) float64 { return cmp.Or(l.ImageScale[axis], 1) }, func(l layer, v float64) {
			l.ImageScale[axis] = v
		}))
	}
	g.Numbers("Scale", "X Y", kit.Range{Max: 4096, Step: 0.25}, axes...).Help("Units a texel")
}

func (g *page) imagePicture() {
	g.Heading("Picture")
	g.Color("Colour key", member(g, "colour key", func(l layer) *document.Color { return &l.ColorKey }), "None").
		Help("The colour that counts as clear")
	pair(g, "Shift", "X Y", world, func(l layer) *document.Vec2 { return &l.ImageOffset }).
		Help("Moves the image within the layer and its frame")
	pair(g, "Frame", "W H", kit.Range{Max: document.WorldLimit}, func(l layer) *document.Vec2 { return &l.Frame }).
		Help("Cuts the layer to this size; 0 leaves it whole. Without an image, the frame is filled with the tint")
}

// mapLink appends the map image that a layer follows, if it follows one.
func (g *page) mapLink(l layer) {
	if l.MapImage == "" {
		return
	}
	g.Row("Linked to", kit.Row(2, kit.Grow(kit.Text(l.MapImage.Base(), kit.Style{Color: kit.Accent})), g.Kit.Button(kit.ButtonSpec{
		Look: kit.Raised, Text: "Unlink", Tip: "Keep the cells, and stop following " + l.MapImage.Base(), Run: func() {
			g.work.Edit("Unlink "+document.Describe(l), func(tx *undo.Tx) { edit.UnlinkMap(tx, l.ID) })
		},
	}))).Help("The cells follow this map image, and cannot be painted until the layer is unlinked")
}

func (g *page) offset(l layer) {
	var origin []kit.Binding[float64]
	for axis := range 3 {
		origin = append(origin, kit.Binding[float64]{
			Get: func() (float64, bool) { return common(g, func(l layer) float64 { return l.Origin[axis] }, same) },
			Set: func(v float64) {
				g.do("offset", func(tx *undo.Tx) {
					if now := g.level().Layer(l.ID); now != nil {
						to := now.Origin
						to[axis] = v
						edit.MoveLayer(tx, l.ID, to)
					}
				})
			},
		})
	}
	g.Numbers("Offset", "X Y Z", world, origin...)
}

func (g *page) placement(l layer) {
	g.Heading("Placement")
	pair(g, "Parallax", "X Y", kit.Range{Min: -100, Max: 100, Step: 0.05}, func(l layer) *document.Vec2 { return &l.Parallax }).
		Help("1 moves with the world, 0 stays on the screen, and above 1 is nearer than the world")
	if l.Kind == document.ImageLayer || l.Kind.HasCells() && !l.Bounds.Empty() {
		modes := []string{"Blank", "Repeat", "Clamp"}
		g.Row("Wrap X, Y", kit.Row(2,
			kit.Grow(g.Kit.Choice(kit.Index(member(g, "wrap", func(l layer) *document.Wrap { return &l.WrapX })), modes...)),
			kit.Grow(g.Kit.Choice(kit.Index(member(g, "wrap", func(l layer) *document.Wrap { return &l.WrapY })), modes...)),
		)).Help("What shows beyond the edge")
	}
	g.Choice("Plane", kit.Index(member(g, "plane", func(l layer) *document.Plane { return &l.Plane })), "Floor", "Wall")
	g.offset(l)
	if l.Kind == document.FolderLayer {
		return
	}
	pair(g, "Centre", "X Y", world, func(l layer) *document.Vec2 { return &l.ParallaxCenter }).
		Help("The parallax centre: the layer lies where it was drawn when the view is centred here")
	if l.Kind == document.ImageLayer {
		pair(g, "Scroll", "X Y", world, func(l layer) *document.Vec2 { return &l.Scroll }).
			Help("Units a second. View → Rewind Animations brings the image back to its start")
	}
}

func grid[O document.Object](g *page, now document.Grid, at func(O) *document.Grid) {
	g.Choice("Kind", kit.Index(property(g, "grid", func(o O) document.GridKind { return at(o).Kind }, func(o O, kind document.GridKind) {
		at(o).Kind = kind
		if kind == document.Hexagonal && at(o).HexSide == 0 {
			at(o).HexSide = at(o).Cell.Y / 2
		}
	})), "Orthogonal", "Isometric", "Staggered", "Hexagonal")
	side := kit.Range{Min: 1, Max: document.MaxCellSize, Whole: true}
	g.Numbers("Cell size", "W H", side,
		kit.Float(member(g, "cell size", func(o O) *int { return &at(o).Cell.X })),
		kit.Float(member(g, "cell size", func(o O) *int { return &at(o).Cell.Y })))
	either := func(label string, value kit.Binding[bool], no, yes string) {
		g.Choice(label, kit.Convert(value, func(b bool) int { return map[bool]int{true: 1}[b] }, func(i int) bool {
			return i == 1
		}), no, yes)
	}
	switch now.Kind {
	case document.Orthogonal:
		g.Choice("Draw order", kit.Index(member(g, "draw order", func(o O) *document.DrawOrder { return &at(o).Order })),
			"Right, down", "Right, up", "Left, down", "Left, up").Help("Which of two overlapping tiles is in front")
	case document.Hexagonal:
		g.Number("Side", kit.Float(member(g, "hexagon side", func(o O) *int { return &at(o).HexSide })), side).
			Help("The length of a hexagon's straight sides")
		fallthrough
	case document.Staggered:
		either("Stagger", member(g, "stagger", func(o O) *bool { return &at(o).StaggerX }), "Rows", "Columns")
		either("Shifted", member(g, "stagger", func(o O) *bool { return &at(o).StaggerEven }), "Odd", "Even")
	}
}

func (g *page) bounds(l layer) {
	now := func() image.Rectangle {
		r, _ := common(g, func(l layer) image.Rectangle { return l.Bounds }, same)
		return r
	}
	set := func(r image.Rectangle) {
		g.work.Log.Report(g.doc.Do("Set layer size", func(tx *undo.Tx) { edit.SetBounds(tx, l.ID, r) }))
	}
	g.Check("Infinite", kit.Accessors(func() bool { return now().Empty() }, func(infinite bool) {
		if infinite {
			set(image.Rectangle{})
		} else if r := g.level().UsedBounds(l.ID).Union(g.level().Settings().Bounds); !r.Empty() {
			set(r)
		} else {
			set(image.Rect(0, 0, 32, 32))
		}
	}))
	if l.Bounds.Empty() {
		return
	}
	resize := func(w, h int) { set(image.Rectangle{Min: now().Min, Max: now().Min.Add(image.Pt(w, h))}) }
	g.Numbers("Size", "W H", kit.Range{Min: 1, Max: document.MaxCoordinate, Whole: true},
		kit.Float(kit.Accessors(func() int { return now().Dx() }, func(w int) { resize(w, now().Dy()) })),
		kit.Float(kit.Accessors(func() int { return now().Dy() }, func(h int) { resize(now().Dx(), h) })),
	).Help("In cells. What falls outside is erased")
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

func (g *page) values(l layer) {
	list := func(l layer) *[]document.NamedValue { return &l.Values }
	g.Heading("Values", kit.ButtonSpec{Icon: themes.IconAdd, Tip: "Add a value", Run: func() {
		each(g, "Add value", func(l layer) { l.Values = append(slices.Clip(l.Values), edit.NextValue(l.Values)) })
	}})
	for i := range l.Values[:min(len(l.Values), 256)] {
		number := g.Kit.Number(kit.Float(entry(g, "value", list, i, func(v *document.NamedValue) *uint32 { return &v.Value })),
			kit.Range{Max: document.MaxTileID, Whole: true})
		name := g.Kit.Field(entry(g, "value name", list, i, func(v *document.NamedValue) *string { return &v.Name }))
		color := g.Kit.Swatch(entry(g, "value colour", list, i, func(v *document.NamedValue) *document.Color { return &v.Color }))
		g.Add(kit.Row(2, color, kit.Sized(44, 0, number), kit.Grow(name), g.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconClose, Tip: "Forget this name; cells keep their number",
			Run: func() {
				each(g, "Remove value", func(l layer) { l.Values = slices.Delete(slices.Clone(l.Values), i, i+1) })
			},
		})))
	}
	g.Heading("Look")
}
