package inspector

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

type entity = *document.Entity

// objects appends what names and places the page's objects.
func objects(g *page) {
	title := kit.Sentence(document.Noun(g.level().Object(g.ids[0])))
	if len(g.ids) > 1 {
		title = fmt.Sprintf("%d objects", len(g.ids))
	}
	g.Section("object", title).Detail = func() string { return tiledID(g) }
	g.name()
	if all[entity](g) {
		g.class()
	}
	position(g)
	if all[entity](g) {
		angles(g)
		opacity(g)
	}
}

func objectsShape(g *page) string { return fmt.Sprint(turningOf(g), pointEntity(g) != nil, canFade(g)) }

// canFade reports whether the page is of entities with a picture or a text of their own, or that are faded already.
func canFade(g *page) bool {
	can, uniform := common(g, func(e entity) bool { return !e.Sprite.IsZero() || e.Shape.Text != nil || e.Fade != 0 }, same)
	return can && uniform
}

func opacity(g *page) {
	if canFade(g) {
		g.Percent("Opacity", property(g, "opacity", func(e entity) float64 { return 1 - e.Fade }, func(e entity, to float64) { e.Fade = 1 - to }))
	}
}

// tiledID returns the number by which Tiled, and so a team's game, knows the page's one object, such as "id 42".
func tiledID(g *page) string {
	if o := g.level().Object(g.ids[0]); o != nil && len(g.ids) == 1 {
		if id, ok := o.Head().Extra.Get("tiled:id"); ok {
			return "id " + id
		}
	}
	return ""
}

func (g *page) class() {
	class := property(g, "class", g.classOf, func(e entity, name string) {
		if name != g.classOf(e) { // confirming the tile's class does not make it the entity's own
			e.Class = name
			e.Fields = g.doc.FieldsForNew(e)
		}
	})
	g.Row("Class", g.suggested(class, "Known classes", func() []string {
		var names []string
		for _, c := range g.level().Classes() {
			names = append(names, c.Name)
		}
		return names
	}))
}

// madeOfBrushes reports whether each of the first entities has its brushes for a look and a volume, and nothing else.
func (g *page) madeOfBrushes() bool {
	return !slices.ContainsFunc(g.ids[:min(len(g.ids), manyObjects)], func(id document.ID) bool {
		e := g.level().Entity(id)
		return e == nil || !g.level().HasChildren(id) || !e.Sprite.IsZero() || e.Shape.Kind != document.NoShape
	})
}

func (g *page) sprite() {
	g.Heading("Sprite", kit.ButtonSpec{
		Icon: themes.IconStamp, Tip: "Use the tile that is picked in the Tiles panel",
		Quiet: true, Enabled: func() bool { return g.doc.UsesTiles() },
		Run: func() {
			tile, err := g.doc.Stamp.FirstTile()
			g.work.Log.Report(err)
			if err == nil {
				each(g, "Set sprite", func(e entity) { command.GiveSprite(g.doc.Session, e, document.Sprite{Tile: tile}) })
			}
		},
	})
	pictureRow(g)
	if none, uniform := common(g, func(e entity) bool { return e.Sprite.IsZero() }, same); none || !uniform {
		if resizes, uniform := common(g, func(e entity) bool { return edit.ResizesClassLook(g.level(), e) }, same); resizes && uniform {
			spriteSize(g)
		}
		return
	}
	spriteSize(g)
	pair(g, "Anchor", "X Y", kit.Range{Min: -8, Max: 8, Step: 0.5}, func(e entity) *document.Vec2 { return &e.Sprite.Anchor }).
		Help("The point of the picture that lies on the position, from 0, 0 at the top left to 1, 1")
}

func spriteSize(g *page) {
	usual := remembered(g, func() document.Vec2 { return pictureSize(g) })
	pairOr(g, "Sprite size", func(e entity) *document.Vec2 { return &e.Sprite.Size }, usual).
		Help("In units. By default it is the picture's own size, or the one that its class gives")
}

func (g *page) figure() {
	kind := property(g, "shape", func(e entity) document.ShapeKind { return e.Shape.Kind }, func(e entity, to document.ShapeKind) {
		e.Shape = reshaped(e.Shape, to, 2*g.doc.Options().Grid)
	})
	g.Heading("Outline")
	g.Choice("Shape", kit.Index(kind), "None", "Point", "Rectangle", "Ellipse", "Capsule", "Polygon", "Path", "Text")
	now, uniform := kind.Get()
	if !uniform ||
		slices.Contains([]document.ShapeKind{document.NoShape, document.PointShape, document.PolygonShape, document.PathShape}, now) {
		return
	}
	pair(g, "Shape size", "W H", kit.Range{Min: 0, Max: document.WorldLimit}, func(e entity) *document.Vec2 { return &e.Shape.Size })
	if now == document.TextShape {
		g.Row("Text", g.Kit.LongField("Text", text(g, "text", func(t *document.Text) *string { return &t.Content })))
		g.Number("Text size", text(g, "text size", func(t *document.Text) *float64 { return &t.Size }), kit.Range{Min: 1, Max: 512})
		g.Color("Text colour", text(g, "text colour", func(t *document.Text) *document.Color { return &t.Color }), "")
	}
}

func text[T comparable](g *page, name string, at func(*document.Text) *T) kit.Binding[T] {
	copied := func(e entity) *document.Text {
		var t document.Text
		if e.Shape.Text != nil {
			t = *e.Shape.Text
		}
		return &t
	}
	return property(g, name, func(e entity) T { return *at(copied(e)) }, func(e entity, v T) {
		e.Shape.Text = copied(e)
		*at(e.Shape.Text) = v
	})
}

// reshaped returns a shape of another kind that covers about the same ground.
func reshaped(old document.Shape, kind document.ShapeKind, side float64) document.Shape {
	s := document.Shape{Kind: kind}
	size := old.Size
	for _, p := range old.Points {
		size = document.Vec2{max(size[0], p[0]), max(size[1], p[1])}
	}
	if size[0] == 0 || size[1] == 0 {
		size = document.Vec2{side, side}
	}
	switch kind {
	case old.Kind:
		return old
	case document.NoShape, document.PointShape:
	case document.PolygonShape, document.PathShape:
		s.Points = old.Outline()
		if len(s.Points) < 2 {
			s.Points = document.Shape{Kind: document.RectShape, Size: size}.Outline()
		}
	case document.TextShape:
		s.Size, s.Text = size, &document.Text{Content: "Text", Size: 16, Wrap: true, Color: document.Color{R: 255, G: 255, B: 255, A: 255}}
	default:
		s.Size = size
	}
	return s
}
