// Package toolset lists the tools that come with the editor.
package toolset

import (
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/cordontool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/patchtool"
	"fio-editor/internal/editing/tool/ruletool"
	"fio-editor/internal/editing/tool/scattertool"
	"fio-editor/internal/editing/tool/tiletool"
)

// Builtin returns a new registry of the built-in tools, in the order of the tool rail.
// Tile tools have Tiled's keys and the others TrenchBroom's; where those clash, the
// kind of the active layer decides.
func Builtin() *tool.Registry {
	r := &tool.Registry{Markers: []tool.Marker{ruletool.Marks{}, objecttool.TravelGhosts{}, tiletool.MirrorMarks{}, tiletool.FoundMarks{}}}
	r.Markers = append(r.Markers, patchtool.Marks{}, cordontool.Marks{}, objecttool.MirrorPlane{})
	err := r.Register(
		objecttool.Select, entitytool.Place, entitytool.PlaceTile, entitytool.PlacePrefab, entitytool.PlaceTemplate,
		entitytool.DrawShape, entitytool.Wire, brushtool.Draw, patchtool.Draw,
		objecttool.Rotate, objecttool.Scale, objecttool.Shear, objecttool.Array, objecttool.Mirror,
		brushtool.Clip, brushtool.Vertices, brushtool.Edges, brushtool.Faces, cordontool.Tool,
		groundtool.Sculpt, groundtool.Paint, scattertool.Scatter,
		tiletool.Stamp, tiletool.Autotile, tiletool.Bucket, tiletool.Rectangle, tiletool.Ellipse, tiletool.Eraser,
		tiletool.SelectRect, tiletool.Wand, tiletool.SelectSame,
		tiletool.Raise, tiletool.Lower, tiletool.Flatten, tiletool.Smooth,
		ruletool.Pin,
	)
	if err != nil {
		panic(err) // the list above is wrong, and no test passes
	}
	return r
}
