// Package inspector shows and edits the properties of the selection, of the
// active layer, or of the level. With several objects selected, a change goes to
// all of them as one step.
package inspector

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// Descriptor describes the inspector.
var Descriptor = app.Panel{ID: "inspector", Title: "Inspector", Side: app.UpperRight, New: newSelectionPanel}

// Panel is the inspector.
type Panel struct {
	app.Content

	work    *workspace.Workspace
	actions *action.Registry
	form    *kit.Form
	subject func(*workspace.Doc) []document.ID
	shown   *page
	shape   string
	sources sources
}

func newSelectionPanel(e *app.Env) app.View {
	k, w := e.Kit, e.Work
	chooser := &subjectChooser{work: w}
	p := newPanel(e, chooser.subject)
	p.Tools = k.Button(chooser.button())
	w.Listen(session.Objects|session.Selected|session.Resources|workspace.Running, func(changed session.Aspect) {
		// Running values change all the time, and call for no more than reading them again.
		if g := p.shown; changed&(session.Objects|session.Selected|session.Resources) != 0 ||
			g == nil || len(g.live()) != g.liveRows && !k.Editing() {
			p.update()
			p.Tools.Refresh()
		} else if g.liveRows > 0 {
			p.form.Update()
		}
	})
	w.Listen(workspace.Tabs, func(session.Aspect) {
		for d := range p.sources {
			if !slices.Contains(w.Docs(), d) {
				p.sources.release(d, w)
			}
		}
	})
	return p
}

// ShowLevel opens the properties of the level in front.
func ShowLevel(e *app.Env) {
	k, w := e.Kit, e.Work
	p := newPanel(e, func(d *workspace.Doc) []document.ID { return []document.ID{d.Level().Settings().ID} })
	p.update()
	stop := w.Listen(session.Objects, func(session.Aspect) { p.update() })
	k.Dialog(kit.DialogSpec{
		Title: "Level properties", Body: p.Object, Size: fyne.NewSize(320, 900), Clear: true, AtRight: true,
		Answers:    []kit.Answer{{Title: "Done"}},
		OnShortcut: e.UndoShortcuts, OnClosed: func() {
			stop()
			for d := range p.sources {
				p.sources.release(d, w)
			}
		},
	})
}

func newPanel(e *app.Env, subject func(*workspace.Doc) []document.ID) *Panel {
	p := &Panel{work: e.Work, actions: e.Actions, form: e.Kit.Form(), subject: subject, sources: sources{}}
	p.form.Folded = &e.Prefs.Folded
	p.Object = p.form.Scrolling()
	return p
}

// manyObjects is the size of selection above which the inspector waits for the end of a drag.
const manyObjects = 256

func (p *Panel) update() {
	d := p.work.Doc()
	if d == nil {
		p.shown = nil
		p.form.Clear()
		return
	}
	next := &page{Form: p.form, work: p.work, actions: p.actions, source: p.sources.of(d), ids: p.subject(d)}
	if next.waits() {
		return
	}
	next.subjects, next.shownFaces = remembered(next, next.findSubjects), remembered(next, next.findFaces)
	sameSubject := p.shown != nil && p.shown.doc == d && slices.Equal(p.shown.ids, next.ids)
	if len(next.ids) == 0 {
		next.faces = d.Selection.Faces()
	}
	if sameSubject && d.Busy() {
		next.incoming = p.shown.incoming // finding them walks the level
	} else if len(next.ids) == 1 && d.Level().Entity(next.ids[0]) != nil {
		next.incoming = edit.Incoming(d.Level(), d.Level().Entity(next.ids[0]))
	}
	shape := next.shape()
	if !sameSubject || shape != p.shape || !slices.Equal(p.shown.faces, next.faces) {
		p.shown, p.shape = next, shape
		p.form.Clear()
		next.build()
		defer p.form.Rescroll(!sameSubject)
	}
	p.form.Update()
}

// page is the form for one set of objects.
type page struct {
	*kit.Form
	*source
	work    *workspace.Workspace
	actions *action.Registry
	ids     []document.ID
	// faces are the selected ones, on a page of no objects; incoming leads to a single entity.
	faces    []session.FaceRef
	incoming []edit.Link
	liveRows int
	// subjects and shownFaces give what ids and faces stand for now.
	subjects   func() []document.Object
	shownFaces func() []face
}

func (g *page) level() *document.Level { return g.doc.Level() }

// shape sums up all that decides which rows there are. While it holds, the rows
// stay and only their values are read again, so a field keeps the keyboard.
func (g *page) shape() string {
	var s strings.Builder
	g.liveRows = len(g.live())
	fmt.Fprint(&s, g.liveRows, g.doc.Flat(), g.doc.UsesTiles())
	g.writeSectionsShape(&s)
	for _, id := range g.ids[:min(len(g.ids), manyObjects)] {
		o := g.level().Object(id)
		if o == nil {
			continue
		}
		o = g.effective(o)
		writeFieldsShape(&s, o.Head().Fields)
		switch o := o.(type) {
		case *document.Entity:
			fmt.Fprintf(&s, "%s %p %v %v %d|", o.Class, g.level().Class(o.Class), o.Sprite.IsZero(), o.Shape.Kind, len(o.Wires))
			for _, w := range o.Wires {
				fmt.Fprint(&s, w.Target, w.TargetName != "")
			}
		case *document.Layer:
			fmt.Fprint(&s, o.Grid.Kind, o.Bounds.Empty(), len(o.Values), o.Land.Single(), o.MapImage)
		case *document.Settings:
			fmt.Fprint(&s, o.Grid.Kind, o.Bounds.Empty(), o.Lighting.FogDistance != 0)
		}
	}
	return s.String()
}

// do runs an edit from the inspector. A run of changes to one property is one step.
func (g *page) do(property string, change func(*undo.Tx)) {
	g.work.Log.Report(g.doc.Do("Set "+strings.ToLower(property), func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint(property, g.ids[0], len(g.ids)))
		change(tx)
	}))
}

// each runs an edit on a copy of every O of the page, as a step of its own.
func each[O document.Object](g *page, step string, change func(O)) {
	g.work.Log.Report(g.doc.Do(step, func(tx *undo.Tx) {
		for _, id := range g.ids {
			edit.Change(tx, id, change)
		}
	}))
}

// property binds a control to what get and set reach in each O of the page.
func property[O document.Object, T comparable](g *page, name string, get func(O) T, set func(O, T)) kit.Binding[T] {
	return kit.Binding[T]{
		Get: shared(g, get),
		Set: func(v T) {
			g.do(name, func(tx *undo.Tx) {
				for _, id := range g.ids {
					edit.Change(tx, id, func(o O) { set(o, v) })
				}
			})
		},
	}
}

// member binds a control to a member of each O of the page.
func member[O document.Object, T comparable](g *page, name string, at func(O) *T) kit.Binding[T] {
	return property(g, name, func(o O) T { return *at(o) }, func(o O, v T) { *at(o) = v })
}

// pair appends a row for the two halves of a member.
func pair[O document.Object](g *page, name, prefixes string, limits kit.Range, at func(O) *document.Vec2) *kit.Form {
	return g.Numbers(name, prefixes, limits,
		member(g, name, func(o O) *float64 { return &at(o)[0] }), member(g, name, func(o O) *float64 { return &at(o)[1] }))
}

func (g *page) name() {
	g.Text("Name", member(g, "name", func(o document.Object) *string { return &o.Head().Name }))
}

// file shows a binding to an asset as one to a file's name.
func file(b kit.Binding[document.Path]) kit.Binding[string] {
	return kit.Convert(b, document.Path.File, func(name string) document.Path {
		if name == "" {
			return ""
		}
		return document.PathOf(name)
	})
}

var world = kit.Range{Min: -document.WorldLimit, Max: document.WorldLimit}
