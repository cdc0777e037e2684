package quake

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/quake/internal/syntax"
)

func (w *writer) entity(e *document.Entity, own map[string]string) syntax.Entity {
	bodies := w.bodies(e.ID, e.ID, e)
	sequence, noted := notedSequence(e.Extra)
	own[classKey], own[nameKey] = e.Class, e.Name
	if slices.Contains(sequence, originKey) || len(bodies) == 0 && (!noted || e.Pos != document.Vec3{}) {
		own[originKey] = w.spelled(e, originKey, e.Pos[:])
	}
	f := quakemap.Facing{Yaw: e.Yaw, Pitch: e.Pitch}
	if e.Sprite.IsZero() && e.Shape.Kind == document.NoShape { // otherwise the roll is the picture's
		f.Roll = e.Roll
	}
	key, hasKey := quakemap.FacingKey(e)
	_, hadAngle := e.Extra.Get(extraPrefix + quakemap.AngleKey)
	switch {
	case hasKey:
	case f == quakemap.Facing{} && !hadAngle && !slices.Contains(sequence, quakemap.AngleKey):
	case len(bodies) > 0 || !slices.Contains(quakemap.FacingKeys(e.Class), quakemap.AngleKey):
		w.losses.AddIf(f != quakemap.Facing{}, "the angles of lights and of entities with brushes are left out", e)
	case f.FitsAngle():
		key = quakemap.AngleKey
	default:
		key = quakemap.AnglesKey
	}
	if key != "" {
		own[key] = w.spelled(e, key, f.Numbers(e.Class, key))
	}
	return w.assemble(e, own, bodies)
}

// spelled returns the value of a key. Numbers that have not changed are written as they were read.
func (w *writer) spelled(e *document.Entity, key string, v []float64) string {
	w.checkFinite(e, v...)
	old, _ := e.Extra.Get(extraPrefix + key)
	return quakemap.Respelled(old, v...)
}

// assemble makes the entity that stands for an object, from its own keys and its fields.
func (w *writer) assemble(o document.Object, own map[string]string, bodies []syntax.Body) syntax.Entity {
	n := o.Head()
	var fields []syntax.Key
	for _, f := range n.Fields {
		if text, ok := w.text(o, f.Value); ok {
			fields = append(fields, syntax.Key{Name: f.Name, Value: text})
		}
	}
	sequence, _ := notedSequence(n.Extra)
	if i := slices.Index(sequence, quakemap.AngleKey); i >= 0 && own[quakemap.AnglesKey] != "" {
		sequence[i] = quakemap.AnglesKey // it has been tipped
	}
	keys := mergeKeys(own, fields, sequence)
	for i, k := range keys {
		keys[i] = k.Writable()
		w.losses.AddIf(keys[i] != k, "quotes in keys and values become apostrophes", o)
	}
	source := notesOf(n.Extra)
	return syntax.Entity{
		Place: w.placed.of(n.ID), Keys: source.formatted(keys), Formats: source.formats(),
		Bodies: bodies, Remarks: source.remarks(noteAboveBody), Read: max(source.count(noteBodies), 0),
	}
}

// text returns the value of a key for a field of o, if it has one.
func (w *writer) text(o document.Object, v document.Value) (string, bool) {
	w.checkFinite(o, v.Float, v.Vector[0], v.Vector[1], v.Vector[2])
	switch v.Kind {
	case document.TextValue:
		return v.Text, true
	case document.BoolValue:
		if v.Bool {
			return "1", true
		}
		return "0", true
	case document.IntValue:
		return strconv.FormatInt(v.Int, 10), true
	case document.FloatValue:
		return quakemap.FormatNumbers(v.Float), true
	case document.ColorValue:
		return fmt.Sprintf("%d %d %d", v.Color.R, v.Color.G, v.Color.B), true
	case document.VectorValue:
		return quakemap.FormatNumbers(v.Vector[:]...), true
	case document.FileValue:
		return strings.TrimPrefix(v.File.RelativeTo(w.dir), document.NamedPrefix), true
	case document.RefValue:
		if target := w.level.Entity(v.Ref); target != nil && target.Name != "" {
			return target.Name, true
		}
		if !v.Ref.IsZero() {
			w.losses.Add("references to entities that have no name are left out", o)
		}
		return "", false
	case document.PointValue, document.TileValue:
		w.losses.Add("fields that are points or tiles are left out", o)
		return "", false
	case document.ListValue, document.RecordValue:
		// A map has no spelling for these.
	}
	w.losses.Add("fields that are lists or records are left out", o)
	return "", false
}
