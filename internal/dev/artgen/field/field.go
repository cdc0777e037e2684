// Package field makes the fields of the examples' entities.
package field

import "fio-editor/document"

// Text returns a field that holds a text.
func Text(name, v string) document.Field {
	return document.Field{Name: name, Value: document.Value{Text: v}}
}

// On returns a field that holds a switch that is on.
func On(name string) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.BoolValue, Bool: true}}
}

// Number returns a field that holds a number.
func Number(name string, v float64) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.FloatValue, Float: v}}
}

// Whole returns a field that holds a whole number.
func Whole(name string, v int64) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.IntValue, Int: v}}
}
