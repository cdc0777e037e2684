package classes

import "fio-editor/document"

// The upper limits of distances, speeds and times.
const (
	far  = 65536
	fast = 10000
	hour = 3600
)

func rgb(v uint32) document.Color {
	return document.Color{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

func boolValue(v bool) document.Value { return document.Value{Kind: document.BoolValue, Bool: v} }

func floatValue(v float64) document.Value { return document.Value{Kind: document.FloatValue, Float: v} }

func vectorValue(v document.Vec3) document.Value {
	return document.Value{Kind: document.VectorValue, Vector: v}
}

func flag(name, help string, on bool) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: boolValue(on)}
}

func number(name, help string, v, lo, hi float64) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: floatValue(v), Min: lo, Max: hi}
}

func whole(name, help string, v int64, lo, hi float64) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.IntValue, Int: v}, Min: lo, Max: hi}
}

func text(name, help, v string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Text: v}}
}

func choice(name, help string, choices ...string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Text: choices[0]}, Choices: choices}
}

func colour(name, help string, v uint32) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.ColorValue, Color: rgb(v)}}
}

func vector(name, help string, v document.Vec3) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: vectorValue(v)}
}

func reference(name, help string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.RefValue}}
}

func file(name, help string, extensions ...string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.FileValue}, Extensions: extensions}
}

func model() document.FieldDef { return file("model", "Its look in 3D", ".obj", ".gltf", ".glb") }

func reversed() document.FieldDef {
	return flag("reversed", "Whether it rests at the far end of its travel, and moves to where it is drawn", false)
}
