package classes

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// characterLooks declares the looks of a player or a monster, but for its idle one.
func characterLooks(deadHelp string) []document.FieldDef {
	return []document.FieldDef{
		behavior.LookField(behavior.WalkLook, "Its picture while it walks"),
		behavior.LookField(behavior.JumpLook, "Its picture while it is in the air"),
		behavior.LookField(behavior.AttackLook, "Its picture while it attacks"),
		behavior.LookField(behavior.DeathLook, deadHelp),
	}
}

func takenField() document.FieldDef {
	return behavior.LookField(behavior.TakenLook, "Its picture once collected, such as an open chest; an animation plays once")
}

// NamedLook is the picture that one of an entity's fields gives to a look.
type NamedLook struct {
	Name   string
	Sprite document.Sprite
}

// Looks lists the looks that the entity or its class has pictures for.
func (r Reader) Looks() (looks []NamedLook) {
	add := func(field string) {
		name, ok := behavior.LookOfField(field)
		if !ok || slices.ContainsFunc(looks, func(l NamedLook) bool { return l.Name == name }) {
			return
		}
		if s := r.lookValue(field).Sprite(); !s.IsZero() {
			looks = append(looks, NamedLook{name, s})
		}
	}
	for _, f := range r.entity.Fields {
		add(f.Name)
	}
	if r.class != nil {
		for i := range r.class.Defs {
			if r.class.Defs[i].Default.File != "" || r.class.Defs[i].Default.Text != "" {
				add(r.class.Defs[i].Name)
			}
		}
	}
	return looks
}

// lookValue returns a field that holds a look: as a tile if it is given as one, and otherwise as a file.
func (r Reader) lookValue(field string) document.Value {
	if v, ok := r.tileValue(field); ok {
		return v
	}
	return r.as(field, document.FileValue)
}

// tileValue returns a field, and reports whether it is given as a tile.
func (r Reader) tileValue(field string) (document.Value, bool) {
	v, given := r.entity.Fields.Get(field)
	if !given {
		def, _ := r.class.Def(field)
		v = def.Default
	}
	return v, v.Kind == document.TileValue
}

// Art returns the name of the built-in picture that stands for the entity while it has none, or "".
func (r Reader) Art() string {
	switch {
	case r.entry == nil:
		return ""
	case r.entry.ArtField == "":
		return r.entry.Art
	}
	def, _ := r.builtin.Def(r.entry.ArtField)
	if choice := r.Text(def.Name); slices.Contains(def.Choices, choice) {
		return choice
	}
	return r.entry.Art
}
