package fieldtype

import (
	"cmp"
	"slices"

	"fio-editor/document"
)

// KeyOf returns what tells a value from the others of its enum, whatever its name and place.
func KeyOf(v document.EnumValue) string { return cmp.Or(v.Key, v.Name) }

// NewValue returns a value to add to an enum. It may take a name that another has given up.
func NewValue(e document.Enum, name string) document.EnumValue {
	v := document.EnumValue{Name: name}
	for slices.ContainsFunc(e.Values, func(other document.EnumValue) bool { return KeyOf(other) == KeyOf(v) }) {
		v.Key = KeyOf(v) + "+"
	}
	return v
}

// RenamedValue returns a value that has another name, and is still known as the same.
func RenamedValue(v document.EnumValue, name string) document.EnumValue {
	v.Key, v.Name = KeyOf(v), name
	if v.Key == name {
		v.Key = ""
	}
	return v
}

// RenamedValues returns the new name of each value that has been renamed, by its old one.
// Any number of edits may lie between the two states of the enum.
func RenamedValues(old, now document.Enum) map[string]string {
	names := make(map[string]string, len(now.Values))
	for _, v := range now.Values {
		names[KeyOf(v)] = v.Name
	}
	renames := map[string]string{}
	for _, v := range old.Values {
		if name, stays := names[KeyOf(v)]; stays && name != v.Name {
			renames[v.Name] = name
		}
	}
	return renames
}
