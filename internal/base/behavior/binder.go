package behavior

import "fio-editor/document"

// Binder ties the members of a behaviour to names, so that one list serves to
// load them, to change them, to show them, to hash them and to save them.
type Binder struct {
	// Load, if set, may give a field a new value of the kind that it has.
	Load func(name string, kind document.ValueKind) (document.Value, bool)
	// Show, if set, is given every field and all running state.
	Show func(name string, v document.Value)
	// Hashing is set if Show makes a hash.
	Hashing bool
	// Keep, if set, is given all that a saved game holds, and returns the value that each is to have.
	Keep func(name string, v document.Value) document.Value
}

func (b *Binder) bind(name string, v document.Value) document.Value {
	if b.Load != nil {
		if loaded, ok := b.Load(name, v.Kind); ok {
			v = loaded
		}
	}
	if b.Keep != nil {
		v = b.Keep(name, v)
	}
	if b.Show != nil {
		b.Show(name, v)
	}
	return v
}

// State returns a binder for what is no field of the class: it is shown, and never loaded.
func (b *Binder) State() *Binder { return &Binder{Show: b.Show, Hashing: b.Hashing, Keep: b.Keep} }

// Private returns a binder for the rest of the state, which is only saved.
func (b *Binder) Private() *Binder { return &Binder{Keep: b.Keep} }

// HashedIf returns a binder that leaves a field out of the hash unless it is in use.
// A new field of an old class needs it, so that older replays keep their hashes.
func (b *Binder) HashedIf(used bool) *Binder {
	if b.Hashing && !used {
		return &Binder{}
	}
	return b
}

// Bool binds a switch.
func (b *Binder) Bool(name string, p *bool) {
	*p = b.bind(name, document.Value{Kind: document.BoolValue, Bool: *p}).Bool
}

// Int binds a whole number.
func (b *Binder) Int(name string, p *int64) {
	*p = b.bind(name, document.Value{Kind: document.IntValue, Int: *p}).Int
}

// Float binds a number, and holds it within what a level can use, so that no sum of them overflows.
func (b *Binder) Float(name string, p *float64) {
	*p = bounded(b.bind(name, document.Value{Kind: document.FloatValue, Float: *p}).Float)
}

func bounded(v float64) float64 { return min(max(v, -1e6), 1e6) }

// Text binds a text or a choice.
func (b *Binder) Text(name string, p *string) { *p = b.bind(name, document.Value{Text: *p}).Text }

// Color binds a colour.
func (b *Binder) Color(name string, p *document.Color) {
	*p = b.bind(name, document.Value{Kind: document.ColorValue, Color: *p}).Color
}

// Vector binds a vector, within the bounds of [Binder.Float].
func (b *Binder) Vector(name string, p *document.Vec3) {
	v := b.bind(name, document.Value{Kind: document.VectorValue, Vector: *p}).Vector
	*p = document.Vec3{bounded(v[0]), bounded(v[1]), bounded(v[2])}
}

// File binds a file.
func (b *Binder) File(name string, p *document.Path) {
	*p = b.bind(name, document.Value{Kind: document.FileValue, File: *p}).File
}

// Link binds a reference.
func (b *Binder) Link(name string, p *Link) {
	v := b.bind(name, document.Value{Kind: document.RefValue, Ref: p.ID, Text: p.Name})
	*p = Link{v.Ref, v.Text}
}
