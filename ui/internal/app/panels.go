package app

import (
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// Panels lays the panels out around the views, and says which of them show.
type Panels struct {
	env    *Env
	all    []*dockedPanel
	docks  [sideCount]*kit.Dock
	splits []*fyne.Container
	// bottomOpen is set while the bottom side is unfolded.
	bottomOpen bool
	// wideOpen is set while the wide side stands in place of those at the right.
	wideOpen bool
	// enlarged is the panel that has left its own side for the wide one, or nil.
	enlarged *dockedPanel
	// whole holds all the panels and the views; left and right hold the two sides there.
	whole, left, right fyne.CanvasObject
	// toolPanel is the panel that the active tool last asked for.
	toolPanel tool.Panel
}

type dockedPanel struct {
	Panel
	view View
	// offered is set while the panel serves the level in front.
	offered bool
}

// Build makes the panels, and returns them with the views in their middle.
func (p *Panels) Build(panels []Panel) fyne.CanvasObject {
	for side := range p.docks {
		p.docks[side] = p.env.Kit.Dock()
	}
	for _, panel := range panels {
		p.all = append(p.all, &dockedPanel{Panel: panel, view: panel.New(p.env), offered: true})
	}
	p.layOut()
	leftPage := p.env.Prefs.Window.LeftPage // which a new dock overwrites with its first
	p.fillDocks()
	p.docks[LowerLeft].Show(leftPage)
	p.env.Work.Listen(session.Steps|session.Tooling, func(changed session.Aspect) {
		p.followLevel()
		if changed&session.Tooling != 0 {
			p.followTool(changed&workspace.Switched != 0)
		}
	})
	return p.whole
}

// fillDocks gives each side the panels that stand there now.
func (p *Panels) fillDocks() {
	var pages [sideCount][]kit.Page
	for _, panel := range p.inTabOrder() {
		if side := p.sideOf(panel); panel.offered {
			pages[side] = append(pages[side], p.page(panel, side))
		}
	}
	for side, dock := range p.docks {
		dock.SetPages(pages[side])
	}
	p.arrange()
}

func (p *Panels) page(panel *dockedPanel, side Side) kit.Page {
	c := panel.view.content()
	page := kit.Page{Title: panel.Title, Content: c.Object, OnShow: func() {
		if side == LowerLeft {
			p.env.Prefs.Window.LeftPage = panel.Title
		}
		if c.OnShow != nil {
			c.OnShow()
		}
	}}
	if panel.Side != Wide {
		page.Menu = func() []kit.Item { return p.tabMenu(panel) }
		page.Drag = func() kit.Drag { return p.dragTab(panel) }
	}
	tools := kit.Row(0)
	if c.Tools != nil {
		tools.Add(c.Tools)
	}
	for _, spec := range p.sideButtons(panel, side) {
		tools.Add(p.env.Kit.Button(spec))
	}
	page.Tools = tools
	return page
}

// sideButtons returns the buttons beside a panel's tab that change how much room it has.
func (p *Panels) sideButtons(panel *dockedPanel, side Side) (buttons []kit.ButtonSpec) {
	switch {
	case panel == p.enlarged:
		return []kit.ButtonSpec{{Icon: themes.IconRestore, Tip: "Make it small again", Run: func() { p.SetLarge(panel.ID, false) }}}
	case side == Wide:
		return []kit.ButtonSpec{{Icon: themes.IconClose, Tip: "Close, and show the inspector again", Run: p.CloseWide}}
	case panel.Enlarges:
		buttons = []kit.ButtonSpec{{Icon: themes.IconMaximize, Tip: "Make it large", Run: func() { p.SetLarge(panel.ID, true) }}}
	}
	if side == Bottom {
		buttons = append(buttons, kit.ButtonSpec{Icon: themes.IconChevronDown, Tip: "Fold away ({view.log})", Run: p.ToggleBottom})
	}
	return buttons
}

func (p *Panels) layOut() {
	k, size := p.env.Kit, &p.env.Prefs.Window
	split := func(spec kit.SplitSpec, first, second fyne.CanvasObject) fyne.CanvasObject {
		s := k.Split(spec, first, second)
		p.splits = append(p.splits, s)
		return s
	}
	// Until they are dragged, the panels take a share of what a large window has to spare.
	width := func(least, share, most float32) func() float32 {
		return func() float32 { return min(least+float32(int(share*max(k.Canvas.Size().Width-1600, 0))), most) }
	}
	height := func() float32 { return max(130, float32(int(k.Canvas.Size().Height*0.18))) }
	leftWidth := func() float32 {
		if p.holdsPanelsFromTheRight(UpperLeft, LowerLeft) {
			return width(rightWidth, 0.25, 400)()
		}
		return width(176, 0.1, 260)()
	}

	p.left = split(kit.SplitSpec{Down: true, Size: &size.Outliner}, p.docks[UpperLeft].Object, p.docks[LowerLeft].Object)
	p.right = split(kit.SplitSpec{Down: true, Size: &size.Inspector}, p.docks[UpperRight].Object, p.docks[LowerRight].Object)
	middle := split(kit.SplitSpec{
		Down: true, Size: &size.Console, FromEnd: true, Usual: height,
	}, p.env.Player.Above(p.env.Views.Object), p.docks[Bottom].Object)
	rest := split(kit.SplitSpec{Size: &size.Right, FromEnd: true, Usual: width(rightWidth, 0.25, 400)}, middle, p.right)
	rest = split(kit.SplitSpec{Size: &size.Wide, FromEnd: true, Usual: width(540, 0.3, 720)}, rest, p.docks[Wide].Object)
	p.whole = split(kit.SplitSpec{Size: &size.Left, Usual: leftWidth}, p.left, rest)
}

// rightWidth is that of the panels at the right in a small window, in points.
const rightWidth = 252

// followLevel takes away the tabs of the panels that do not serve the level in front.
func (p *Panels) followLevel() {
	d := p.env.Doc()
	changed := false
	for _, panel := range p.all {
		offered := d == nil || panel.Serves == nil || panel.Serves(d)
		changed = changed || offered != panel.offered
		panel.offered = offered
	}
	if changed {
		p.toolPanel = "" // it may have had no tab when it was asked for
		p.fillDocks()
	}
}

// followTool brings forward the panel that the active tool picks from. A large panel makes way once its tool is put down.
func (p *Panels) followTool(switched bool) {
	var wanted tool.Panel
	if d := p.env.Doc(); d != nil {
		wanted = d.Panel()
		if wanted == "" && switched {
			wanted = tool.EntitiesPanel
		}
	}
	if wanted != p.toolPanel || switched {
		if p.enlarged != nil && p.enlarged.ID != string(wanted) {
			p.CloseWide()
		}
	}
	if wanted != p.toolPanel {
		p.Show(string(wanted))
	}
	p.toolPanel = wanted
}

// arrange gives the room of a folded or empty side to its neighbour.
func (p *Panels) arrange() {
	p.wideOpen = p.wideOpen && !p.docks[Wide].Empty()
	folded := [sideCount]bool{Bottom: !p.bottomOpen, Wide: !p.wideOpen, UpperRight: p.wideOpen, LowerRight: p.wideOpen}
	for side, dock := range p.docks {
		kit.Show(dock.Object, !dock.Empty() && !folded[side])
	}
	kit.Show(p.left, p.docks[UpperLeft].Object.Visible() || p.docks[LowerLeft].Object.Visible())
	kit.Show(p.right, p.docks[UpperRight].Object.Visible() || p.docks[LowerRight].Object.Visible())
	for _, split := range slices.Backward(p.splits) {
		kit.Relayout(split)
	}
}

// offered returns the panel with an ID, or nil if there is none or it does not serve the level in front.
func (p *Panels) offered(id string) *dockedPanel {
	for _, panel := range p.all {
		if panel.ID == id && panel.offered {
			return panel
		}
	}
	return nil
}

// Offers reports whether the panel with an ID serves the level in front.
func (p *Panels) Offers(id string) bool { return p.offered(id) != nil }

// Shown reports whether the panel with an ID can be seen.
func (p *Panels) Shown(id string) bool {
	panel := p.offered(id)
	if panel == nil {
		return false
	}
	dock := p.docks[p.sideOf(panel)]
	return dock.Object.Visible() && dock.Shown() == panel.Title
}

// Show brings the panel with an ID to the front, if it serves the level in front.
func (p *Panels) Show(id string) {
	panel := p.offered(id)
	if panel == nil {
		return
	}
	switch side := p.sideOf(panel); {
	case p.IsLarge(id) && (!p.wideOpen || p.enlarged != nil): // it does not push an open editor aside
		p.openWide(panel)
	case side == Wide:
		p.openWide(panel)
	case side == Bottom:
		p.setBottom(true, panel.Title)
	default:
		if p.enlarged != nil && (side == UpperRight || side == LowerRight) {
			p.CloseWide()
		}
		p.docks[side].Show(panel.Title)
	}
}

// openWide shows a panel on the wide side, whether it belongs there or is made large.
func (p *Panels) openWide(panel *dockedPanel) {
	before := p.enlarged
	p.wideOpen, p.enlarged = true, panel
	if panel.Side == Wide {
		p.enlarged = nil
	}
	if p.enlarged != before {
		p.fillDocks()
	}
	p.arrange()
	p.docks[Wide].Show(panel.Title)
}

// CloseWide folds the wide side away, and so brings back the panels at the right.
func (p *Panels) CloseWide() {
	p.wideOpen = false
	if panel := p.enlarged; panel != nil {
		p.enlarged = nil
		p.fillDocks()
		p.docks[p.sideOf(panel)].Show(panel.Title)
	}
	p.arrange()
}

// Toggle is [Panels.Show], but folds the bottom side away if the panel shows there already.
func (p *Panels) Toggle(id string) {
	if p.Shown(id) && p.sideOf(p.offered(id)) == Bottom {
		p.ToggleBottom()
	} else {
		p.Show(id)
	}
}

// HasBottom reports whether any panel stands on the bottom side.
func (p *Panels) HasBottom() bool { return p.docks[Bottom] != nil && !p.docks[Bottom].Empty() }

// BottomOpen reports whether the bottom side is unfolded.
func (p *Panels) BottomOpen() bool { return p.bottomOpen }

// ToggleBottom folds or unfolds the bottom side.
func (p *Panels) ToggleBottom() { p.setBottom(!p.bottomOpen, p.docks[Bottom].Shown()) }

func (p *Panels) setBottom(open bool, title string) {
	p.bottomOpen = open
	p.arrange()
	p.docks[Bottom].Show(title)
	p.env.Work.Touch(workspace.Messages) // the status bar's buttons show which panel is open
}

// RefreshTools lays out the tabs again, after a panel's [Content.Tools] have changed their size.
func (p *Panels) RefreshTools() {
	for _, dock := range p.docks {
		dock.RefreshHeader()
	}
}
