// Package instance holds what games and exports must know of a prefab's instances,
// without the code that edits them.
package instance

import "fio-editor/document"

// OutlineSource stands, among a prefab's IDs, for the outline of its tiles.
var OutlineSource = document.ID{}.Derive("prefab outline")

// IsOutline reports whether an object is the rectangle by which the tiles of an
// instance are picked. It means nothing to a game.
func IsOutline(level *document.Level, o document.Object) bool {
	g := document.Find[*document.Group](level, o.Head().Parent)
	return g != nil && g.Instance != nil && g.MemberID(OutlineSource) == o.Head().ID
}
