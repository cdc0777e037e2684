package ui

import (
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/prefs"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

func (s *shell) onCells() bool   { return s.work.HasDoc() && s.doc().OnCells() }
func (s *shell) onObjects() bool { return !s.onCells() }

func (s *shell) addViewActions() {
	var layouts, kinds []action.Action
	for i, icon := range []themes.Icon{themes.IconViews1, themes.IconViews2, themes.IconViews3, themes.IconViews4} {
		layouts = append(layouts, action.Action{
			ID: fmt.Sprint("view.count-", i+1), Title: [...]string{"One View", "Two Views", "Three Views", "Four Views"}[i], Icon: icon,
			Keys:    keys(action.Key(fmt.Sprint("Alt+", i+1))),
			Checked: func() bool { return s.area.Count() == i+1 }, Run: always(func() { s.area.SetCount(i + 1) }),
		})
	}
	s.actions.Add("View", s.work.HasDoc, append(layouts, action.Action{
		ID: "view.maximize", Title: "Maximise View Under Pointer", Icon: themes.IconMaximize, Keys: keys("Tab", "Ctrl+Space"),
		Enabled: func() bool { return s.area.Count() > 1 }, Checked: s.area.Maximized, Run: always(s.area.ToggleMaximized),
	})...)
	for i, kind := range camera.Kinds() {
		kinds = append(kinds, action.Action{
			ID: "view." + strings.ToLower(kind.String()), Title: kind.String() + " View", Keys: keys(action.Key(fmt.Sprint("Shift+", i+1))),
			Checked: func() bool { return s.area.Camera().Kind == kind }, Run: always(func() { s.area.SetKind(kind) }),
		})
	}
	s.actions.Add("View/Look Along", s.work.HasDoc, kinds...)
	var modes []action.Action
	for i, mode := range viewport.Modes() {
		modes = append(modes, action.Action{
			ID: "view." + strings.ToLower(mode.String()), Title: mode.String(), Keys: keys(action.Key(fmt.Sprint("Shift+", i+6))),
			Checked: func() bool { return s.area.Mode() == mode }, Run: always(func() { s.area.SetMode(mode) }),
		})
	}
	s.actions.Add("View/Surfaces", s.work.HasDoc, modes...)
	s.actions.Add("View", s.work.HasDoc,
		// The bucket has F while a tile tool is active.
		action.Action{
			ID: "view.frame", Title: "Frame Selection", Icon: themes.IconFrame, Keys: keys("Ctrl+U", "F"), Yields: "F",
			YieldWhen: func() bool { return s.onCells() || s.doc().OnlyTiles() },
			Run: always(func() {
				s.area.Frame(s.doc().Selection.Bounds())
			}),
		},
		action.Action{
			ID: "view.frame-all", Title: "Frame Level", Keys: keys("Home"), Run: always(func() { s.area.Frame(document.EmptyBox()) }),
		},
		action.Action{
			ID: "view.zoom-in", Title: "Zoom In", Icon: themes.IconZoomIn, Keys: keys("=", "Shift+=", "+", "Ctrl+="),
			Run: always(func() { s.area.Zoom(1) }),
		},
		action.Action{
			ID: "view.zoom-out", Title: "Zoom Out", Icon: themes.IconZoomOut, Keys: keys("-", "Ctrl+-"),
			Run: always(func() { s.area.Zoom(-1) }),
		},
		action.Action{ID: "view.actual-size", Title: "Actual Size", Keys: keys("Ctrl+0"), Run: always(s.area.ActualSize)},
	)
	s.addGridActions()
	s.actions.Add("View", s.work.HasDoc,
		s.toggle(action.Action{ID: "view.dim", Title: "Dim Other Layers", Icon: themes.IconDim, Keys: keys("H")}, &s.area.DimOthers),
		s.toggle(action.Action{ID: "view.names", Title: "Entity Names", Keys: keys("Shift+N")}, &s.prefs.Names),
		s.toggle(action.Action{ID: "view.collision", Title: "Show Collision", Keys: keys("Shift+K")}, &s.prefs.Collision),
		s.toggle(action.Action{ID: "view.screen", Title: "Screen Guide", Icon: themes.IconScreen}, &s.prefs.ScreenGuide),
		s.toggle(action.Action{ID: "view.parallax", Title: "Preview Parallax", Icon: themes.IconParallax}, &s.prefs.Parallax),
		s.toggle(action.Action{ID: "view.animate", Title: "Play Animations", Icon: themes.IconAnimation}, &s.prefs.Animate),
		action.Action{ID: "view.rewind", Title: "Rewind Animations", Run: always(s.area.Rewind)},
	)
	s.actions.Add("View", s.work.HasDoc,
		action.Action{
			ID: "view.minimap", Title: "Minimap", Keys: keys("M"), Checked: func() bool { return s.lower.Shown() == "Minimap" },
			Run: always(func() { s.lower.Show(map[bool]string{true: "History", false: "Minimap"}[s.lower.Shown() == "Minimap"]) }),
		},
		action.Action{
			ID: "view.log", Title: "Problems and Console", Keys: keys("Ctrl+J"),
			Checked: func() bool { return s.log.object.Visible() },
			Run:     always(func() { s.log.toggle("") }),
		},
		action.Action{ID: "view.reset", Title: "Reset Panel Sizes", Run: always(func() {
			s.prefs.Window = prefs.DefaultWindow()
			s.relayout()
		})},
	)
}

// toggle makes an action flip a setting of the views.
func (s *shell) toggle(a action.Action, on *bool) action.Action {
	a.Checked = func() bool { return *on }
	a.Run = always(func() {
		*on = !*on
		s.work.Touch(session.Picture | session.Tooling)
	})
	return a
}

// option makes an action change the settings of the tools.
func (s *shell) option(change func(*session.Options)) func() error {
	return always(func() { s.doc().SetOptions(change) })
}

// flag makes an action flip one setting of the tools.
func (s *shell) flag(a action.Action, at func(*session.Options) *bool) action.Action {
	a.Checked = func() bool {
		o := s.doc().Options()
		return *at(&o)
	}
	a.Run = s.option(func(o *session.Options) { *at(o) = !*at(o) })
	return a
}

func (s *shell) sizedTool() bool {
	return s.work.HasDoc() && s.doc().Active().Offers(tiletool.SizeOption)
}

func (s *shell) addGridActions() {
	s.actions.Add("View", s.work.HasDoc,
		s.toggle(action.Action{ID: "view.grid", Title: "Show Grid", Icon: themes.IconGrid, Keys: keys("Ctrl+'")}, &s.prefs.ShowGrid),
		s.flag(action.Action{
			ID: "view.snap", Title: "Snap to Grid", Icon: themes.IconSnap, Keys: keys("Ctrl+Shift+'"),
		}, func(o *session.Options) *bool { return &o.Snap }),
		action.Action{
			ID: "view.grid-finer", Title: "Finer Grid", Keys: keys("["), Yields: "[", YieldWhen: s.sizedTool,
			Run: s.option(func(o *session.Options) { o.Grid /= 2 }),
		},
		action.Action{
			ID: "view.grid-coarser", Title: "Coarser Grid", Keys: keys("]"), Yields: "]", YieldWhen: s.sizedTool,
			Run: s.option(func(o *session.Options) { o.Grid *= 2 }),
		},
	)
}
