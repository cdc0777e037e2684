package menus

import (
	"fmt"
	"image"
	"image/color"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// resizeDialog is the state of the Resize dialog.
type resizeDialog struct {
	old image.Rectangle
	// offset is where the old corner lies in the new level.
	size, offset image.Point
	anchor       image.Point // from 0 to 2 on each axis
	infinite     bool
	// art shows the old level, where its cells make a rectangle; it may be nil.
	art fyne.CanvasObject
}

func (r *resizeDialog) anchorAt(anchor image.Point) {
	spare := r.size.Sub(r.old.Size())
	r.anchor, r.offset = anchor, image.Pt(spare.X*anchor.X/2, spare.Y*anchor.Y/2)
}

// frame returns the new level in the cells of the old.
func (r *resizeDialog) frame() image.Rectangle {
	return image.Rectangle{Max: r.size}.Add(r.old.Min.Sub(r.offset))
}

func (r *resizeDialog) draw(p *kit.Pen, area kit.Rect) {
	p.Fill(area, kit.InputBackground)
	all := r.old.Union(r.frame())
	scale := min((area.W-16)/float32(all.Dx()), (area.H-16)/float32(all.Dy()))
	whole := area.Centered(float32(all.Dx())*scale, float32(all.Dy())*scale)
	place := func(c image.Rectangle) kit.Rect {
		c = c.Sub(all.Min)
		return kit.Rect{
			X: whole.X + float32(c.Min.X)*scale, Y: whole.Y + float32(c.Min.Y)*scale, W: max(float32(c.Dx())*scale, 1),
			H: max(float32(c.Dy())*scale, 1),
		}
	}
	if r.art != nil {
		p.Child(place(r.old), r.art)
	} else {
		p.Fill(place(r.old), kit.Muted)
	}
	kept := r.old.Intersect(r.frame())
	if kept.Empty() {
		kept = image.Rectangle{Min: r.old.Min, Max: r.old.Min}
	}
	for _, lost := range []image.Rectangle{
		image.Rect(r.old.Min.X, r.old.Min.Y, r.old.Max.X, kept.Min.Y), image.Rect(r.old.Min.X, kept.Max.Y, r.old.Max.X, r.old.Max.Y),
		image.Rect(r.old.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, r.old.Max.X, kept.Max.Y),
	} {
		if !lost.Empty() {
			p.Paint(place(lost), color.NRGBA{R: 70, A: 190})
		}
	}
	p.Outline(place(r.frame()), kit.Accent)
}

// resizePreview draws the old level over the new one. A click chooses the anchor.
type resizePreview struct {
	kit.Widget
	clicked func(third image.Point)
}

func (p *resizePreview) Tapped(e *fyne.PointEvent) {
	p.clicked(image.Pt(int(3*e.Position.X/p.Size().Width), int(3*e.Position.Y/p.Size().Height)))
}

func (m levelMenu) askResize() {
	level := m.Doc().Level()
	r := &resizeDialog{old: edit.Extent(level), infinite: level.Settings().Bounds.Empty()}
	if r.old.Empty() {
		r.old = image.Rect(0, 0, 32, 32)
	}
	r.size = r.old.Size()
	if level.Settings().Grid.Kind != document.Isometric {
		r.art = m.Views.Picture(r.old)
	}
	form := m.Kit.Form()
	resized := func() {
		r.infinite = false
		r.anchorAt(r.anchor)
		form.Update()
	}
	form.Numbers("Size in cells", "W H", kit.Range{Min: 1, Max: workspace.MaxBoundedSide, Whole: true},
		kit.Float(kit.Bind(&r.size.X, resized)), kit.Float(kit.Bind(&r.size.Y, resized)))
	form.Numbers("Move content", "X Y", kit.Range{Min: -workspace.MaxBoundedSide, Max: workspace.MaxBoundedSide, Whole: true},
		kit.Float(kit.Bind(&r.offset.X, form.Update)), kit.Float(kit.Bind(&r.offset.Y, form.Update)))
	form.Row("", m.Kit.Check("Infinite", kit.Bind(&r.infinite)))
	picture := &resizePreview{clicked: func(third image.Point) {
		r.anchorAt(third)
		form.Update()
	}}
	picture.Init(picture, kit.Fixed(0, 130), r.draw)
	form.Add(picture)
	form.Note(fmt.Sprintf("It is now %d × %d. Click a side, a corner or the middle of the picture to keep the content there. "+
		"Tiles outside the blue frame are erased, and objects move with the tiles.", r.old.Dx(), r.old.Dy()))
	m.Kit.Dialog(kit.DialogSpec{Title: "Resize the level", Body: form.Object, Size: fyne.NewSize(380, 0), Answers: []kit.Answer{
		kit.Cancel(), {Title: "Resize", Run: func() error {
			if r.infinite {
				return command.MakeInfinite(m.Doc().Session)
			}
			return m.showWholeLevelAfter(command.Reframe(m.Doc().Session, r.frame(), "Resize"))
		}},
	}})
	kit.EditFirst(form.Object)
}
