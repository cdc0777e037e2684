package scene

import (
	"fio-editor/document"
)

// Brushes begins an empty 3D level with one object layer.
func Brushes(src Source) *Scene {
	s := begin(src, func(*document.Settings) {})
	s.Actors = s.layer(document.ObjectLayer, "World")
	return s
}

// Box adds a brush from lo to hi, in the material with that name.
func (s *Scene) Box(name, material string, lo, hi document.Vec3) {
	solid, err := document.NewBox(document.Box{Min: lo, Max: hi}, s.art.Resolve("materials/"+material+".png"))
	s.fail(err)
	s.add(&document.Brush{Node: s.node(name, s.Actors.ID), Solid: solid})
}
