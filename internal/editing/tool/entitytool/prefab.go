package entitytool

import (
	"errors"
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// PlacePrefab is the tool that adds instances of the [Prefab].
var PlacePrefab = &tool.Descriptor{
	ID: "prefab", Name: "Place Prefab", Unlisted: true,
	Layers: tool.ObjectLayers(),
	Panel:  tool.PrefabsPanel,
	New:    func() tool.Tool { return prefabTool{} },
}

// Prefab is what [PlacePrefab] adds, or nil.
var Prefab = tool.NewSetting[*prefab.Prefab](nil)

type prefabTool struct{}

// prefabShift returns how far the prefab moves to stand under the pointer: by
// whole cells if it has tiles, and otherwise onto the surface there.
func prefabShift(ctl *tool.Controller, p tool.Pointer) (document.Vec3, bool) {
	content := Prefab.Get(ctl)
	if _, own := content.Cells(); own != nil {
		origin := content.Level.Placement(own).Origin
		place := document.Placement{Plane: own.Plane, Origin: origin}
		if like := edit.FindLayerLike(ctl.Level(), own); like != nil {
			place = ctl.Level().Placement(like)
		}
		point, ok := p.View.Camera.Ray(p.Pos).HitPlane(place.Origin, own.Plane.Normal())
		cell := own.Grid.CellAt(place.ToPicture(point))
		shift := place.ToWorld(own.Grid.Corner(cell).Sub(own.Grid.Corner(image.Point{}))).Sub(origin)
		return shift, ok && point.Len() < document.WorldLimit/2
	}
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	return ctl.Options().SnapAcross(at.Point, at.Normal), ok
}

func (prefabTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	content := Prefab.Get(ctl)
	if content == nil {
		return nil, errors.New("choose a prefab in the Prefabs panel")
	}
	d, ok := prefabShift(ctl, p)
	if !ok {
		return nil, tool.ErrNoGround
	}
	var id document.ID
	err := ctl.Do("Place "+prefab.Title(content.File), func(tx *undo.Tx) { id = prefab.Place(tx, content, ctl.ParentForNew(tx), d) })
	if err == nil {
		ctl.Selection.Set(id)
	}
	return nil, err
}

func (prefabTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	content := Prefab.Get(ctl)
	if content == nil {
		return
	}
	if d, ok := prefabShift(ctl, p); ok && !content.Bounds.Empty() {
		box := document.Box{Min: content.Bounds.Min.Add(d), Max: content.Bounds.Max.Add(d)}
		marks.Box(overlay.Hover, box)
		marks.Labels = append(marks.Labels, overlay.Label{At: box.Center(), Text: prefab.Title(content.File)})
	}
}

func (prefabTool) Hint(ctl *tool.Controller) string {
	if Prefab.Get(ctl) == nil {
		return "Choose a prefab in the Prefabs panel"
	}
	return fmt.Sprintf("Click: place an instance of %s   Esc: back to Select", prefab.Title(Prefab.Get(ctl).File))
}
