package ruleedit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/ruletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

const rowHeight = 40

// ruleList shows the groups of a set with their rules.
type ruleList struct {
	subject
	list   *kit.List
	object fyne.CanvasObject
	bar    *fyne.Container
	rows   []row
	// drawing has the IDs of the rules that drew the cell under the pointer.
	drawing []int
}

type row struct {
	rulecmd.Place
	id int
}

func newRuleList(s subject) *ruleList {
	l := &ruleList{subject: s}
	l.list = s.Kit.List(func() int { return len(l.rows) }, l.line)
	l.list.Height = rowHeight
	l.list.Tree = true
	l.list.Empty = func() string {
		return "No rules yet. Let the assistant make them from a few tiles, learn them from an example, or add one below."
	}
	l.list.OnClick = func(c kit.Click) {
		l.selectID(l.rows[c.Index].id)
		if c.Double && l.rows[c.Index].Rule < 0 {
			l.fold(c.Index)
		}
	}
	l.list.OnFold = l.fold
	l.list.OnMenu = l.menu
	l.list.CanDrop = func(from int, to kit.Drop) bool {
		_, ok := l.destination(from, to)
		return ok
	}
	l.list.OnDrop = func(from int, to kit.Drop) {
		place, _ := l.destination(from, to)
		id := l.rows[from].id
		l.run(func(level *session.Session, set document.ID) error { return rulecmd.Move(level, set, id, place) })
		l.selectID(id)
	}
	hasSelection := func() bool {
		group, _ := l.find(l.state().selected)
		return group != nil
	}
	l.bar = kit.Row(1,
		s.Kit.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Rule", Tip: "Add a rule before the selected one", Run: l.addRule}),
		s.Kit.Button(kit.ButtonSpec{Icon: themes.IconFolder, Text: "Group", Tip: "Add a group of rules", Run: l.addGroup}),
		kit.Spacer(),
		s.Kit.Button(kit.ButtonSpec{Icon: themes.IconDuplicate, Tip: "Duplicate", Enabled: hasSelection, Run: l.duplicate}),
		s.Kit.Button(kit.ButtonSpec{Icon: themes.IconDelete, Tip: "Delete", Enabled: hasSelection, Run: l.remove}))
	l.object = kit.Column(0, kit.Grow(l.list.Object()), kit.On(kit.Bar, kit.Pad(3, 2, l.bar)))
	return l
}

func (l *ruleList) update() {
	l.rows = nil
	if set := l.set(); set != nil {
		for g, group := range set.Rules.Groups {
			l.rows = append(l.rows, row{rulecmd.Place{Group: g, Rule: -1}, group.ID})
			if l.folded(group.ID) {
				continue
			}
			for i, rule := range group.Rules {
				l.rows = append(l.rows, row{rulecmd.Place{Group: g, Rule: i}, rule.ID})
			}
		}
	}
	l.list.Update()
	l.bar.Refresh()
}

func (l *ruleList) folded(group int) bool { return l.state().folded[foldKey{l.set().ID, group}] }

func (l *ruleList) setFolded(group int, folded bool) {
	state := l.state()
	if state.folded == nil {
		state.folded = map[foldKey]bool{}
	}
	state.folded[foldKey{l.set().ID, group}] = folded
}

func (l *ruleList) fold(i int) {
	l.setFolded(l.rows[i].id, !l.folded(l.rows[i].id))
	l.update()
}

func (l *ruleList) foldAll(folded bool) {
	for _, group := range l.set().Rules.Groups {
		l.setFolded(group.ID, folded)
	}
	l.update()
}

// reveal selects a rule or a group, and brings it into sight.
func (l *ruleList) reveal(id int) {
	if group, _ := l.find(id); group != nil {
		l.selectID(id)
		l.setFolded(group.ID, false)
		l.update()
		l.list.Reveal(slices.IndexFunc(l.rows, func(r row) bool { return r.id == id }))
	}
}

// hovered returns the IDs of the rule under the pointer, or of the group's rules.
func (l *ruleList) hovered() (ids []int) {
	i := l.list.Part()
	if i < 0 || i >= len(l.rows) {
		return nil
	}
	group, rule := l.find(l.rows[i].id)
	switch {
	case rule != nil:
		return []int{rule.ID}
	case group != nil:
		for _, rule := range group.Rules {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func (l *ruleList) line(i int) kit.Line {
	id := l.rows[i].id
	group, rule := l.find(id)
	if group == nil {
		return kit.Line{} // the rows are rebuilt later in this frame
	}
	line := kit.Line{Selected: id == l.state().selected}
	eye := kit.Toggle{Icon: themes.IconEye, Tip: "Switch off", Dimmed: true, OnlyOnHover: rule != nil, Run: func() { l.toggle(id) }}
	if rule == nil && group.Disabled || rule != nil && rule.Disabled {
		eye = kit.Toggle{Icon: themes.IconEyeOff, Tip: "Switch on", Run: eye.Run}
	}
	line.Toggles = []kit.Toggle{eye}
	if rule == nil {
		line.Folder, line.Open = true, !l.folded(id)
		line.Active = slices.ContainsFunc(group.Rules, func(r document.Rule) bool { return slices.Contains(l.drawing, r.ID) })
		line.Draw = func(p *kit.Pen, r kit.Rect) { l.drawGroup(p, r, group) }
	} else {
		line.Active = slices.Contains(l.drawing, id)
		line.Draw = func(p *kit.Pen, r kit.Rect) { l.drawRule(p, r, group, rule) }
	}
	return line
}

// drawCaption sets a title over a smaller, muted line, or alone if there is none.
func drawCaption(p *kit.Pen, r kit.Rect, title, detail string, style kit.Style) {
	if detail == "" {
		p.Text(r, title, style)
		return
	}
	r = r.Centered(r.W, 31)
	p.Text(r.CutTop(17), title, style)
	p.Text(r, detail, kit.Style{Size: 10.5, Color: cmp.Or(style.Color, kit.Muted)})
}

func (l *ruleList) drawGroup(p *kit.Pen, r kit.Rect, group *document.RuleGroup) {
	p.Fill(kit.Rect{Y: r.Y, W: l.list.Size().Width, H: 1}, kit.Rule)
	style, notes := kit.Style{Bold: true}, []string{count(len(group.Rules), "rule")}
	if group.Optional {
		notes = append(notes, "optional")
	}
	if group.Disabled || group.Optional && !slices.Contains(l.layer().Rules.Optional, group.ID) {
		style.Color = kit.Faint
	}
	r.CutLeft(2)
	if l.folded(group.ID) && len(group.Rules) > 0 { // its last rule is the most general, and stands for it best
		l.drawOutput(p, r.CutRight(34).Centered(34, 34), &group.Rules[len(group.Rules)-1])
		r.CutRight(4)
	}
	drawCaption(p, r, ruletool.GroupTitle(group), strings.Join(append(notes, group.Biomes...), " · "), style)
}

func (l *ruleList) drawRule(p *kit.Pen, r kit.Rect, group *document.RuleGroup, rule *document.Rule) {
	pictures := kit.Rect{X: r.X, Y: r.Y, W: 86, H: r.H}
	l.drawPatternAndOutput(p, &r, l.legend(), l.sheet(), rule)
	style := kit.Style{}
	if group.Disabled || rule.Disabled {
		style.Color = kit.Faint
		veil := themeColor(kit.Panel)
		veil.A = 170
		p.Paint(pictures.Inset(0, 2), veil)
	}
	drawCaption(p, r, ruletool.RuleTitle(group, rule), summary(rule), style)
}

// drawPatternAndOutput paints what a rule looks for and what it draws, at the left of r, and takes that room off it.
func (s subject) drawPatternAndOutput(p *kit.Pen, r *kit.Rect, l legend, key document.SheetKey, rule *document.Rule) {
	p.Picture(r.CutLeft(36).Centered(36, 36), s.pictures.pattern(l, rule.Pattern, rule.Size, 36))
	p.Icon(r.CutLeft(14), themes.IconChevronRight, kit.Faint)
	s.drawOutputOn(p, r.CutLeft(34).Centered(34, 34), key, rule)
	r.CutLeft(8)
}

func (s subject) drawOutput(p *kit.Pen, r kit.Rect, rule *document.Rule) {
	s.drawOutputOn(p, r, s.sheet(), rule)
}

func (s subject) drawOutputOn(p *kit.Pen, r kit.Rect, key document.SheetKey, rule *document.Rule) {
	if len(rule.Variants) > 0 {
		drawTile(p, r, s.variantPicture(key, rule.Variants[0], rule.Stamp), kit.Border)
		return
	}
	drawTile(p, r, nil, kit.Border)
	if !rule.Object.IsZero() {
		p.Icon(r, themes.IconEntity, kit.Foreground)
	}
}

// summary says how a rule differs from a plain one.
func summary(rule *document.Rule) string {
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(len(rule.Variants) == 0 && rule.Object.IsZero() && rule.Height == 0 && rule.Palette == "", "no tiles yet")
	note(rule.Chance < 1, fmt.Sprintf("%.0f %%", rule.Chance*100))
	note(len(rule.Variants) > 1, count(len(rule.Variants), "variant"))
	note(rule.FlipX && rule.FlipY, "flip X Y")
	note(rule.FlipX && !rule.FlipY, "flip X")
	note(!rule.FlipX && rule.FlipY, "flip Y")
	note(rule.Turn, "turn")
	note(rule.Stamp, "stamp")
	note(max(rule.Modulo.X, rule.Modulo.Y) > 1, fmt.Sprintf("every %d×%d", max(rule.Modulo.X, 1), max(rule.Modulo.Y, 1)))
	note(rule.Noise.On, "noise")
	note(rule.Height != 0, fmt.Sprint("height ", rule.Height))
	note(rule.Palette != "", rule.Palette)
	note(!rule.Object.IsZero(), cmp.Or(rule.Object.Class, rule.Object.Prefab.Base()))
	note(!rule.Stop, "goes on")
	return strings.Join(notes, " · ")
}
