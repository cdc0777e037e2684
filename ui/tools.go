package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"fio-editor/internal/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
)

// toolEntry is one button of the tool rail.
type toolEntry struct {
	kind tool.Kind
	action.Action
}

// toolGroups lists the tools as the rail and the menu show them. Tile tools have
// Tiled's keys and the others TrenchBroom's; where those clash, the tool in hand,
// and so the kind of the active layer, decides.
func (s *shell) toolGroups() [][]toolEntry {
	entry := func(kind tool.Kind, id, title string, icon themes.Icon, key ...action.Key) toolEntry {
		return toolEntry{kind, action.Action{ID: "tool." + id, Title: title, Icon: icon, Keys: key}}
	}
	yielding := func(e toolEntry, key action.Key) toolEntry {
		e.Yields, e.YieldWhen = key, func() bool { return s.onCells() || key == "B" && s.flatLevel() }
		return e
	}
	return [][]toolEntry{{
		yielding(entry(tool.Select, "select", "Select and Move", themes.IconSelect, "V", "S"), "S"),
		entry(tool.PlaceEntity, "entity", "Place Entity", themes.IconEntity, "N"),
		entry(tool.DrawOutline, "shape", "Draw Shape", themes.IconEllipse, "O"),
		entry(tool.Wire, "wire", "Wire", themes.IconWire, "I"),
		yielding(entry(tool.DrawBox, "box", "Draw Brush", themes.IconBrush, "Shift+B", "B"), "B"),
	}, {
		yielding(entry(tool.Rotate, "rotate", "Rotate", themes.IconRotate, "R"), "R"),
		yielding(entry(tool.Scale, "scale", "Scale", themes.IconScale, "T"), "T"),
	}, {
		entry(tool.ClipBrushes, "clip", "Clip", themes.IconClip, "C"),
		entry(tool.EditVertices, "vertices", "Edit Vertices", themes.IconVertex, "Shift+V"),
		yielding(entry(tool.EditEdges, "edges", "Edit Edges", themes.IconEdge, "E"), "E"),
		entry(tool.EditFaces, "faces", "Edit Faces", themes.IconFace, "Shift+F"),
	}, {
		entry(tool.Stamp, "stamp", "Stamp", themes.IconStamp, "B"),
		entry(tool.Terrain, "terrain", "Terrain Brush", themes.IconTerrain, "T"),
		entry(tool.Bucket, "bucket", "Bucket", themes.IconBucket, "F"),
		entry(tool.Rectangle, "rectangle", "Rectangle", themes.IconRectangle, "P"),
		entry(tool.Ellipse, "ellipse", "Ellipse", themes.IconEllipse, "Shift+P"),
		entry(tool.Eraser, "eraser", "Eraser", themes.IconEraser, "E"),
	}, {
		entry(tool.SelectRect, "select-rect", "Select Cells", themes.IconSelectRect, "R"),
		entry(tool.Wand, "wand", "Magic Wand", themes.IconWand, "W"),
		entry(tool.SelectSame, "select-same", "Select Same Tile", themes.IconSelectSame, "S"),
	}, {
		entry(tool.Raise, "raise", "Raise", themes.IconRaise, "U"),
		entry(tool.Lower, "lower", "Lower", themes.IconLower, "J"),
		entry(tool.Flatten, "flatten", "Flatten", themes.IconFlatten, "K"),
		entry(tool.Smooth, "smooth", "Smooth", themes.IconSmooth, "L"),
	}}
}

func (s *shell) addToolActions() {
	for _, group := range s.toolGroups() {
		var actions []action.Action
		for _, e := range group {
			e.Checked = func() bool { return s.doc().Tool() == e.kind }
			e.Run = always(func() { s.doc().SetTool(e.kind) })
			actions = append(actions, e.Action)
		}
		s.actions.Add("Tools", s.work.HasDoc, actions...)
	}
	s.actions.Add("Tools", s.sizedTool,
		action.Action{ID: "tool.smaller", Title: "Smaller Brush", Keys: keys("["), Run: s.option(func(o *tool.Options) { o.Size-- })},
		action.Action{ID: "tool.larger", Title: "Larger Brush", Keys: keys("]"), Run: s.option(func(o *tool.Options) { o.Size++ })},
	)
}

// toolRail shows the tools of the family in hand, those for objects or those for
// tiles, and the first of the other family.
func (s *shell) toolRail() fyne.CanvasObject {
	rail := kit.Column(1)
	var onlyFor [2][]fyne.CanvasObject // objects, tiles
	add := func(o fyne.CanvasObject, kind tool.Kind) {
		rail.Add(o)
		switch {
		case kind == tool.Select || kind == tool.Stamp:
		case kind.OnCells():
			onlyFor[1] = append(onlyFor[1], o)
		default:
			onlyFor[0] = append(onlyFor[0], o)
		}
	}
	for i, group := range s.toolGroups() {
		if i > 0 {
			add(kit.Divider(), group[0].kind)
		}
		for _, e := range group {
			spec := s.actions.Button(e.ID)
			spec.Side = 26
			add(s.kit.Button(spec), e.kind)
		}
	}
	s.work.Listen(tool.Tooling, func(tool.Aspect) {
		for family, objects := range onlyFor {
			for _, o := range objects {
				kit.Show(o, s.onCells() == (family == 1))
			}
		}
		rail.Refresh()
	})
	return kit.On(kit.Bar, kit.Sized(30, 1, container.NewVScroll(kit.Pad(2, 3, rail))))
}

func (s *shell) toolName() string {
	if s.work.HasDoc() && s.doc().Tool() == tool.PlacePrefab {
		return "Place Prefab"
	}
	for _, group := range s.toolGroups() {
		for _, e := range group {
			if s.work.HasDoc() && e.kind == s.doc().Tool() {
				return e.Title
			}
		}
	}
	return ""
}
