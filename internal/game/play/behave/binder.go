package behave

import (
	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Binder ties the members of a behaviour to names, so that one list serves to
// load them, to change them, to show them and to hash them.
type Binder struct {
	// Load, if set, may give a field a new value of the kind that it has.
	Load func(name string, kind document.ValueKind) (document.Value, bool)
	// Show, if set, is given every field and all running state.
	Show func(name string, v document.Value)
}

func (b *Binder) bind(name string, v document.Value) document.Value {
	if b.Load != nil {
		if loaded, ok := b.Load(name, v.Kind); ok {
			v = loaded
		}
	}
	if b.Show != nil {
		b.Show(name, v)
	}
	return v
}

func (b *Binder) flag(name string, p *bool) {
	*p = b.bind(name, document.Value{Kind: document.BoolValue, Bool: *p}).Bool
}

func (b *Binder) whole(name string, p *int64) {
	*p = b.bind(name, document.Value{Kind: document.IntValue, Int: *p}).Int
}

// number holds a value within what a level can use, so that no sum of them overflows.
func (b *Binder) number(name string, p *float64) {
	*p = bounded(b.bind(name, document.Value{Kind: document.FloatValue, Float: *p}).Float)
}

func bounded(v float64) float64 { return min(max(v, -1e6), 1e6) }

func (b *Binder) text(name string, p *string) { *p = b.bind(name, document.Value{Text: *p}).Text }

func (b *Binder) color(name string, p *document.Color) {
	*p = b.bind(name, document.Value{Kind: document.ColorValue, Color: *p}).Color
}

func (b *Binder) vector(name string, p *vec) {
	v := b.bind(name, document.Value{Kind: document.VectorValue, Vector: *p}).Vector
	*p = vec{bounded(v[0]), bounded(v[1]), bounded(v[2])}
}

func (b *Binder) file(name string, p *document.Path) {
	*p = b.bind(name, document.Value{Kind: document.FileValue, File: *p}).File
}

func (b *Binder) link(name string, p *Link) {
	v := b.bind(name, document.Value{Kind: document.RefValue, Ref: p.ID, Text: p.Name})
	*p = Link{v.Ref, v.Text}
}

// state returns a binder for what is no field of the class: it is shown, and never loaded.
func (b *Binder) state() *Binder { return &Binder{Show: b.Show} }

// parameter returns a binder that loads whatever it binds from the call's
// parameter, unless that is empty or makes no sense.
func (c Call) parameter() *Binder {
	return &Binder{Load: func(_ string, kind document.ValueKind) (document.Value, bool) {
		v, ok := classes.Convert(document.Value{Text: c.Parameter}, kind)
		return v, ok && c.Parameter != ""
	}}
}
