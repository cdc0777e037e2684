package tileset

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/game/play/collide"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/sheet"
	"fio-editor/ui/internal/tileedit/internal/parts"
)

func collisionColor(kind document.Collision) document.Color {
	return [...]document.Color{
		{R: 150, G: 150, B: 150, A: 255}, {R: 255, G: 70, B: 70, A: 255}, {R: 255, G: 200, B: 40, A: 255}, {R: 255, G: 80, B: 220, A: 255},
	}[kind]
}

// toolButton returns a button that puts a value in current, and is on while it is there.
func toolButton[T comparable](e *editor, spec kit.ButtonSpec, current *T, value T) fyne.CanvasObject {
	spec.On = func() bool { return *current == value }
	spec.Run = func() {
		*current = value
		e.refresh()
	}
	return e.Kit.Button(spec)
}

func (e *editor) collisionPage() *page {
	// The brush is ShapedSolid while the pointer selects, since shapes cannot be painted.
	brush := document.ShapedSolid
	shapes := newShapeEditor(e)
	f := e.Kit.Form()
	f.LabelWidth = 96
	f.Row("On the sheet", kit.Row(2,
		toolButton(e, kit.ButtonSpec{Text: "Select"}, &brush, document.ShapedSolid), kit.Divider(),
		toolButton(e, kit.ButtonSpec{Text: "Solid", Tip: "Paint tiles solid"}, &brush, document.SolidTile),
		toolButton(e, kit.ButtonSpec{Text: "One-way", Tip: "Paint tiles that block only from above"}, &brush, document.OneWay),
		toolButton(e, kit.ButtonSpec{Text: "None", Tip: "Paint tiles passable"}, &brush, document.Passable)))
	f.Heading("Selection")
	f.Value("Tiles", e.selectionName)
	f.Choice("Collision", kit.Index(ofTiles(e, "collision", func(t *document.Tile) *document.Collision { return &t.Collision })), "None",
		"Solid", "One-way", "Shapes")
	e.actsRow(f)
	f.Row("Slopes", e.slopeButtons())
	f.Heading("Shapes")
	f.Add(kit.Row(2,
		toolButton(e, kit.ButtonSpec{Icon: themes.IconSelect, Tip: "Move and reshape"}, &shapes.tool, document.NoShape),
		toolButton(e, kit.ButtonSpec{Icon: themes.IconRectangle, Tip: "Draw a rectangle"}, &shapes.tool, document.RectShape),
		toolButton(e, kit.ButtonSpec{Icon: themes.IconEllipse, Tip: "Draw an ellipse"}, &shapes.tool, document.EllipseShape),
		toolButton(e, kit.ButtonSpec{Icon: themes.IconLine, Tip: "Draw a polygon"}, &shapes.tool, document.PolygonShape),
		kit.Divider(), e.Kit.Check("Snap to texels", kit.Bind(&shapes.snap)), kit.Spacer(),
		e.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconDuplicate, Tip: "Give these shapes to all selected tiles",
			Enabled: func() bool { return len(e.picked.Tiles) > 1 },
			Run: func() {
				e.changeTiles("Copy shapes", e.picked.Tiles, func(t *document.Tile) { edit.SetShapes(t, shapes.tile.Shapes) })
			},
		}),
		e.Kit.Button(kit.ButtonSpec{
			Icon: themes.IconDelete, Tip: "Delete the shape (Del)",
			Enabled: func() bool { return shapes.chosen >= 0 },
			Run:     shapes.remove,
		})))
	content := kit.Pad(7, 5, kit.Column(4, f.Object, kit.Grow(parts.Framed(shapes.surface)), kit.Sized(0, 36, parts.Muted(shapes.hint))))
	return &page{
		title: "Collision", content: content, key: shapes.key, decorate: e.drawCollision,
		show: func() {
			shapes.follow()
			content.Refresh()
		},
		hint: func() string {
			if brush == document.ShapedSolid {
				return selectingHint() + " Right-drag clears collision."
			}
			return "Drag over tiles to paint their collision. Right-drag clears it."
		},
		press: func(p sheet.Press) (func(sheet.Spot), bool) {
			kind := brush
			if p.Secondary {
				kind = document.Passable
			}
			if kind == document.ShapedSolid {
				return nil, false
			}
			paint := interpolateStroke(p.Spot, func(spots []sheet.Spot) {
				var ids []document.TileID
				for _, s := range spots {
					if id, ok := e.view.Model().Tile(s.Slot); ok {
						ids = append(ids, id)
					}
				}
				e.changeTiles("Paint collision", ids, func(t *document.Tile) { t.Collision = kind })
			})
			paint(p.Spot)
			return paint, true
		},
	}
}

// actsRow appends the choice of the classes that mean something to a player. Any other class stays.
func (e *editor) actsRow(f *kit.Form) {
	classes := []string{"", "hazard", "ladder", "water"}
	class := ofTiles(e, "tile class", func(t *document.Tile) *string { return &t.Class })
	f.Choice("Acts as", kit.Binding[int]{
		Get: func() (int, bool) {
			now, uniform := class.Get()
			return max(slices.IndexFunc(classes, func(c string) bool {
				return collide.NamedContents(c) == collide.NamedContents(now)
			}), 0), uniform
		},
		Set: func(i int) {
			for _, id := range e.picked.Tiles {
				if own := e.set.Tile(id).Class; own != "" && collide.NamedContents(own) == 0 {
					e.ShowError(fmt.Errorf("this would replace a tile's class %q; clear that on the Tile page first", own))
					return
				}
			}
			class.Set(classes[i])
		},
	}, "Nothing special", "Hazard", "Ladder", "Water").
		Help("A hazard hurts, a ladder is climbed, and water is swum in. It is kept as the tile's class")
}

func (e *editor) slopeButtons() fyne.CanvasObject {
	row := kit.Row(4)
	for _, slope := range edit.Slopes() {
		button := parts.NewSurface(e.Kit, func(to *image.RGBA) {
			box := to.Rect.Inset(3)
			drawShape(to, to.Rect, parts.TexelMapping{
				Origin: parts.Vec(box.Min), Scale: 1,
			}, slope.Shape(parts.Vec(box.Size())), collisionColor(document.ShapedSolid), 1)
		})
		button.TipAt = func(fyne.Position) string { return slope.Name }
		button.OnPress = func(document.Vec2, bool) (func(document.Vec2), func()) {
			e.changeTiles(slope.Name, e.picked.Tiles, func(t *document.Tile) {
				edit.SetShapes(t, []document.TileShape{slope.Shape(parts.Vec(e.pictures.Of(e.cell(t.ID)).Bounds().Size()))})
			})
			return nil, nil
		}
		row.Add(kit.Sized(26, 26, parts.Framed(button)))
	}
	return row
}

func (e *editor) drawCollision(to *image.RGBA, frame image.Rectangle, slot image.Point) {
	_, part := e.view.Model().Art(slot)
	frame = e.view.Model().Fitted(frame, slot)
	tile, mapping := e.tileIn(slot), parts.TexelMapping{Origin: parts.Vec(frame.Min), Scale: float64(frame.Dx()) / float64(part.Dx())}
	drawKind(to, frame, tile.Collision)
	if box := frame.Inset(2); collide.NamedContents(tile.Class) == collide.Hazard {
		lo, hi := parts.Vec(box.Min), parts.Vec(box.Max)
		parts.Stroke(to, frame, collisionColor(document.SolidTile), 2, []document.Vec2{lo, hi})
		parts.Stroke(to, frame, collisionColor(document.SolidTile), 2, []document.Vec2{{lo[0], hi[1]}, {hi[0], lo[1]}})
	}
	for _, s := range tile.Shapes {
		drawShape(to, frame, mapping, s, shapeColor(tile), 1.5)
	}
}

// shapeColor is grey for shapes that the tile's kind of collision leaves unused.
func shapeColor(t document.Tile) document.Color {
	if t.Collision == document.SolidTile {
		return collisionColor(document.Passable)
	}
	return collisionColor(t.Collision)
}

func drawKind(to *image.RGBA, frame image.Rectangle, kind document.Collision) {
	if kind == document.OneWay {
		frame.Max.Y = frame.Min.Y + max(frame.Dy()/4, 4)
	}
	if kind == document.OneWay || kind == document.SolidTile {
		sheet.Tint(to, frame.Inset(1), parts.Faded(collisionColor(kind), 90))
		parts.Border(to, frame.Inset(1), 2, collisionColor(kind))
	}
}

func drawShape(to *image.RGBA, clip image.Rectangle, mapping parts.TexelMapping, s document.TileShape, c document.Color, width float64) {
	outline := edit.ShapeOutline(s)
	if len(outline) == 0 {
		sheet.Tint(to, image.Rect(-2, -2, 3, 3).Add(parts.Floor(mapping.Pixel(s.Pos))).Intersect(clip), c)
		return
	}
	for i, p := range outline {
		outline[i] = mapping.Pixel(p)
	}
	if s.Shape.Closed() {
		parts.Fill(to, clip, parts.Faded(c, 90), outline)
		outline = append(outline, outline[0])
	}
	parts.Stroke(to, clip, c, width, outline)
}
