package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/testkit/drawtest"
)

func (r *rig) addClass(c *d.Class, name string) *d.Class {
	c.Name = name
	return drawtest.Add(r.Stage, d.ID{}, c)
}

func TestALookFollowsItsEnumAndIsAnimated(t *testing.T) {
	r := newRig(t)
	icon := func(name string, column int) d.EnumValue {
		return d.EnumValue{Name: name, Icon: "sheet", IconRect: image.Rect(16*column, 0, 16*column+16, 16)}
	}
	enum := r.addClass(&d.Class{Kind: d.EnumClass, Enum: d.Enum{Values: []d.EnumValue{icon("a", 0), icon("b", 1)}}}, "Kind")
	r.addClass(&d.Class{
		LookField: "kind", Defs: []d.FieldDef{{Name: "kind", Default: enum.EnumValue(0)}},
		Sprite: d.Sprite{Frames: 2, FrameMillis: 500, FrameStep: image.Pt(16, 0)},
	}, "gem")
	layer := r.Layer(d.ObjectLayer)
	r.Thing(layer.ID, "gem", d.Vec3{})
	r.Thing(layer.ID, "gem", d.Vec3{32, 0, 0}, "kind", "b")
	r.want("at first", pixels{{8, 8}: drawtest.Red, {40, 8}: drawtest.Green})
	if !r.Tables.SetTicks(d.TicksPerSecond / 2) {
		t.Error("the next frame does not count as a change")
	}
	r.want("the second frame", pixels{{8, 8}: drawtest.Green, {40, 8}: drawtest.Blue})
	drawtest.Change(r.Stage, enum, func(c *d.Class) { c.Enum.Values = []d.EnumValue{icon("a", 1), icon("b", 0)} })
	r.want("with other icons", pixels{{8, 8}: drawtest.Blue, {40, 8}: drawtest.Green})
}

func TestAnEntityWithNoPictureTakesTheColourOfItsEnumValue(t *testing.T) {
	r := newRig(t)
	enum := r.addClass(&d.Class{Kind: d.EnumClass, Enum: d.Enum{Values: []d.EnumValue{{Name: "a", Color: drawtest.Green}}}}, "Team")
	r.addClass(&d.Class{Color: drawtest.Red, LookField: "team", Defs: []d.FieldDef{{Name: "team", Default: enum.EnumValue(0)}}}, "flag")
	r.Thing(r.Layer(d.ObjectLayer).ID, "flag", d.Vec3{64, -64, 0})
	if green, _ := where(r.draw(), is(drawtest.Green)); green == 0 {
		t.Error("its marker is not green")
	}
}

func TestANineSliceKeepsItsCornersAndRepeatsItsMiddle(t *testing.T) {
	r := newRig(t)
	r.Bare = true
	r.addClass(&d.Class{Sprite: d.Sprite{Image: "quartered", Repeat: true, Border: d.Border{Left: 4, Top: 4, Right: 4, Bottom: 4}}}, "wall")
	drawtest.Add(r.Stage, r.Layer(d.ObjectLayer).ID, &d.Entity{Class: "wall", Shape: d.Shape{Kind: d.RectShape, Size: d.Vec2{64, 32}}})
	r.want("pieces", pixels{
		{1, 1}: drawtest.Red, {62, 1}: drawtest.Green, {1, 30}: drawtest.Blue, {62, 30}: drawtest.Yellow,
		{6, 1}: drawtest.Red, {10, 1}: drawtest.Green, {14, 1}: drawtest.Red, {10, 10}: drawtest.Yellow, {66, 1}: black,
	})
}

func TestAPathIsDrawnInItsClassesColourAndMovesWithItsEntity(t *testing.T) {
	r := newRig(t)
	r.addClass(&d.Class{Color: drawtest.Yellow}, "guard")
	path := d.Value{Kind: d.ListValue, List: []d.Value{fieldtype.Point(d.Vec3{64, 0, 0}), fieldtype.Point(d.Vec3{64, -32, 0})}}
	e := &d.Entity{Class: "guard", Pos: d.Vec3{16, -16, 0}}
	e.Fields = e.Fields.With("patrol", path)
	drawtest.Add(r.Stage, r.Layer(d.ObjectLayer).ID, e)
	r.want("legs and a dot", pixels{{48, 16}: drawtest.Yellow, {80, 32}: drawtest.Yellow, {82, 50}: drawtest.Yellow, {48, 32}: black})
	drawtest.Change(r.Stage, e, func(e *d.Entity) { e.Pos[1] = -32 })
	r.want("moved", pixels{{48, 16}: black, {48, 32}: drawtest.Yellow})
	r.Tables.SetPosition(r.Slot(e), d.Vec3{16, -16, 0})
	r.want("left in place by a game", pixels{{48, 16}: black, {48, 32}: drawtest.Yellow})
}
