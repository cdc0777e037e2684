// Package ruleedit is what the user sees of rule layers: the rule editor, the
// assistant, learning from an example, and the commands that lead to them.
package ruleedit

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/ruletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// panelID is the ID of the rule editor among the panels.
const panelID = "rules"

// Descriptor describes the rule editor.
var Descriptor = app.Panel{
	ID: panelID, Title: "Rules", Side: app.Wide, New: newPanel,
	Serves: func(d *workspace.Doc) bool { return len(rules.Layers(d.Level())) > 0 },
}

// Panel is the rule editor.
type Panel struct {
	app.Content

	subject subject
	header  *fyne.Container
	body    *fyne.Container
	list    *ruleList
	rule    *rulePage
	// other edits the selected group, or else the set.
	other *changingForm
	// reason says which rule drew the cell under the pointer.
	reason string
	footer *kit.Label
	// active is the layer that was active at the last update.
	active document.ID
}

func newPanel(e *app.Env) app.View {
	s := subject{e, pictureCache{}}
	p := &Panel{subject: s, list: newRuleList(s), rule: newRulePage(s), other: newGroupOrSetForm(s)}
	p.header = p.newHeader()
	p.footer = kit.NewLabel(func() string { return p.reason }, kit.Style{Color: kit.Muted})
	line := kit.Painted(kit.Fixed(0, 0), func(pen *kit.Pen, r kit.Rect) { pen.Fill(r, kit.Rule) })
	columns := kit.Free(func(r kit.Rect) {
		r.CutLeft(float32(int(r.W * 0.48))).Place(p.list.object)
		r.CutLeft(1).Place(line)
		r.Place(p.rule.object)
		r.Place(p.other.object)
	}, p.list.object, line, p.rule.object, p.other.object)
	rule := kit.Painted(kit.Fixed(0, 1), func(pen *kit.Pen, r kit.Rect) { pen.Fill(r, kit.Rule) })
	p.body = kit.Column(0, p.header, rule, kit.Grow(columns), kit.On(kit.Bar, kit.Pad(7, 0, kit.Row(0, kit.Grow(p.footer)))))
	p.Object = p.body
	p.OnShow = func() { p.update(workspace.Art) }
	e.Work.Listen(session.Resources|session.Selected|session.Tooling, p.update)
	e.OnFrame(func(time.Time) { p.followPointer() })
	return p
}

func (p *Panel) newHeader() *fyne.Container {
	s, k := p.subject, p.subject.Kit
	layers := k.Button(kit.ButtonSpec{
		Look: kit.Raised, Icon: themes.IconRules, Tip: "The rule layer", Menu: p.layerItems,
		Title: func() string {
			if s.layer() == nil {
				return ""
			}
			return s.layer().Name
		},
	})
	named := func(id, text string) fyne.CanvasObject {
		spec := s.Actions.Button(id)
		spec.Text, spec.Look = text, kit.Raised
		return k.Button(spec)
	}
	buttons := kit.Row(4, kit.Grow(layers), named("rules.assistant", "Assistant"), named("rules.learn", "Learn"),
		k.Button(s.Actions.Button("rules.why")), k.Button(s.Actions.Button("rules.pin")), k.Button(s.Actions.Button("rules.settings")))
	add := k.Button(kit.ButtonSpec{Icon: themes.IconAdd, Text: "Value", Tip: "Add a value to the value layer", Run: s.askForValue})
	return kit.Pad(7, 5, kit.Column(5, buttons, kit.Row(4, kit.Grow(newBrushChips(s)), kit.Column(0, add))))
}

func (p *Panel) layerItems() (items []kit.Item) {
	s := p.subject
	for _, l := range slices.Backward(rules.Layers(s.Doc().Level())) {
		item := kit.Item{Title: l.Name, Checked: l.ID == s.state().layer, Run: func() { p.Open(l.ID, nothing) }}
		if folder := s.Doc().Level().Layer(l.Parent); folder != nil {
			item.Detail = folder.Name
		}
		items = append(items, item)
	}
	return append(items, s.Actions.Items("", "rules.add")...)
}

// Open shows the rules of a layer. It selects the rule or group with an ID, or else what was selected, or else the first rule.
func (p *Panel) Open(layer document.ID, id int) {
	s := p.subject
	s.state().layer = layer
	if s.HasObjects() {
		s.Doc().Selection.Clear()
	}
	p.active = s.Doc().LayerID()
	s.Work.Flush() // the level may have had no rule layer until now
	s.Panels.Show(panelID)
	if group, _ := s.find(id); group == nil {
		id = s.selectedOrFirst()
	}
	p.list.reveal(id)
}

func (s subject) selectedOrFirst() int {
	if group, _ := s.find(s.state().selected); group == nil {
		for _, rule := range s.content().Rules.All() {
			return rule.ID
		}
	}
	return s.state().selected
}

// ruleLayerFor returns the rule layer that commands act on: the active layer, or
// one that follows it, or the one that the editor last showed, or the frontmost, if possible one with tiles.
func (s subject) ruleLayerFor() *document.Layer {
	d, last := s.Doc(), s.layer()
	followers, all := rulecmd.Followers(d.Level(), d.LayerID()), rules.Layers(d.Level())
	switch {
	case rules.Follows(d.Layer()):
		return d.Layer()
	case len(followers) > 0 && !slices.Contains(followers, last):
		return followers[0]
	case last != nil || len(all) == 0:
		return last
	}
	for _, l := range slices.Backward(all) {
		if l.Kind == document.TileLayer {
			return l
		}
	}
	return all[len(all)-1]
}

func (p *Panel) update(changed session.Aspect) {
	s := p.subject
	if changed&(session.Resources|workspace.Art|workspace.Switched) != 0 && s.Kit.Dragging() == 0 {
		clear(s.pictures)
	}
	if s.Doc() == nil || !s.Panels.Shown(panelID) {
		return
	}
	if p.active != s.Doc().LayerID() && !s.onRules() || changed&session.Selected != 0 && s.HasObjects() {
		s.Panels.CloseWide() // the inspector or a browser is needed now
		return
	}
	if l := s.ruleLayerFor(); l != nil && (s.layer() == nil || p.active != s.Doc().LayerID()) {
		s.state().layer = l.ID
		s.state().selected = s.selectedOrFirst()
	}
	if p.active != s.Doc().LayerID() || changed&session.Tooling != 0 {
		s.followStamp()
	}
	p.active = s.Doc().LayerID()
	_, rule := s.find(s.state().selected)
	kit.Show(p.rule.object, rule != nil)
	kit.Show(p.other.object, rule == nil)
	p.header.Refresh()
	kit.Relayout(p.body)
	p.list.update()
	p.rule.update(changed&(workspace.Art|workspace.Switched) != 0)
	p.other.update()
}

// onRules reports whether the active layer follows rules, or is followed by them.
func (s subject) onRules() bool {
	d := s.Doc()
	return rules.Follows(d.Layer()) || len(rulecmd.Followers(d.Level(), d.LayerID())) > 0
}

// followStamp lets the brush follow a value that was picked up in the level.
func (s subject) followStamp() {
	stamp := s.Doc().Stamp.Pattern()
	if s.brush().Kind == document.IsValue && len(stamp.Cells) == 1 && stamp.IsValues() {
		s.state().brush = document.Condition{Kind: document.IsValue, Value: stamp.Cells[0].Cell.Value()}
	}
}

// followPointer marks the matches of the rule that the pointer is on, and names the rule of the tile that it is on.
func (p *Panel) followPointer() {
	s := p.subject
	if s.Doc() == nil {
		return
	}
	ctl, layer := s.Doc().Controller, s.layer()
	if layer == nil || !s.Panels.Shown(panelID) {
		ruletool.ShowMatches(ctl, document.ID{}, nil)
		return
	}
	ruletool.ShowMatches(ctl, layer.ID, p.list.hovered())
	text := "Point at a rule to see where it draws, or at a tile to see its rule."
	var drawing []int
	if pointer, over := ctl.Pointer(); over && !ctl.Busy() {
		if reason, ok := ruletool.ReasonOn(ctl, layer, pointer); ok {
			text = "This tile: " + reason.String()
			for _, t := range reason.Tiles {
				drawing = append(drawing, t.Rule.ID)
			}
		}
	}
	if text != p.reason || !slices.Equal(drawing, p.list.drawing) {
		p.reason, p.list.drawing = text, drawing
		p.footer.Refresh()
		p.list.list.Refresh()
	}
}
