package exported

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// omitKey is TrenchBroom's switch on a layer. For the default layer it is a key of worldspawn.
const omitKey = "_tb_layer_omit_from_export"

// WithoutOmitted returns a level without the layers that are omitted from export, and all
// that is in them. Wires that lead only there are dropped and references are emptied,
// with a warning. It is the level itself if no layer is omitted.
func WithoutOmitted(level *document.Level) (_ *document.Level, warnings []string) {
	layers := omittedLayers(level)
	if len(layers) == 0 {
		return level, nil
	}
	ids := map[document.ID]bool{}
	for _, l := range layers {
		ids[l.ID] = true
	}
	level, cut := without(level, ids)
	clearWorldSwitch(level)
	return level, cutWarnings(cut, "a layer that is omitted from export")
}

// without returns a level that lacks some objects and all that is under them, which it adds
// to ids. It also returns the objects that have lost wires or references by that.
func without(level *document.Level, ids map[document.ID]bool) (_ *document.Level, cut []document.Object) {
	gone := omissionOf(level, ids)
	var changes document.ChangeSet
	for _, old := range slices.AppendSeq([]document.Object{level.Settings()}, level.Walk(document.ID{})) {
		change := document.ObjectChange{ID: old.Head().ID, Old: old}
		switch {
		case gone.ids[change.ID]:
			for _, at := range level.ChunkPositions(change.ID) {
				changes.Chunks = append(changes.Chunks, document.ChunkChange{Layer: change.ID, At: at, Old: level.Chunk(change.ID, at)})
			}
		case gone.isTargetOf(level, old):
			change.New = gone.unlinked(old)
			cut = append(cut, old)
		default:
			continue
		}
		changes.Objects = append(changes.Objects, change)
	}
	return changed(level, changes), cut
}

func omittedLayers(level *document.Level) []*document.Layer {
	world := omits(level.Settings().Fields)
	return slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool {
		_, isDefault := l.Extra.Get("quake:default")
		return !omits(l.Fields) && (!world || !isDefault)
	})
}

func omits(fields document.Fields) bool {
	for _, f := range slices.Backward(fields) { // of a repeated key, the last counts
		if f.Name == omitKey {
			return f.Value.Text == "1" || f.Value.Bool || f.Value.Int == 1
		}
	}
	return false
}

// clearWorldSwitch keeps the layer that becomes worldspawn next from being omitted in turn.
func clearWorldSwitch(level *document.Level) {
	old := level.Settings()
	settings := document.Copy(old)
	settings.Fields = old.Fields.Without(omitKey)
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: old.ID, Old: old, New: settings}}})
}

// omission is the objects that are left out, and the names that no other entity has.
type omission struct {
	ids   map[document.ID]bool
	names map[string]bool
}

func omissionOf(level *document.Level, ids map[document.ID]bool) omission {
	gone := omission{ids: ids, names: map[string]bool{}}
	kept := map[string]bool{"": true}
	for o := range level.Walk(document.ID{}) {
		n := o.Head()
		if gone.ids[n.Parent] {
			gone.ids[n.ID] = true
		}
		if _, isEntity := o.(*document.Entity); isEntity && gone.ids[n.ID] {
			gone.names[n.Name] = true
		} else if isEntity {
			kept[n.Name] = true
		}
	}
	for name := range kept {
		delete(gone.names, name)
	}
	return gone
}

func (gone omission) endsWire(w document.Wire) bool {
	return gone.ids[w.Target] || w.Target.IsZero() && gone.names[w.TargetName]
}

// isTargetOf reports whether a wire or a reference of o leads to what is left out.
func (gone omission) isTargetOf(level *document.Level, o document.Object) bool {
	if e, ok := o.(*document.Entity); ok && slices.ContainsFunc(classes.Read(level, e).Wires(), gone.endsWire) {
		return true
	}
	return slices.ContainsFunc(o.Head().Fields, gone.isInField)
}

func (gone omission) isInField(f document.Field) bool {
	return f.Name == "target" && gone.names[f.Value.Text] || gone.isInValue(f.Value)
}

func (gone omission) isInValue(v document.Value) bool {
	return gone.ids[v.Ref] || slices.ContainsFunc(v.List, gone.isInValue) || slices.ContainsFunc(v.Record, gone.isInField)
}

// unlinked returns a copy of o without those links. A key such as Quake's target is text, and stays.
func (gone omission) unlinked(o document.Object) document.Object {
	o = o.Clone()
	o.Head().Fields = o.Head().Fields.Map(func(v document.Value) document.Value {
		if gone.ids[v.Ref] {
			v.Ref = document.ID{}
		}
		return v
	})
	if e, ok := o.(*document.Entity); ok {
		e.Wires = slices.DeleteFunc(slices.Clone(e.Wires), gone.endsWire)
	}
	return o
}

func cutWarnings(cut []document.Object, what string) []string {
	if len(cut) == 0 {
		return nil
	}
	who := document.Describe(cut[0])
	if e, ok := cut[0].(*document.Entity); ok && e.Name == "" && e.Class != "" {
		who = "the " + e.Class
	}
	if len(cut) > 1 {
		who += fmt.Sprintf(" and %d more", len(cut)-1)
	}
	return []string{"wires and references to " + what + " lead nowhere: those of " + who}
}
