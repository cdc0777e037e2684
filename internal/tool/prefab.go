package tool

import (
	"errors"
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// prefabTool places instances of [Options.Prefab].
type prefabTool struct{}

// prefabShift returns how far the prefab moves to stand under the pointer: by
// whole cells if it has tiles, and otherwise onto the surface there.
func (s *Session) prefabShift(p Pointer) (document.Vec3, bool) {
	content := s.options.Prefab
	if _, own := content.Cells(); own != nil {
		origin := content.Level.Placement(own).Origin
		place := document.Placement{Plane: own.Plane, Origin: origin}
		if like := edit.FindLayerLike(s.Level(), own); like != nil {
			place = s.Level().Placement(like)
		}
		point, ok := p.View.Camera.Ray(p.Pos).HitPlane(place.Origin, own.Plane.Normal())
		cell := own.Grid.CellAt(place.ToPicture(point))
		return place.ToWorld(own.Grid.Corner(cell).Sub(own.Grid.Corner(image.Point{}))).Sub(origin), ok && point.Len() < document.WorldLimit/2
	}
	at, ok := s.siteUnder(p)
	return s.snapAcross(at.point, at.normal), ok
}

func (prefabTool) press(s *Session, p Pointer) (gesture, error) {
	content := s.options.Prefab
	if content == nil {
		return nil, errors.New("choose a prefab in the Prefabs panel")
	}
	d, ok := s.prefabShift(p)
	if !ok {
		return nil, errNoGround
	}
	var id document.ID
	err := s.Do("Place "+prefab.Title(content.File), func(tx *undo.Tx) { id = prefab.Place(tx, content, s.home(tx), d) })
	if err == nil {
		s.Select(id)
	}
	return nil, err
}

func (prefabTool) hover(s *Session, p Pointer, marks *overlay.List) {
	content := s.options.Prefab
	if content == nil {
		return
	}
	if d, ok := s.prefabShift(p); ok && !content.Bounds.Empty() {
		box := document.Box{Min: content.Bounds.Min.Add(d), Max: content.Bounds.Max.Add(d)}
		marks.Box(overlay.Hover, box)
		marks.Labels = append(marks.Labels, overlay.Label{At: box.Center(), Text: prefab.Title(content.File)})
	}
}

func (prefabTool) hint(s *Session) string {
	if s.options.Prefab == nil {
		return "Choose a prefab in the Prefabs panel"
	}
	return fmt.Sprintf("Click: place an instance of %s   Esc: back to Select", prefab.Title(s.options.Prefab.File))
}

// ReplaceWithInstance swaps what an extract was made from for an instance of
// the prefab that it was saved as, and selects that.
func (s *Session) ReplaceWithInstance(x *prefab.Extract, p *prefab.Prefab) error {
	var id document.ID
	err := s.Do("Make prefab "+prefab.Title(p.File), func(tx *undo.Tx) { id = x.Replace(tx, p, s.home(tx)) })
	if err == nil {
		s.SetRegion(nil)
		s.Select(id)
	}
	return err
}
