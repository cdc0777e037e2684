package behavior

import "fio-editor/document"

// RGB returns the opaque colour that is spelled 0xrrggbb.
func RGB(v uint32) document.Color {
	return document.Color{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

// BoolField declares a switch.
func BoolField(name, help string, on bool) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.BoolValue, Bool: on}}
}

// FloatField declares a number, with its default and its range.
func FloatField(name, help string, v, lo, hi float64) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.FloatValue, Float: v}, Min: lo, Max: hi}
}

// IntField declares a whole number, with its default and its range.
func IntField(name, help string, v int64, lo, hi float64) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.IntValue, Int: v}, Min: lo, Max: hi}
}

// TextField declares a text.
func TextField(name, help, v string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Text: v}}
}

// ChoiceField declares one of some texts. The first is the default.
func ChoiceField(name, help string, choices ...string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Text: choices[0]}, Choices: choices}
}

// ColorField declares a colour, whose default is spelled 0xrrggbb.
func ColorField(name, help string, v uint32) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.ColorValue, Color: RGB(v)}}
}

// VectorField declares a vector.
func VectorField(name, help string, v document.Vec3) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.VectorValue, Vector: v}}
}

// LinkField declares a reference to an entity.
func LinkField(name, help string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.RefValue}}
}

// FileField declares a file with one of some extensions.
func FileField(name, help string, extensions ...string) document.FieldDef {
	return document.FieldDef{Name: name, Help: help, Default: document.Value{Kind: document.FileValue}, Extensions: extensions}
}
