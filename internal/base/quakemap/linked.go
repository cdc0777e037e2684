package quakemap

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// The keys with which TrenchBroom links groups.
const (
	// LinkKey has the same value in all the copies of a linked group.
	LinkKey = "_tb_linked_group_id"
	// TransformationKey holds the map from the space that the copies share to the world, row by row.
	TransformationKey = "_tb_transformation"
	// ProtectedKey lists the keys of an entity that it does not share with its copies.
	ProtectedKey = "_tb_protected_properties"
)

// Link returns what a group has in common with the groups that it is linked to. It is empty if the group has no link.
func Link(g *document.Group) string { return text(g.Fields, LinkKey) }

// WithLink returns a copy of g that has a link.
func WithLink(g *document.Group, link string) *document.Group {
	g = document.Copy(g)
	g.Fields = withText(g.Fields, LinkKey, link)
	return g
}

// NewLink returns a link that no group has, spelled as TrenchBroom spells one.
func NewLink() string { return "{" + document.NewID().String() + "}" }

// Transformation returns where a linked group stands. It is false if the group's key cannot be read.
func Transformation(g *document.Group) (mgl64.Mat4, bool) {
	rows, stored := mgl64.Ident4(), text(g.Fields, TransformationKey)
	ok := stored == "" || ParseNumbers(stored, rows[:])
	return rows.Transpose(), ok
}

// TransformedGroup returns g after an affine map of its members. Edits pass between the copies
// of a linked group by their transformations, so a linked group gets a new one; any other is
// returned as it is.
func TransformedGroup(g *document.Group, m mgl64.Mat4) *document.Group {
	old := text(g.Fields, TransformationKey)
	was, ok := Transformation(g)
	if !ok || old == "" && Link(g) == "" {
		return g
	}
	rows, now := was.Transpose(), m.Mul4(was).Transpose()
	for i, v := range now {
		if short := round(v); v != rows[i] && math.Abs(short-v) < 1e-10 {
			now[i] = short
		}
	}
	g = document.Copy(g)
	g.Fields = withText(g.Fields, TransformationKey, Respelled(old, now[:]...))
	return g
}

// ProtectedKeys lists the keys that an entity in a linked group keeps for itself.
func ProtectedKeys(e *document.Entity) (keys []string) {
	const escaped = "\x00" // stands for a semicolon within a key
	for key := range strings.SplitSeq(strings.ReplaceAll(text(e.Fields, ProtectedKey), `\;`, escaped), ";") {
		if key != "" {
			keys = append(keys, strings.ReplaceAll(key, escaped, ";"))
		}
	}
	return keys
}

// WithProtectedKeys returns the fields of an entity with another list of the keys that it keeps for itself.
func WithProtectedKeys(fields document.Fields, keys []string) document.Fields {
	if len(keys) == 0 {
		return fields.Without(ProtectedKey)
	}
	spelled := make([]string, len(keys))
	for i, key := range keys {
		spelled[i] = strings.ReplaceAll(key, ";", `\;`)
	}
	return withText(fields, ProtectedKey, strings.Join(spelled, ";"))
}
