// Package quakemap holds what the editing of a level shares with the reader and
// writer of Quake maps: the keys that say which way things face and where
// materials are, and the extras that only record how a map was spelled.
package quakemap

import (
	"slices"
	"strings"

	"fio-editor/document"
)

const (
	// Prefix starts the key of every extra that comes from a map.
	Prefix = "quake:"
	// FlavourExtra is on the settings of every level that was read from a map.
	FlavourExtra = Prefix + "flavour"
	// SourcePrefix starts the keys of the extras that record an object's layout,
	// comments and spelling in its file. They mean nothing for any other object.
	SourcePrefix = Prefix + "source:"
)

// IsMap reports whether a level was read from a map, however it has been stored since.
func IsMap(s *document.Settings) bool {
	_, ok := s.Extra.Get(FlavourExtra)
	return ok
}

func isSource(x document.Extra) bool { return strings.HasPrefix(x.Key, SourcePrefix) }

// WithoutSource returns extras without those under [SourcePrefix].
func WithoutSource(extra document.Extras) document.Extras {
	if !slices.ContainsFunc(extra, isSource) {
		return extra
	}
	extra = slices.DeleteFunc(slices.Clone(extra), isSource)
	if len(extra) == 0 {
		return nil
	}
	return extra
}

// DropSource takes the source text off a fresh clone that becomes a new object, and off its faces.
func DropSource(o document.Object) {
	o.Head().Extra = WithoutSource(o.Head().Extra)
	b, ok := o.(*document.Brush)
	if !ok || !slices.ContainsFunc(b.Solid.Faces(), func(f document.Face) bool { return slices.ContainsFunc(f.Extra, isSource) }) {
		return
	}
	b.Solid = b.Solid.WithMaterials(func(p document.Path) document.Path { return p }) // the faces are now its own
	faces := b.Solid.Faces()
	for i := range faces {
		faces[i].Extra = WithoutSource(faces[i].Extra)
	}
}
