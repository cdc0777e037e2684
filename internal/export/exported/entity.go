package exported

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Wire is a [document.Wire]. One that leads to all entities of a name has no Target.
type Wire struct {
	Output     string  `json:"output"`
	Target     string  `json:"target,omitempty"`
	TargetName string  `json:"target_name"`
	Input      string  `json:"input"`
	Parameter  string  `json:"parameter"`
	Delay      float64 `json:"delay"`
	Once       bool    `json:"once"`
}

// Wires lists those of an entity, with the ones that its fields stand for.
func Wires(level *document.Level, r classes.Reader) (wires []Wire) {
	for _, w := range r.Wires() {
		wire := Wire{
			Output: w.Output, Target: Reference(w.Target), TargetName: w.TargetName, Input: w.Input, Parameter: w.Parameter,
			Delay: w.Delay, Once: w.Once,
		}
		if target := level.Entity(w.Target); target != nil {
			wire.TargetName = target.Name
		}
		wires = append(wires, wire)
	}
	return wires
}

// ShapeNames has the word for each kind of shape.
var ShapeNames = map[document.ShapeKind]string{
	document.PointShape: "point", document.RectShape: "rectangle", document.EllipseShape: "ellipse", document.CapsuleShape: "capsule",
	document.PolygonShape: "polygon", document.PathShape: "path", document.TextShape: "text",
}

// BlendNames has the word for each blend mode but the normal one.
var BlendNames = map[document.Blend]string{document.BlendAdd: "add", document.BlendMultiply: "multiply", document.BlendScreen: "screen"}

// WithDefaults returns an entity's fields as they were authored, and then those that
// it leaves to its class and to the built-in class that it behaves as.
func WithDefaults(level *document.Level, e *document.Entity, r classes.Reader) document.Fields {
	fields := slices.Clip(e.Fields)
	given := make(map[string]bool, len(fields))
	for _, f := range fields {
		given[f.Name] = true
	}
	for _, class := range [2]*document.Class{level.Class(e.Class), r.Builtin()} {
		for _, def := range cmp.Or(class, &document.Class{}).Defs {
			if given[def.Name] || r.ExportOmits(def.Name) {
				continue
			}
			given[def.Name] = true
			if _, known := r.Builtin().Def(def.Name); known {
				def.Default = r.Value(def.Name)
			}
			fields = append(fields, document.Field{Name: def.Name, Value: def.Default})
		}
	}
	return fields
}
