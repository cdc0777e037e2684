package menus

import (
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/history"
	"fio-editor/ui/internal/minimap"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// viewMenu holds the commands of the View menu.
type viewMenu struct{ *app.Env }

// View adds the commands of the View menu that aim the views and say what they show.
func View(e *app.Env) {
	m := viewMenu{e}
	m.Work.Listen(workspace.Switched, func(session.Aspect) {
		if d := m.Doc(); d != nil && (d.World != nil || m.Prefs.Levels[d.TabFile()].Shows3D) {
			d.SetShows3D(m.Prefs.Levels[d.TabFile()].Shows3D)
		}
	})
	m.Actions.Add("View", m.Work.HasDoc, action.Action{
		ID: "view.3d-tools", Title: "3D Tools", Icon: themes.IconBrush,
		Enabled: m.is2D, Shown: m.is2D, Needs: "A 3D level always has them",
		Checked: func() bool { return m.Doc().Shows3D() }, Run: action.NoError(m.toggle3D),
	})
	var layouts, kinds []action.Action
	for i, icon := range []themes.Icon{themes.IconViews1, themes.IconViews2, themes.IconViews3, themes.IconViews4} {
		layouts = append(layouts, action.Action{
			ID: fmt.Sprint("view.count-", i+1), Title: [...]string{"One View", "Two Views", "Three Views", "Four Views"}[i], Icon: icon,
			Keys:    action.Keys(action.Key(fmt.Sprint("Alt+", i+1))),
			Checked: func() bool { return m.Views.Count() == i+1 }, Run: action.NoError(func() { m.Views.SetCount(i + 1) }),
		})
	}
	m.Actions.Add("View", m.Work.HasDoc, append(layouts, action.Action{
		ID: "view.maximize", Title: "Maximise View Under Pointer", Icon: themes.IconMaximize, Keys: action.Keys("Tab", "Ctrl+Space"),
		Enabled: func() bool { return m.Views.Count() > 1 }, Checked: m.Views.Maximized, Run: action.NoError(m.Views.ToggleMaximized),
		Needs: "Show two or more views",
	})...).ShownIf(m.arrangesViews)
	for i, kind := range camera.Kinds() {
		kinds = append(kinds, action.Action{
			ID: "view." + strings.ToLower(kind.String()), Title: kind.String() + " View",
			Keys:    action.Keys(action.Key(fmt.Sprint("Shift+", i+1))),
			Checked: func() bool { return m.Views.Camera().Kind == kind }, Run: action.NoError(func() { m.Views.SetKind(kind) }),
		})
	}
	m.Actions.Add("View/Look Along", m.Work.HasDoc, kinds...).ShownIf(m.arrangesViews)
	var modes []action.Action
	for i, mode := range viewport.Modes() {
		modes = append(modes, action.Action{
			ID: "view." + strings.ToLower(mode.String()), Title: mode.String(), Keys: action.Keys(action.Key(fmt.Sprint("Shift+", i+6))),
			Shown:   func() bool { return m.In3D() || mode == viewport.Textured || mode == viewport.Lit },
			Checked: func() bool { return m.Views.Mode() == mode }, Run: action.NoError(func() { m.Views.SetMode(mode) }),
		})
	}
	m.Actions.Add("View/Surfaces", m.Work.HasDoc, modes...)
	m.Actions.Add("View", m.Work.HasDoc,
		// The bucket has F while a tile tool is active.
		action.Action{
			ID: "view.frame", Title: "Frame Selection", Icon: themes.IconFrame, Keys: action.Keys("Ctrl+U", "F"), Yields: "F",
			YieldWhen: func() bool { return m.OnCells() || m.Doc().OnlyTiles() },
			Run: action.NoError(func() {
				m.Views.Frame(m.Doc().Selection.Bounds())
			}),
		},
		action.Action{
			ID: "view.frame-all", Title: "Frame Level", Keys: action.Keys("Home"),
			Run: action.NoError(func() { m.Views.Frame(document.EmptyBox()) }),
		},
		action.Action{
			ID: "view.zoom-in", Title: "Zoom In", Icon: themes.IconZoomIn, Keys: action.Keys("=", "Shift+=", "+", "Ctrl+="),
			Run: action.NoError(func() { m.Views.Zoom(1) }),
		},
		action.Action{
			ID: "view.zoom-out", Title: "Zoom Out", Icon: themes.IconZoomOut, Keys: action.Keys("-", "Ctrl+-"),
			Run: action.NoError(func() { m.Views.Zoom(-1) }),
		},
		action.Action{ID: "view.actual-size", Title: "Actual Size", Keys: action.Keys("Ctrl+0"), Run: action.NoError(m.Views.ActualSize)},
	)
	m.addGridActions()
	m.Actions.Add("View", m.Work.HasDoc,
		m.ViewToggle(action.Action{
			ID: "view.dim", Title: "Dim Other Layers", Icon: themes.IconDim, Keys: action.Keys("H"),
		}, &m.Views.DimOthers),
		m.ViewToggle(action.Action{ID: "view.names", Title: "Entity Names", Keys: action.Keys("Shift+N")}, &m.Prefs.Names),
		m.ViewToggle(action.Action{
			ID: "view.collision", Title: "Show Collision", Keys: action.Keys("Shift+K"), Shown: m.UsesTiles,
		}, &m.Prefs.Collision),
		m.ViewToggle(action.Action{ID: "view.screen", Title: "Screen Guide", Icon: themes.IconScreen, Shown: m.UsesTiles}, &m.Prefs.ScreenGuide),
		m.ViewToggle(action.Action{ID: "view.statistics", Title: "Statistics"}, &m.Prefs.Statistics),
		m.ViewToggle(action.Action{
			ID: "view.parallax", Title: "Preview Parallax", Icon: themes.IconParallax,
			Shown: m.UsesTiles,
		}, &m.Prefs.Parallax),
		m.ViewToggle(action.Action{
			ID: "view.animate", Title: "Play Animations", Icon: themes.IconAnimation,
			Shown: m.mayAnimate,
		}, &m.Prefs.Animate),
		m.ViewToggle(action.Action{
			ID: "view.flicker", Title: "Preview Flicker", Needs: "Choose Lit under View → Surfaces",
			Shown:   func() bool { return m.Work.HasDoc() && m.Doc().Tables.Entities.Flickers() },
			Enabled: func() bool { return m.Views.Flicker.On || m.Views.Flicker.CanShow() },
		}, &m.Views.Flicker.On),
		action.Action{ID: "view.rewind", Title: "Rewind Animations", Shown: m.mayAnimate, Run: action.NoError(m.Views.Rewind)},
	)
}

func (m viewMenu) is2D() bool { return m.Work.HasDoc() && m.Doc().Is2D() }

func (m viewMenu) mayAnimate() bool { return m.UsesTiles() || m.Doc().Tables.Animated() }

// arrangesViews reports whether the user has asked for 3D, or has a way back to find to the one view of a 2D level.
func (m viewMenu) arrangesViews() bool { return m.In3D() || !m.Views.Plain() }

func (m viewMenu) toggle3D() {
	d := m.Doc()
	d.SetShows3D(!d.Shows3D())
	m.Prefs.ChangeLevel(d.TabFile(), func(kept *prefs.Level) { kept.Shows3D = d.Shows3D() })
	if !d.Shows3D() {
		m.Views.MakePlain()
	}
}

func (m viewMenu) addGridActions() {
	sized := func() bool { return toolHasSize(m.Work) }
	change := func(change func(*session.Options)) func() error {
		return action.NoError(func() { m.Doc().SetOptions(change) })
	}
	m.Actions.Add("View", m.Work.HasDoc,
		m.ViewToggle(action.Action{
			ID: "view.grid", Title: "Show Grid", Icon: themes.IconGrid, Keys: action.Keys("Ctrl+'"),
		}, &m.Prefs.ShowGrid),
		m.OptionToggle(action.Action{
			ID: "view.snap", Title: "Snap to Grid", Icon: themes.IconSnap, Keys: action.Keys("Ctrl+Shift+'"),
		}, func(o *session.Options) *bool { return &o.Snap }),
		action.Action{
			ID: "view.grid-finer", Title: "Finer Grid", Keys: action.Keys("["), Yields: "[", YieldWhen: sized,
			Run: change(func(o *session.Options) { o.Grid /= 2 }),
		},
		action.Action{
			ID: "view.grid-coarser", Title: "Coarser Grid", Keys: action.Keys("]"), Yields: "]", YieldWhen: sized,
			Run: change(func(o *session.Options) { o.Grid *= 2 }),
		},
	)
}

// Panels adds the commands of the View menu that show and arrange the panels.
func Panels(e *app.Env) {
	tiles := browser.TilesPanel.ID
	showsMinimap := func() bool { return e.Panels.Shown(minimap.ID) }
	toggleMinimap := func() {
		if showsMinimap() {
			e.Panels.Show(history.ID)
		} else {
			e.Panels.Show(minimap.ID)
		}
	}
	e.Actions.Add("View", e.Work.HasDoc,
		action.Action{
			ID: "view.minimap", Title: "Minimap", Keys: action.Keys("M"), Checked: showsMinimap, Run: action.NoError(toggleMinimap),
		},
		action.Action{
			ID: "view.log", Title: "Problems and Console", Keys: action.Keys("Ctrl+J"),
			Enabled: e.Panels.HasBottom, Checked: e.Panels.BottomOpen, Run: action.NoError(e.Panels.ToggleBottom),
			Needs: "Move a panel to the bottom, or choose Reset Layout",
		},
		action.Action{
			ID: "view.largetiles", Title: "Large Tile Palette",
			Enabled: func() bool { return e.Panels.Offers(tiles) }, Checked: func() bool { return e.Panels.IsLarge(tiles) },
			Run:   action.NoError(func() { e.Panels.SetLarge(tiles, !e.Panels.IsLarge(tiles)) }),
			Needs: needsCellLayer, Shown: e.UsesTiles,
		},
		action.Action{ID: "view.reset", Title: "Reset Layout", Run: action.NoError(e.Panels.ResetLayout)},
	)
}
