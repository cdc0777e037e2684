package leveltest

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// instance draws the link to a prefab that does not exist.
func (s *generator) instance() *document.Instance {
	at := s.vec3()
	return &document.Instance{
		Prefab: Folder.Resolve("hut.fioprefab"), Revision: s.text(), Transform: mgl64.Translate3D(at[0], at[1], at[2]),
		Members: some(s, 2, func() document.Member {
			return document.Member{
				Source: s.id(), Name: s.text(), Fields: s.fields(), Wires: some(s, 1, s.wire),
				Moved: maybe(s, s.vec3), Turned: float64(s.between(0, 1) * 90),
			}
		}),
		Tiles: some(s, 1, s.instanceTiles),
	}
}

func (s *generator) instanceTiles() document.InstanceTiles {
	cell := func() document.InstanceCell {
		return document.InstanceCell{
			At: s.point(-3, 3), Cell: s.tileCell(), Under: maybe(s, s.tileCell), Stacked: s.flip(), Offset: maybe(s, s.vec2),
		}
	}
	t := document.InstanceTiles{
		Layer: s.id(), Source: s.id(), Anchor: s.vec3(), Pattern: some(s, 2, cell), Laid: some(s, 2, cell), Depth: s.between(0, 2),
		CellFields: s.cellFields(), Covered: s.cellFields(),
	}
	for _, c := range t.Laid {
		t.Bounds = t.Bounds.Union(document.CellRect(c.At))
	}
	return t
}
