package ruleedit

import (
	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/editing/tool/ruletool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/browser"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/menus"
)

// Commands adds the Rules submenu of the Tiles menu.
func Commands(e *app.Env) {
	const menu = "Tiles/Rules"
	s := subject{e, pictureCache{}}
	hasRules := func() bool { return e.Work.HasDoc() && s.ruleLayerFor() != nil }
	e.Actions.Add(menu, e.Work.HasDoc,
		action.Action{
			ID: "rules.add", Title: "Add Rule Layer…", Icon: themes.IconRules,
			Run: func() error { return s.assist(s.sourceForNew(), document.ID{}) },
		},
		action.Action{
			ID: "rules.edit", Title: "Edit Rules", Icon: themes.IconEdit, Keys: action.Keys("Ctrl+Shift+R"), Enabled: hasRules,
			Checked: func() bool { return e.Panels.Shown(panelID) }, Run: action.NoError(s.toggleEditor),
		},
		action.Action{
			ID: "rules.settings", Title: "Rule Set's Tileset, File and Groups of Values", Icon: themes.IconSettings, Enabled: hasRules,
			Run: action.NoError(func() {
				s.panel().Open(s.target().ID, nothing)
				s.selectID(nothing)
			}),
		},
		action.Action{
			ID: "rules.assistant", Title: "Rule Assistant…", Icon: themes.IconWand, Enabled: hasRules,
			Run: func() error { return s.assist(e.Doc().Level().Layer(s.target().Rules.Source), s.target().ID) },
		},
		action.Action{ID: "rules.learn", Title: "Learn Rules from an Example…", Icon: themes.IconLearn, Run: action.NoError(func() {
			clear(s.pictures)
			s.openLearner()
		})},
		action.Action{
			ID: "rules.why", Title: "Why This Tile?", Icon: themes.IconPicker, Keys: action.Keys("Shift+Q"), Enabled: hasRules,
			Run: action.NoError(func() { e.Doc().Prompt(ruletool.Why(s.showReasons)) }),
		},
	).Needs("Add a rule layer first")
	e.Actions.Add(menu, hasRules,
		action.Action{
			ID: "rules.pin", Title: "Pin and Unpin Cells", Icon: themes.IconPin,
			Enabled: func() bool { return s.target().Kind == document.TileLayer },
			Checked: func() bool { return e.Doc().Active() == ruletool.Pin },
			Run: action.NoError(func() {
				e.Doc().SetLayer(s.target().ID)
				e.Doc().Use(ruletool.Pin)
			}),
			Needs: "Choose a tile layer that rules draw",
		},
		action.Action{
			ID: "rules.pin-selection", Title: "Pin Selected Cells", Enabled: func() bool { return !e.Doc().Selection.Region().Empty() },
			Run:   func() error { return rulecmd.Pin(e.Doc().Session, s.target().ID, e.Doc().Selection.Region()) },
			Needs: "Select cells of a layer that rules draw",
		},
		action.Action{
			ID: "rules.unpin", Title: "Unpin Selection or Layer",
			Run: func() error { return rulecmd.Unpin(e.Doc().Session, s.target().ID, e.Doc().Selection.Region()) },
		},
		action.Action{
			ID: "rules.detach", Title: "Detach Layer from Its Rules", Enabled: func() bool { return rules.Follows(e.Doc().Layer()) },
			Run: func() error { return rulecmd.Detach(e.Doc().Session, e.Doc().LayerID()) },
		},
	).Needs("Choose a layer that rules draw")
}

// target returns the layer that the editor shows, if it is open, and else the one that suits the active layer.
func (s subject) target() *document.Layer {
	if l := s.layer(); l != nil && s.Panels.Shown(panelID) {
		return l
	}
	return s.ruleLayerFor()
}

func (s subject) panel() *Panel { return app.FindPanel[*Panel](s.Env) }

func (s subject) toggleEditor() {
	if s.Panels.Shown(panelID) {
		s.Panels.CloseWide()
	} else {
		s.panel().Open(s.ruleLayerFor().ID, nothing)
	}
}

// sourceForNew returns the value layer that a new rule layer follows, or nil if it needs a new one.
func (s subject) sourceForNew() *document.Layer {
	switch l := s.Doc().Layer(); {
	case rules.Follows(l):
		return s.Doc().Level().Layer(l.Rules.Source)
	case l != nil && l.Kind == document.ValueLayer:
		return l
	}
	return nil
}

// assist opens the assistant, after asking for a tileset if the level has none.
func (s subject) assist(source *document.Layer, layer document.ID) error {
	clear(s.pictures)
	level := s.Doc().Level()
	sheet := app.FindPanel[*browser.Tiles](s.Env).Sheet()
	if l := level.Layer(layer); l != nil {
		s.state().layer = layer
		if s.sheet() != 0 {
			sheet = s.sheet()
		}
	}
	if level.Sheet(sheet) != nil {
		return s.openAssistant(source, layer, sheet)
	}
	menus.AskForTileset(s.Env, func(key document.SheetKey) {
		if source != nil {
			source = level.Layer(source.ID) // the tileset may have changed its grid
		}
		s.Kit.Later(func() { s.Work.Log.Report(s.openAssistant(source, layer, key)) })
	})
	return nil
}

// showAdded opens the editor on the first of the rules that were added.
func (s subject) showAdded(added rulecmd.Added) {
	s.state().layer = added.Layer
	id := added.Group
	if group, _ := s.find(id); group != nil && len(group.Rules) > 0 {
		id = group.Rules[0].ID
	}
	s.panel().Open(added.Layer, id)
}

// showReasons opens the editor on the rule of a tile, after asking which if several layers have one there.
func (s subject) showReasons(reasons []ruletool.Reason) {
	var items []kit.Item
	for _, reason := range reasons {
		if len(reason.Tiles) > 0 {
			open := func() { s.panel().Open(reason.Layer.ID, reason.Tiles[0].Rule.ID) }
			items = append(items, kit.Item{Title: reason.String(), Detail: reason.Layer.Name, Run: open})
		}
	}
	switch len(items) {
	case 0:
		s.Work.Log.Infof("%s", reasons[0])
	case 1:
		items[0].Run()
	default:
		s.Kit.Later(func() { s.Kit.Pick("Which rule?", items) })
	}
}
