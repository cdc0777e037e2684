package ruleedit

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// tilesPage shows what the selected rule draws, over the sheet that it is picked from.
type tilesPage struct {
	subject
	object *fyne.Container
	top    *fyne.Container
	picker *picker
	// shown is the rule whose first tile the sheet was last scrolled to.
	shown int
}

func newTilesPage(s subject) *tilesPage {
	t := &tilesPage{subject: s, shown: nothing}
	t.picker = newPicker(s, t.pick)
	stamp := ruleMember(s, "stamp", func(r *document.Rule) *bool { return &r.Stamp })
	mode := s.Kit.Choice(kit.Among(stamp, false, true), "Pick random variants", "Pick stamps")
	mode.Spec.Tip = "What a drag over several tiles makes of them"
	t.top = kit.Column(4, newVariantStrip(s), kit.Row(2, kit.Grow(mode), t.picker.zoomButtons()))
	t.object = kit.Column(0, kit.Pad(7, 5, t.top), kit.Grow(t.picker.view))
	return t
}

func (t *tilesPage) update(artChanged bool) {
	var used []document.RuleTile
	for _, v := range t.rule().Variants {
		used = append(used, v.Tiles...)
	}
	t.picker.show(t.sheet(), used, artChanged)
	if id := t.rule().ID; id != t.shown && len(used) > 0 && t.picker.view.Size().Height > 0 {
		t.picker.reveal(used[0].Tile)
	}
	t.shown = t.rule().ID
	t.top.Refresh()
}

// pick makes tiles the rule's. With add they join its variants, or leave them if they are there already.
func (t *tilesPage) pick(slots image.Rectangle, add bool) {
	tiles := t.picker.tilesIn(slots)
	t.changeRule("Pick rule's tiles", func(r *document.Rule) {
		if !add {
			r.Variants = nil
		}
		size := 1
		if r.Stamp {
			size = max(len(tiles), 1)
		}
		for picked := range slices.Chunk(tiles, size) {
			before := len(r.Variants)
			r.Variants = slices.DeleteFunc(r.Variants, func(v document.RuleVariant) bool { return slices.Equal(v.Tiles, picked) })
			if len(r.Variants) == before {
				r.Variants = append(r.Variants, document.RuleVariant{Tiles: picked, Weight: 1})
			}
		}
	})
}

// variantStrip shows the variants of the selected rule, each with how often it is drawn.
type variantStrip struct {
	kit.Hover
	subject subject
}

const variantSide = 34

func newVariantStrip(s subject) *variantStrip {
	v := &variantStrip{Hover: kit.Hover{Kit: s.Kit}, subject: s}
	v.PartAt = func(at fyne.Position) int {
		if i := int(at.X / v.pitch()); i < len(s.rule().Variants) {
			return i
		}
		return -1
	}
	v.TipAt = func(fyne.Position) string { return "Click a variant to weigh, mirror, turn or remove it" }
	v.Init(v, kit.Fixed(0, variantSide+14), v.draw)
	return v
}

// pitch is the distance between variants, which overlap when there are many.
func (v *variantStrip) pitch() float32 {
	return max(min(variantSide+4, (v.Size().Width-variantSide)/float32(max(len(v.subject.rule().Variants)-1, 1))), 2)
}

func (v *variantStrip) draw(p *kit.Pen, r kit.Rect) {
	s, rule := v.subject, v.subject.rule()
	if len(rule.Variants) == 0 {
		drawCaption(p, r, "Click the tile that this rule draws.", "Drag or Ctrl-click for several.", kit.Style{Color: kit.Muted})
		return
	}
	total := 0
	for _, variant := range rule.Variants {
		total += max(variant.Weight, 1)
	}
	for i, variant := range rule.Variants {
		frame, border := kit.Rect{X: float32(i) * v.pitch(), W: variantSide, H: variantSide}, kit.Border
		if frame.X+frame.W > r.W+1 {
			break
		}
		if i == v.Part() {
			border = kit.Accent
		}
		drawTile(p, frame, s.variantPicture(s.sheet(), variant, rule.Stamp), border)
		if v.pitch() >= variantSide-6 || i == v.Part() {
			share := fmt.Sprintf("%.0f%%", 100*float64(max(variant.Weight, 1))/float64(total))
			frame.Y, frame.H = frame.H, 14
			p.Text(frame, share, kit.Style{Size: 10, Color: kit.Muted, Align: fyne.TextAlignCenter})
		}
	}
}

// Tapped implements [fyne.Tappable].
func (v *variantStrip) Tapped(e *fyne.PointEvent) {
	s, k, i := v.subject, v.Kit, v.PartAt(e.Position)
	if i < 0 {
		return
	}
	change := func(step string, change func(*document.RuleVariant)) {
		s.changeRule(step, func(r *document.Rule) {
			if i < len(r.Variants) {
				change(&r.Variants[i])
			}
		})
	}
	hex := s.layer().Grid.Kind == document.Hexagonal
	orient := func(icon themes.Icon, step string, then func(document.Orient) document.Orient) fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{Icon: icon, Tip: step, Run: func() {
			change(step, func(variant *document.RuleVariant) {
				for j := range variant.Tiles {
					variant.Tiles[j].Orient = then(variant.Tiles[j].Orient)
				}
			})
		}})
	}
	weight := max(s.rule().Variants[i].Weight, 1)
	field := k.Number(kit.Float(kit.Bind(&weight, func() {
		change("Weigh variant", func(variant *document.RuleVariant) { variant.Weight = weight })
	})), kit.Range{Min: 1, Max: document.MaxRuleWeight, Whole: true})
	field.Prefix = "Weight"
	mirror := func(flip document.Orient) func(document.Orient) document.Orient {
		return func(o document.Orient) document.Orient { return o.Mirrored(flip, hex) }
	}
	var closeIt func()
	closeIt = k.Popover(kit.Below(v), fyne.NewSize(230, 36), kit.Row(2, kit.Grow(field),
		orient(themes.IconFlipX, "Mirror tile left to right", mirror(document.FlipX)),
		orient(themes.IconFlipY, "Mirror tile top to bottom", mirror(document.FlipY)),
		orient(themes.IconRotateRight, "Turn tile", func(o document.Orient) document.Orient { return o.Turned(1, hex) }),
		k.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Remove this variant", Run: func() {
			closeIt()
			s.changeRule("Remove variant", func(r *document.Rule) { r.Variants = slices.Delete(r.Variants, i, i+1) })
		}})))
}
