package quake

import (
	"fio-editor/document"
	"fio-editor/io/internal/loss"
)

// noteUnwritten notes the objects, and parts of them, that the writer never looks at.
func noteUnwritten(l *loss.List, level *document.Level) {
	l.AddIf(level.Settings().DrawDistance != 0, "the draw distance is left out", level.Settings())
	for o := range level.Walk(document.ID{}) {
		n := o.Head()
		note := func(lost bool, what string) { l.AddIf(lost, what, o) }
		switch o := o.(type) {
		case *document.Layer:
			note(o.Kind.HasCells(), "tile and value layers are left out")
			note(o.Kind == document.ImageLayer, "image layers are left out")
			note(o.Kind == document.TerrainLayer, "terrain layers are left out")
			note(len(o.Scatter) > 0, "scattered models and sprites are left out")
			note(o.Kind == document.FolderLayer, "folders are left out, and their object layers stand alone")
			note(o.Kind == document.ObjectLayer &&
				(o.Opacity != 1 || o.Parallax != document.Vec2{1, 1} || o.Tint != document.Color{R: 255, G: 255, B: 255, A: 255}),
				"the opacity, tint and parallax of layers are left out")
			continue
		case *document.Entity:
			note(!o.Sprite.IsZero() || o.Shape.Kind != document.NoShape, "the sprites, shapes and roll of entities are left out")
		case *document.Brush:
			note(o.Surface != document.Surface{}, "the surface kinds and colours of brushes are left out")
			note(n.Name != "" || len(n.Fields) > 0, "the names and fields of brushes are left out")
		case *document.Patch:
			note(n.Name != "" || len(n.Fields) > 0, "the names and fields of patches are left out")
		case *document.Group:
		case *document.Catalog, *document.Class, *document.Palette, *document.RuleSet,
			*document.Settings, *document.Sheet, *document.Stamp:
			l.Add("tilesets, palettes, catalogs, stamps, rule sets and classes are left out", o)
			continue
		}
		note(n.Hidden || n.Locked, "objects come back shown and unlocked")
	}
}
