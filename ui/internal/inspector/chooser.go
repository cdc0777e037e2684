package inspector

import (
	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// subjectChooser says what the inspector shows: the selection, or without one the active layer or the level.
type subjectChooser struct {
	work *workspace.Workspace
	// level and layer are what was in front and active when the inspector last looked.
	level, layer document.ID
	// wantsLevel is set while the level's own fields stand in place of the layer's.
	wantsLevel bool
}

func (c *subjectChooser) subject(d *workspace.Doc) []document.ID {
	c.follow(d)
	switch {
	case len(d.Selection.IDs()) > 0:
		if !d.Is2D() {
			c.wantsLevel = prefersLevel(d)
		}
		return d.Selection.IDs()
	case len(d.Selection.Faces()) > 0:
		return nil
	case c.showsLevel(d):
		return []document.ID{d.Level().Settings().ID}
	}
	return []document.ID{d.LayerID()}
}

// follow starts each level with what suits it, and shows a layer that the user chooses.
func (c *subjectChooser) follow(d *workspace.Doc) {
	level := d.Level().Settings().ID
	switch {
	case level != c.level:
		c.wantsLevel = prefersLevel(d)
	case d.LayerID() != c.layer:
		c.wantsLevel = false
	}
	c.level, c.layer = level, d.LayerID()
}

// prefersLevel reports whether the active layer is only a list of brushes and entities, which has little to show.
func prefersLevel(d *workspace.Doc) bool {
	return !d.Is2D() && d.Layer() != nil && d.Layer().Kind == document.ObjectLayer && len(d.Layer().Scatter) == 0
}

func (c *subjectChooser) showsLevel(d *workspace.Doc) bool {
	nothingSelected := len(d.Selection.IDs())+len(d.Selection.Faces()) == 0 && !d.Selection.IsCells()
	return d.Layer() == nil || c.wantsLevel && nothingSelected
}

// button returns the switch between the level's fields and the active layer's.
func (c *subjectChooser) button() kit.ButtonSpec {
	on := func() bool { return c.work.HasDoc() && c.showsLevel(c.work.Doc()) }
	return kit.ButtonSpec{
		Icon: themes.IconLevel, Tip: "Show the level's own fields, or the active layer's", On: on,
		Enabled: func() bool { return c.work.HasDoc() && c.work.Doc().Layer() != nil },
		Run: func() {
			c.wantsLevel = !on()
			c.work.Doc().Selection.Clear()
			c.work.Touch(session.Selected)
		},
	}
}
