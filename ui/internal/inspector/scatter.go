package inspector

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/scatter"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

func showsScatter(g *page) bool { return showsLayer(g) && len(g.level().Layer(g.ids[0]).Scatter) > 0 }

func scatterShape(g *page) (shape string) {
	for _, k := range g.level().Layer(g.ids[0]).Scatter {
		shape += fmt.Sprint(k.Key, k.File, k.IsSolid())
	}
	return shape
}

// scatterKinds appends a section for each kind of thing that is scattered on a layer.
func scatterKinds(g *page) {
	id := g.ids[0]
	counts := remembered(g, func() map[uint32]int {
		if l := g.level().Layer(id); l != nil {
			return scatter.Counts(g.level(), l)
		}
		return nil
	})
	for i, kind := range g.level().Layer(id).Scatter {
		title := scatter.Title(kind.File)
		g.Section("scatter "+title, title, kit.ButtonSpec{Icon: themes.IconClose, Tip: "Erase every " + title + " on this layer", Run: func() {
			g.work.Edit("Erase every "+title, func(tx *undo.Tx) { scatter.RemoveKind(tx, id, kind.Key) })
		}}).Detail = func() string { return fmt.Sprint(counts()[kind.Key], " scattered") }
		if kind.Type == document.ScatterPrefab {
			g.Note("These are ordinary instances, which you can select.")
		} else {
			kindRows(g, i, kind)
		}
	}
}

func kindMember[T comparable](g *page, name string, i int, at func(*document.ScatterKind) *T) kit.Binding[T] {
	return entry(g, name, func(l layer) *[]document.ScatterKind { return &l.Scatter }, i, at)
}

func kindRows(g *page, i int, kind document.ScatterKind) {
	type scattered = *document.ScatterKind
	label, extensions := "Model", []string{".obj", ".gltf", ".glb"}
	if kind.Type == document.ScatterSprite {
		label, extensions = "Picture", workspace.ImageExtensions()
	}
	shown := file(kindMember(g, "scattered file", i, func(k scattered) *document.Path { return &k.File }))
	set := shown.Set
	shown.Set = func(name string) {
		if name != "" { // a kind must show something
			set(name)
		}
	}
	g.File(label, shown, extensions).Help("Another file replaces all of these things where they stand")
	g.Number("Scale", kindMember(g, "scattered scale", i, func(k scattered) *float64 { return &k.Scale }),
		kit.Range{Min: 0.001, Max: 1000, Step: 0.1}).Help("Multiplies the size of them all")
	distance := kindMember(g, "draw distance", i, func(k scattered) *float64 { return &k.Distance })
	g.Row("Draw distance", distanceField(g, distance, "by size")).Help("How far away they are still drawn, in units")

	box := kindMember(g, "solid", i, func(k scattered) *document.Vec2 { return &k.Solid })
	g.Check("Solid", kit.Binding[bool]{
		Get: func() (bool, bool) {
			size, _ := box.Get()
			return document.ScatterKind{Solid: size}.IsSolid(), true
		},
		Set: func(on bool) { box.Set(solidFor(g, kind, on)) },
	}).Help("Whether they block the way in play")
	if kind.IsSolid() {
		g.Numbers("Solid part", "W H", kit.Range{Min: 1, Max: document.MaxCellSize},
			kindMember(g, "solid width", i, func(k scattered) *float64 { return &k.Solid[0] }),
			kindMember(g, "solid height", i, func(k scattered) *float64 { return &k.Solid[1] }),
		).Help("The upright box that blocks the way, such as a trunk, at a scale of 1")
	}
}

// solidFor returns a solid part that fits a kind, or none.
func solidFor(g *page, kind document.ScatterKind, solid bool) document.Vec2 {
	if !solid {
		return document.Vec2{}
	}
	if kind.Type == document.ScatterModel {
		if model, err := g.work.Assets.Model(kind.File); err == nil {
			return scatter.Trunk(model)
		}
	}
	return document.Vec2{scatter.Meter / 2, 2 * scatter.Meter}
}

// distanceField shows a word while its distance is 0.
func distanceField(g *page, value kit.Binding[float64], none string) *kit.Field {
	return g.Kit.NumberOr(value, kit.Range{Max: document.WorldLimit, Step: 256}, kit.Default{Text: func() string {
		if v, _ := value.Get(); v == 0 {
			return none
		}
		return ""
	}, Value: func() float64 { return 0 }})
}

func (g levelRows) drawDistance() {
	if !g.doc.Flat() {
		distance := member(g.page, "draw distance", func(s settings) *float64 { return &s.DrawDistance })
		g.Row("Draw distance", distanceField(g.page, distance, "no limit")).
			Help("How far from its camera a 3D view, or the game, still draws entities and scattered things")
	}
}
