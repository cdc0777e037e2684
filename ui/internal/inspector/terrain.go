package inspector

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/terrain/bake"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/terrainedit"
)

// terrain is the whole page of a terrain layer.
func (g layerRows) terrain(l layer) {
	now := func() layer {
		if live := g.level().Layer(l.ID); live != nil {
			return live
		}
		return l
	}
	number := func(label, name string, limits kit.Range, at func(*document.TerrainSettings) *float64) *kit.Form {
		return g.Number(label, member(g.page, name, func(l layer) *float64 { return at(&l.Land) }), limits)
	}
	type terrain = *document.TerrainSettings
	g.Section("layer", "Terrain layer")
	g.name()
	g.Value("Place", func() string {
		switch dataset := now().Land.Site; {
		case dataset.IsGenerated():
			return fmt.Sprintf("Generated, %g m a side", float64(dataset.Generated.Side)*dataset.Spacing)
		case dataset.Single():
			return document.Path(dataset.Heights).Base()
		default:
			return fmt.Sprintf("%.4f°, %.4f°", dataset.Latitude, dataset.Longitude)
		}
	})
	g.Row("", kit.Row(2,
		kit.Grow(g.Kit.Button(kit.ButtonSpec{
			Look: kit.Raised, Text: "Source…", Tip: "Change the place, the zooms or the tiles",
			Run: func() { terrainedit.Change(g.Kit, g.work, now()) },
		})),
		kit.Grow(g.Kit.Button(kit.ButtonSpec{Look: kit.Raised, Text: "Reload", Tip: "Read all tiles again", Run: func() {
			g.work.Assets.Terrain().Streamer(now().Land.Site).Reload()
			g.work.Touch(session.Picture)
		}}))))
	number("Units a metre", "units a metre", kit.Range{Min: 0.001, Max: 1024}, func(l terrain) *float64 { return &l.UnitsPerMeter }).
		Help("How many units make a metre")
	number("Datum", "datum", kit.Range{Min: -1e5, Max: 1e5}, func(l terrain) *float64 { return &l.Datum }).
		Help("The height in metres that lies at the layer's offset")
	number("Height scale", "height scale", kit.Range{Min: 0.001, Max: 100, Step: 0.1}, func(l terrain) *float64 { return &l.HeightScale }).
		Help("Above 1, hills are higher than they are")
	number("Normal scale", "normal scale", kit.Range{Max: 100, Step: 0.1}, func(l terrain) *float64 { return &l.NormalScale }).
		Help("Above 1, light shows slopes more strongly")
	terrainedit.AddLookRows(g.Form, g.work, l.ID, func() { g.actions.Run(terrainedit.ColorsAction) })
	g.Text("Credit", member(g.page, "attribution", func(l layer) *string { return &l.Land.Attribution })).
		Help("The attribution that the source asks for")
	g.offset(l)

	level := *g.page
	level.ids = []document.ID{g.level().Settings().ID}
	level.subjects = remembered(&level, level.findSubjects)
	levelRows{&level}.lighting("Light of the level")

	terrainedit.AddDetailRows(g.Form, g.work, l.ID)
	if l.Land.Single() {
		return
	}
	g.Heading("Area baked into an export")
	pair(g.page, "Centre", "E N", kit.Range{Min: -2e7, Max: 2e7, Step: 100}, func(l layer) *document.Vec2 { return &l.Land.BakeCenter }).
		Help("Metres east and north of the origin")
	pair(g.page, "Size", "W L", kit.Range{Max: 1e7, Step: 100}, func(l layer) *document.Vec2 { return &l.Land.BakeSize }).
		Help("In metres. The views outline it while the layer is active")
	g.Value("Takes", func() string {
		if bake.Check(now().Land) != nil {
			return "too many tiles"
		}
		return fmt.Sprintf("up to %d tiles", bake.Count(now().Land))
	})
}
