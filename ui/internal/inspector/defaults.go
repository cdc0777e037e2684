package inspector

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/game/play/move"
	"fio-editor/ui/internal/kit"
)

// defaultOf returns what stands in place of a 0 in a number field of the page's class. It reports false if a 0 is just 0.
func defaultOf(g *page, def document.FieldDef, value kit.Binding[float64]) (kit.Default, bool) {
	d := kit.Default{Restore: func() { resetField(g, def.Name) }}
	meaning := classes.ZeroMeans(def)
	derived := remembered(g, func() float64 {
		e := g.level().Entity(g.ids[0])
		if e == nil {
			return 0
		}
		v, _ := classes.Read(g.level(), e).Derived(def.Name, new(move.Tuning(g.level())))
		return math.Round(v*100) / 100
	})
	isSet := remembered(g, func() bool { return g.anyHas(def.Name) })
	// An FGD gives most keys no default, and the game then has one that no file tells of.
	gameKnows := quakemap.IsMap(g.level().Settings()) && len(def.Flags) == 0
	d.Text = func() string {
		switch v, uniform := value.Get(); {
		case v != 0 || !uniform:
		case meaning != "" && derived() != 0:
			return kit.DefaultText(derived())
		case meaning != "":
			return meaning
		case !isSet():
			return "default"
		}
		return ""
	}
	d.Value = derived
	return d, meaning != "" || gameKnows
}

func resetField(g *page, name string) {
	each(g, "Reset "+name, func(o document.Object) { o.Head().Fields = o.Head().Fields.Without(name) })
}

// pairOr appends a row for a size whose halves, while they are 0, stand for those that usual gives.
func pairOr[O document.Object](g *page, name string, at func(O) *document.Vec2, usual func() document.Vec2) *kit.Form {
	row := kit.Row(2)
	for axis, prefix := range []string{"W", "H"} {
		value := member(g, name, func(o O) *float64 { return &at(o)[axis] })
		field := g.Kit.NumberOr(value, kit.Range{Max: 65536}, kit.ZeroIs(value, func() float64 { return usual()[axis] }))
		field.Prefix = prefix
		row.Add(kit.Grow(field))
	}
	return g.Row(name, row)
}

// pictureSize returns the size in texels of the picture of the page's first entity, or the size that its class gives it.
func pictureSize(g *page) document.Vec2 {
	e := g.level().Entity(g.ids[0])
	if e == nil {
		return document.Vec2{}
	}
	e = document.Copy(e)
	e.Sprite.Size = document.Vec2{}
	sprite := g.level().SpriteOf(e)
	path, part := sprite.Image, sprite.Rect
	if set := g.level().Tileset(sprite.Tile.Sheet()); set != nil {
		path, part = set.Art(sprite.Tile.Tile())
	}
	if sprite.Size != (document.Vec2{}) {
		return sprite.Size
	}
	if part.Empty() {
		if picture, err := g.doc.Assets.Image(path); err == nil {
			part = picture.RGBA.Rect
		}
	}
	return document.Vec2{float64(part.Dx()), float64(part.Dy())}
}
