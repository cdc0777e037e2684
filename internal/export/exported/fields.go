package exported

import "fio-editor/document"

// ByName gathers the fields of each name, in the order in which the names first appear.
// A name that is repeated, as a key of a Quake map may be, has more than one.
func ByName(fields document.Fields) []document.Fields {
	groups := make([]document.Fields, 0, len(fields))
	index := make(map[string]int, len(fields))
	for i, f := range fields {
		if at, repeated := index[f.Name]; repeated {
			groups[at] = append(groups[at], f)
		} else {
			index[f.Name] = len(groups)
			groups = append(groups, fields[i:i+1:i+1])
		}
	}
	return groups
}
