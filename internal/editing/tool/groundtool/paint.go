package groundtool

import (
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/terrain/paint"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// MaterialsPanel is the panel from which the Paint tool takes its material.
const MaterialsPanel tool.Panel = "ground-materials"

// The settings of the Paint tool. Material need not be one of the layer's: the first stroke adds it.
var (
	Material   = tool.NewSetting(paint.Builtin()[0])
	ErasePaint = tool.NewSetting(false)
)

// Paint is the tool that paints materials on terrain.
var Paint = &tool.Descriptor{
	ID: "paint-ground", Name: "Paint Ground", Tip: "Paint grass, rock, paths and other materials on terrain",
	Icon: "bucket", Section: "ground", Keys: []string{"J"},
	Layers: TerrainLayers(), Levels: tool.Levels3D, Panel: MaterialsPanel,
	Options: []*tool.Option{
		{Control: tool.Choice{Value: tool.Index(ErasePaint.Bind(), false, true), Titles: []string{"Paint", "Erase"}, AsButtons: true}},
		SizeOption, StrengthOption, FalloffOption,
	},
	New: func() tool.Tool { return paintTool{} },
}

type paintTool struct{}

func erasesPaint(ctl *tool.Controller, p tool.Pointer) bool {
	return ErasePaint.Get(ctl) != p.Has(tool.Ctrl)
}

func paintRole(erasing bool) overlay.Role {
	if erasing {
		return overlay.Danger
	}
	return overlay.Hover
}

func (paintTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if _, err := CursorOnTerrain(ctl, p); err != nil {
		return nil, err
	}
	layer, material, erasing := ctl.Layer(), Material.Get(ctl), erasesPaint(ctl, p)
	stroke := Stroke{Name: "Erase paint", Aim: CursorOnTerrain, Role: paintRole(erasing)}
	if !erasing {
		stroke.Name = "Paint ground"
		if _, err := sculpt.FreeSlot(layer, material.Slot); err != nil && sculpt.FindMaterial(layer.Look.Materials, material) < 0 {
			return nil, err
		}
	}
	stroke.Dab = func(tx *undo.Tx, at Cursor) {
		w := sculpt.NewWriter(tx, layer.ID)
		switch {
		case w == nil:
			return
		case erasing:
			w.ErasePaint(at.Point, at.Brush)
		default:
			w.Paint(at.Point, at.Brush, sculpt.UseMaterial(tx, tx.Level().Layer(layer.ID), material).Slot)
		}
		w.Flush()
	}
	return stroke.Begin(ctl, p)
}

func (paintTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if cursor, err := CursorOnTerrain(ctl, p); err == nil {
		cursor.Mark(marks, paintRole(erasesPaint(ctl, p)))
	}
}

func (paintTool) Hint(ctl *tool.Controller) string {
	if ErasePaint.Get(ctl) {
		return "Drag: erase paint   Ctrl: paint   {tool.smaller} and {tool.larger}: size"
	}
	return "Drag: paint the material that is chosen in the Ground panel   Ctrl: erase   {tool.smaller} and {tool.larger}: size"
}
