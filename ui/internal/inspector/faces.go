package inspector

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

type face = *document.Face

// faceProperty binds a control to something of each face that the selection has.
func faceProperty[T comparable](g *page, name string, get func(face) T, set func(face, []document.Vec3, T)) kit.Binding[T] {
	return kit.Binding[T]{
		Get: agreed(g, func() (first T, uniform bool) {
			for i, f := range g.shownFaces() {
				if v := get(f); i == 0 {
					first = v
				} else if v != first {
					return first, false
				}
			}
			return first, true
		}),
		Set: func(v T) {
			g.work.Log.Report(g.changeFaces("Set "+name, true, func(f face, polygon []document.Vec3) { set(f, polygon, v) }))
		},
	}
}

func mappingPart(g *page, name string, at func(*document.Mapping) *float64) kit.Binding[float64] {
	return faceProperty(g, name, func(f face) float64 { return *at(&f.Mapping) }, func(f face, _ []document.Vec3, v float64) {
		*at(&f.Mapping) = v
	})
}

func middle(polygon []document.Vec3) (sum document.Vec3) {
	for _, p := range polygon {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(polygon)))
}

// imageSize returns the size of a face's material in texels, or that of the placeholder.
func (g faceRows) imageSize(f face) document.Vec2 {
	if picture, err := g.work.MaterialImage(g.doc, f.Material); err == nil {
		return document.Vec2{float64(picture.RGBA.Rect.Dx()), float64(picture.RGBA.Rect.Dy())}
	}
	return document.Vec2{64, 64}
}

// faceRows shows the material and the mapping of the selection's faces.
type faceRows struct{ *page }

// material appends what the selected faces, brushes or patches are made of.
func material(g *page) {
	if !showsFaces(g) && all[*document.Patch](g) {
		g.Section("material", "Material")
		g.Value("Name", func() string {
			material, _ := common(g, func(p *document.Patch) document.Path { return p.Material }, same)
			return workspace.MaterialName(material)
		}).Help("Click one in the Materials panel to change it")
		return
	}
	faceRows{g}.material()
	if !showsFaces(g) && all[*document.Brush](g) {
		faceRows{g}.surface()
	}
}

func (g faceRows) material() {
	title := "Material"
	if n := len(g.doc.Selection.Faces()); n == 1 {
		title = "Face"
	} else if n > 1 {
		title = fmt.Sprintf("%d faces", n)
	}
	material := faceProperty(g.page, "material", func(f face) document.Path {
		return f.Material
	}, func(f face, _ []document.Vec3, p document.Path) { f.Material = p })
	g.Section("material", title, kit.ButtonSpec{Icon: themes.IconPicker, Tip: "Use this material for new brushes", Run: func() {
		p, _ := material.Get()
		g.doc.SetOptions(func(o *session.Options) { o.Material = p })
	}}, kit.ButtonSpec{Icon: themes.IconOpen, Tip: "Use an image file", Run: func() {
		g.Kit.ChooseFile(kit.FileSpec{
			Title: "Material", Verb: "Use", Extensions: workspace.ImageExtensions(),
			Chosen: func(file string) error {
				return command.UseMaterial(g.doc.Session, document.PathOf(file))
			},
		})
	}})
	g.Add(kit.Painted(kit.Fixed(0, 36), func(p *kit.Pen, r kit.Rect) {
		path, uniform := material.Get()
		if !uniform {
			p.Text(r, "Mixed. Click one in Materials for all.", kit.Style{Color: kit.Muted, Size: 11})
			return
		}
		if picture, err := g.work.MaterialImage(g.doc, path); err == nil {
			p.Picture(r.CutLeft(36), picture.RGBA)
			r.CutLeft(6)
		}
		p.Text(r, workspace.MaterialName(path), kit.Style{})
	}))
	axis := func(name string, i int, of func(*document.Mapping) *document.Vec2) kit.Binding[float64] {
		return mappingPart(g.page, name, func(m *document.Mapping) *float64 { return &of(m)[i] })
	}
	offset := func(m *document.Mapping) *document.Vec2 { return &m.Offset }
	scale := func(m *document.Mapping) *document.Vec2 { return &m.Scale }
	g.Numbers("Offset", "U V", kit.Range{}, axis("offset", 0, offset), axis("offset", 1, offset)).
		Help("In texels. The up and down keys step it")
	g.Numbers("Scale", "U V", kit.Range{Step: 0.125}, axis("scale", 0, scale), axis("scale", 1, scale)).Help("Units a texel")
	g.Number("Rotation", faceProperty(g.page, "rotation", func(f face) float64 { return f.Mapping.Rotation },
		func(f face, polygon []document.Vec3, degrees float64) {
			f.Mapping = solid.Rotate(*f, middle(polygon), degrees)
		}), kit.Range{Min: -360, Max: 360, Step: 15})
	g.mappingButtons()
}

func (g faceRows) mappingButtons() {
	type remap func(f face, polygon []document.Vec3) document.Mapping
	run := func(step string, mapping remap) func() {
		return func() {
			g.work.Log.Report(g.changeFaces(step, false, func(f face, polygon []document.Vec3) { f.Mapping = mapping(f, polygon) }))
		}
	}
	fit := func(u, v float64) func() {
		return run("Fit material", func(f face, polygon []document.Vec3) document.Mapping {
			return solid.Fit(f.Mapping, polygon, g.imageSize(f), document.Vec2{u, v})
		})
	}
	align := func(title string, side solid.Side) kit.Item {
		return kit.Item{Title: title, Run: run("Align material", func(f face, polygon []document.Vec3) document.Mapping {
			return solid.Align(f.Mapping, polygon, g.imageSize(f), side)
		})}
	}
	flip := func(icon themes.Icon, tip string, axis int) fyne.CanvasObject {
		return g.Kit.Button(kit.ButtonSpec{
			Icon: icon, Tip: tip, Run: run("Flip material", func(f face, polygon []document.Vec3) document.Mapping {
				return solid.Flip(f.Mapping, middle(polygon), axis)
			}),
		})
	}
	menu := func(text string, items ...kit.Item) fyne.CanvasObject {
		return kit.Grow(g.Kit.Button(kit.ButtonSpec{Text: text, Look: kit.Raised, Menu: func() []kit.Item { return items }}))
	}
	g.Add(kit.Row(2,
		menu("Fit", kit.Item{Title: "Fit Both Ways", Run: fit(1, 1)}, kit.Item{
			Title: "Fit Across", Run: fit(1, 0),
		}, kit.Item{Title: "Fit Down", Run: fit(0, 1)},
			kit.Item{}, kit.Item{Title: "Fit 2 × 2", Run: fit(2, 2)}, kit.Item{Title: "Fit 4 × 4", Run: fit(4, 4)}),
		menu("Align", align("Left", solid.Left), align("Right", solid.Right), align("Top", solid.Top), align("Bottom", solid.Bottom),
			align("Centre", solid.Center)),
		flip(themes.IconFlipX, "Flip left to right", 0), flip(themes.IconFlipY, "Flip top to bottom", 1),
		g.Kit.Button(kit.ButtonSpec{Icon: themes.IconReset, Tip: "Reset the mapping", Menu: func() []kit.Item {
			return []kit.Item{
				{
					Title: "Reset, Aligned to the World",
					Run:   run("Reset mapping", func(f face, _ []document.Vec3) document.Mapping { return solid.WorldAligned(*f) }),
				},
				{
					Title: "Reset, Aligned to the Face",
					Run:   run("Reset mapping", func(f face, _ []document.Vec3) document.Mapping { return solid.FaceAligned(*f) }),
				},
			}
		}}),
	))
}

func (g faceRows) surface() {
	type brush = *document.Brush
	g.Choice("Surface", kit.Index(member(g.page, "surface", func(b brush) *document.SurfaceKind { return &b.Surface.Kind })),
		"As the material says", "Water", "Glass", "Glow", "Fog", "Trigger", "No-draw", "Sky", "Cut-out")
	g.Color("Colour", member(g.page, "surface colour", func(b brush) *document.Color { return &b.Surface.Color }), "None").
		Help("Its alpha is the opacity of water, glass and fog")
}

// changeFaces alters the selected faces, or those of the selected brushes.
func (g *page) changeFaces(step string, merge bool, change command.FaceChange) error {
	return command.ChangeFaces(g.doc.Session, g.doc.Selection.TargetFaces(), step, merge, change)
}
