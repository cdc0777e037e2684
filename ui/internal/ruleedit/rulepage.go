package ruleedit

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// rulePage edits the selected rule: its pattern and commonest options above, and its tiles or further options below.
type rulePage struct {
	object  fyne.CanvasObject
	top     *fyne.Container
	tiles   *tilesPage
	options *changingForm
}

func newRulePage(s subject) *rulePage {
	k := s.Kit
	p := &rulePage{tiles: newTilesPage(s), options: newOptions(s)}
	name := k.Field(ruleMember(s, "name", func(r *document.Rule) *string { return &r.Name }))
	name.Placeholder = "Name of the rule"
	size := k.Choice(kit.Accessors(func() int { return s.rule().Size / 2 }, func(reach int) {
		s.changeRule("Resize pattern", func(r *document.Rule) { rulecmd.Resize(r, 2*reach+1) })
	}), "1 × 1", "3 × 3", "5 × 5", "7 × 7", "9 × 9")
	size.Spec.Tip = "The size of the pattern"
	toggle := func(icon themes.Icon, text, tip string, at func(*document.Rule) *bool) fyne.CanvasObject {
		return k.Button(kit.ButtonSpec{
			Icon: icon, Text: text, Tip: tip, Look: kit.Raised, On: func() bool { return *at(s.rule()) },
			Run: func() { ruleMember(s, "mirrors and turns", at).Set(!*at(s.rule())) },
		})
	}
	chance := k.Slider(ruleMember(s, "chance", func(r *document.Rule) *float64 { return &r.Chance }), kit.Range{Max: 1, Step: 0.01},
		func(v float64) string { return fmt.Sprintf("%.0f %%", v*100) })
	small := kit.Style{Size: 10.5, Color: kit.Muted}
	beside := kit.Column(4, size,
		toggle(themes.IconFlipX, "Flip X", "Also try the pattern and its tiles mirrored left to right",
			func(r *document.Rule) *bool { return &r.FlipX }),
		toggle(themes.IconFlipY, "Flip Y", "Also try them mirrored top to bottom", func(r *document.Rule) *bool { return &r.FlipY }),
		toggle(themes.IconRotateRight, "Turn", "Also try them turned", func(r *document.Rule) *bool { return &r.Turn }),
		kit.Spacer(), kit.Sized(0, 14, kit.Text("Chance", small)), chance)
	hint := kit.NewLabel(func() string {
		return "Left button: " + s.legend().name(s.brush()) + ". Right: not. Again: clear."
	}, small)
	p.top = kit.Pad(7, 5, kit.Column(5, name, kit.Row(7, newPatternGrid(s), kit.Grow(beside)), kit.Sized(1, 14, hint)))
	dock := k.Dock(kit.Page{Title: "Draws", Content: p.tiles.object}, kit.Page{Title: "Options", Content: p.options.object})
	p.object = kit.Column(0, p.top, kit.Grow(dock.Object))
	return p
}

func (p *rulePage) update(artChanged bool) {
	p.top.Refresh()
	p.tiles.update(artChanged)
	p.options.update()
}
