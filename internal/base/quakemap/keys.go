package quakemap

import (
	"path"
	"slices"
	"strings"

	"fio-editor/document"
)

// The keys of worldspawn that name WAD files. Compilers prefer the second.
const WADKey, PreferredWADKey = "wad", "_wad"

// lastIndex finds a field as the games find a key: of two with one name, the later counts.
func lastIndex(fields document.Fields, name string) int {
	for i, f := range slices.Backward(fields) {
		if f.Name == name {
			return i
		}
	}
	return -1
}

func text(fields document.Fields, name string) string {
	i := lastIndex(fields, name)
	if i < 0 {
		return ""
	}
	switch v := fields[i].Value; v.Kind {
	case document.IntValue:
		return FormatNumbers(float64(v.Int))
	case document.FloatValue:
		return FormatNumbers(v.Float)
	case document.VectorValue:
		return FormatNumbers(v.Vector[:]...)
	case document.TextValue, document.BoolValue, document.ColorValue, document.FileValue, document.RefValue, document.ListValue,
		document.RecordValue, document.PointValue, document.TileValue:
		// Only a text has any.
	}
	return fields[i].Value.Text
}

func withText(fields document.Fields, name, value string) document.Fields {
	i := lastIndex(fields, name)
	if i < 0 {
		return fields.With(name, document.Value{Text: value})
	}
	if value != text(fields, name) {
		fields = slices.Clone(fields)
		fields[i].Value = document.Value{Text: value}
	}
	return fields
}

// WADRefs splits the value of a key that names WAD files.
func WADRefs(value string) (refs []string) {
	for ref := range strings.SplitSeq(value, ";") {
		ref = strings.TrimSpace(ref)
		if ref != "" {
			refs = append(refs, strings.ReplaceAll(ref, `\`, "/"))
		}
	}
	return refs
}

// IsWAD reports whether a library is a WAD file.
func IsWAD(library document.Path) bool { return strings.EqualFold(path.Ext(string(library)), ".wad") }

// NameWADs returns the fields of worldspawn with the WAD files among libraries
// added to the key that counts, as paths from dir, unless it has their names
// already. They go first and in reverse, since in a map the last one wins.
func NameWADs(fields document.Fields, libraries []document.Path, dir document.Path) document.Fields {
	key := WADKey
	if text(fields, PreferredWADKey) != "" {
		key = PreferredWADKey
	}
	old := text(fields, key)
	value, refs := old, WADRefs(old)
	for _, p := range libraries {
		isNamed := func(ref string) bool { return strings.EqualFold(path.Base(ref), p.Base()) }
		if IsWAD(p) && !slices.ContainsFunc(refs, isNamed) {
			value = strings.TrimSuffix(p.RelativeTo(dir)+";"+value, ";")
		}
	}
	if value == old {
		return fields
	}
	return withText(fields, key, value)
}
