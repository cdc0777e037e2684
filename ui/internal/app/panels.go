package app

import (
	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
)

// Panels lays the panels out around the views, and says which of them show.
type Panels struct {
	env    *Env
	all    []dockedPanel
	docks  [sideCount]*kit.Dock
	splits []*fyne.Container
	// bottomOpen is set while the bottom side is unfolded.
	bottomOpen bool
	// wideOpen is set while the wide side stands in place of those at the right.
	wideOpen bool
	right    fyne.CanvasObject
	// toolPanel is the panel that the active tool last asked for.
	toolPanel tool.Panel
}

type dockedPanel struct {
	Panel
	view View
}

// Build makes the panels, and returns them with the views in their middle. Each side but Wide needs at least one.
func (p *Panels) Build(panels []Panel) fyne.CanvasObject {
	var pages [sideCount][]kit.Page
	for _, panel := range panels {
		docked := dockedPanel{panel, panel.New(p.env)}
		p.all = append(p.all, docked)
		pages[panel.Side] = append(pages[panel.Side], p.page(docked))
	}
	if len(pages[Wide]) == 0 {
		pages[Wide] = []kit.Page{{Content: kit.Spacer()}}
	}
	leftPage := p.env.Prefs.Window.LeftPage // which a new dock overwrites with its first
	for side := range p.docks {
		p.docks[side] = p.env.Kit.Dock(pages[side]...)
	}
	p.docks[LowerLeft].Show(leftPage)
	p.docks[Bottom].Object.Hide()
	p.docks[Wide].Object.Hide()
	p.env.Work.Listen(session.Steps|session.Tooling, func(changed session.Aspect) {
		p.followLevel()
		if changed&session.Tooling != 0 {
			p.followTool(changed&workspace.Switched != 0)
		}
	})
	return p.layOut()
}

func (p *Panels) page(panel dockedPanel) kit.Page {
	c := panel.view.content()
	page := kit.Page{Title: panel.Title, Content: c.Object, Tools: c.Tools, OnShow: func() {
		if panel.Side == LowerLeft {
			p.env.Prefs.Window.LeftPage = panel.Title
		}
		if c.OnShow != nil {
			c.OnShow()
		}
	}}
	if panel.Side == Bottom || panel.Side == Wide {
		fold := p.env.Kit.Button(kit.ButtonSpec{Icon: themes.IconChevronDown, Tip: "Fold away ({view.log})", Run: p.ToggleBottom})
		if panel.Side == Wide {
			fold.Spec = kit.ButtonSpec{Icon: themes.IconClose, Tip: "Close, and show the inspector again", Run: p.CloseWide}
		}
		page.Tools = fold
		if c.Tools != nil {
			page.Tools = kit.Row(0, c.Tools, fold)
		}
	}
	return page
}

func (p *Panels) layOut() fyne.CanvasObject {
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

	left := split(kit.SplitSpec{Down: true, Size: &size.Outliner}, p.docks[UpperLeft].Object, p.docks[LowerLeft].Object)
	right := split(kit.SplitSpec{Down: true, Size: &size.Inspector}, p.docks[UpperRight].Object, p.docks[LowerRight].Object)
	middle := split(kit.SplitSpec{
		Down: true, Size: &size.Console, FromEnd: true, Usual: height,
	}, p.env.Views.Object, p.docks[Bottom].Object)
	rest := split(kit.SplitSpec{Size: &size.Right, FromEnd: true, Usual: width(240, 0.25, 400)}, middle, right)
	rest = split(kit.SplitSpec{Size: &size.Wide, FromEnd: true, Usual: width(540, 0.3, 720)}, rest, p.docks[Wide].Object)
	p.right = right
	return split(kit.SplitSpec{Size: &size.Left, Usual: width(176, 0.1, 260)}, left, rest)
}

// followLevel takes away the tabs of the panels that do not serve the level in front.
func (p *Panels) followLevel() {
	d := p.env.Doc()
	changed := false
	for _, panel := range p.all {
		dock := p.docks[panel.Side]
		hidden := d != nil && panel.Serves != nil && !panel.Serves(d)
		if hidden != dock.Hidden(panel.Title) {
			dock.SetHidden(panel.Title, hidden)
			changed = true
		}
	}
	if changed {
		p.toolPanel = "" // it may have had no tab when it was asked for
		p.arrange()
	}
}

// followTool brings forward the panel that the active tool picks from.
func (p *Panels) followTool(switched bool) {
	var wanted tool.Panel
	if d := p.env.Doc(); d != nil {
		wanted = d.Panel()
		if wanted == "" && switched {
			wanted = tool.EntitiesPanel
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
	kit.Show(p.right, !p.wideOpen)
	for _, split := range p.splits {
		kit.Relayout(split)
	}
}

// offered returns the panel with an ID, unless there is none or it does not serve the level in front.
func (p *Panels) offered(id string) (Panel, bool) {
	for _, panel := range p.all {
		if panel.ID == id {
			return panel.Panel, !p.docks[panel.Side].Hidden(panel.Title)
		}
	}
	return Panel{}, false
}

// Shown reports whether the panel with an ID can be seen.
func (p *Panels) Shown(id string) bool {
	panel, ok := p.offered(id)
	dock := p.docks[panel.Side]
	return ok && dock.Object.Visible() && dock.Shown() == panel.Title
}

// Show brings the panel with an ID to the front, if it serves the level in front.
func (p *Panels) Show(id string) {
	panel, ok := p.offered(id)
	switch {
	case !ok:
	case panel.Side == Bottom:
		p.setBottom(true, panel.Title)
	case panel.Side == Wide:
		p.wideOpen = true
		p.arrange()
		p.docks[Wide].Show(panel.Title)
	default:
		p.docks[panel.Side].Show(panel.Title)
	}
}

// CloseWide folds the wide side away, and so brings back the panels at the right.
func (p *Panels) CloseWide() {
	p.wideOpen = false
	p.arrange()
}

// Toggle is [Panels.Show], but folds the bottom side away if the panel shows there already.
func (p *Panels) Toggle(id string) {
	if panel, _ := p.offered(id); panel.Side == Bottom && p.Shown(id) {
		p.ToggleBottom()
	} else {
		p.Show(id)
	}
}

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

// ResetSizes gives the sides the sizes of a first run.
func (p *Panels) ResetSizes() {
	p.env.Prefs.Window = prefs.DefaultWindow()
	p.arrange()
}
