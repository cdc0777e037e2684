package objecttool

import (
	"image"
	"image/draw"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

const (
	// maxGhosts is the largest selection whose ghosts are shown.
	maxGhosts    = 64
	ghostOpacity = 0.5
	// maxGhostPieces bounds the pictures of one ghost. With more, it has only its outline.
	maxGhostPieces = 512
)

// TravelGhosts shows each selected door, mover and button at the far end of its travel.
type TravelGhosts struct{}

// Mark implements [tool.Marker].
func (TravelGhosts) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	if len(ctl.Selection.IDs()) > maxGhosts {
		return
	}
	for _, id := range ctl.Selection.IDs() {
		if g, ok := ghostOf(ctl, id, view); ok && g.travel != (document.Vec3{}) {
			g.mark(marks, view)
		}
	}
}

// ghost is an entity that slides, as one view shows it.
type ghost struct {
	ctl    *tool.Controller
	entity *document.Entity
	slot   int32
	// shift is its layer's parallax.
	travel, shift document.Vec3
}

func ghostOf(ctl *tool.Controller, id document.ID, view pick.View) (ghost, bool) {
	e := ctl.Level().Entity(id)
	slot, drawn := ctl.Tables.Entities.Slot(id)
	if e == nil || !drawn {
		return ghost{}, false
	}
	travel, slides := edit.Travel(classes.Read(ctl.Level(), e))
	return ghost{ctl, e, slot, travel, view.Shift(ctl.Level().LayerOf(id).ID)}, slides
}

// center returns the middle of the entity where it rests.
func (g ghost) center() document.Vec3 { return g.ctl.Tables.Entities.Center[g.slot].Add(g.shift) }

func (g ghost) mark(marks *overlay.List, view pick.View) {
	level, rows := g.ctl.Level(), &g.ctl.Tables.Entities
	offset, plane := g.travel.Add(g.shift), level.LayerOf(g.entity.ID).Plane
	place := func(points []document.Vec2) (placed []document.Vec3) {
		for _, p := range points {
			placed = append(placed, g.entity.Pos.Add(offset).Add(plane.ToWorld(p)))
		}
		return placed
	}
	if rows.Class[g.slot]&projection.HasSprite != 0 {
		g.markPictures(marks, plane)
		corners := rows.Card[g.slot].Corners()
		marks.Outline(overlay.Hover, place(corners[:])...)
	} else if figure := rows.Figure[g.slot]; figure != nil {
		marks.Outline(overlay.Hover, place(figure.Outline)...)
	}
	for _, id := range level.Children(g.entity.ID) {
		if b := level.Brush(id); b != nil {
			markSolid(marks, b.Solid, offset, view)
		}
	}
	markDashes(marks, g.center(), g.travel, 5*mark.PointSize(view.Camera, g.center()))
}

func markSolid(marks *overlay.List, s document.Solid, offset document.Vec3, view pick.View) {
	for i, face := range s.Faces() {
		var corners []document.Vec3
		for _, p := range s.Polygon(i) {
			corners = append(corners, p.Add(offset))
		}
		marks.Outline(overlay.Hover, corners...)
		if normal, _ := face.Plane(); len(corners) > 0 && normal.Dot(mark.LineOfSight(view.Camera, corners[0])) < -1e-6 {
			marks.Fill(overlay.Hover, corners...)
		}
	}
}

// markDashes draws a broken line along a way.
func markDashes(marks *overlay.List, from, way document.Vec3, dash float64) {
	const mostDashes = 100
	count := math.Min(math.Ceil(way.Len()/dash/2), mostDashes)
	for i := 0.0; i < count; i++ {
		marks.Lines = append(marks.Lines, overlay.Line{
			From: from.Add(way.Mul(i / count)), To: from.Add(way.Mul((i + 0.55) / count)), Role: overlay.Hover, Width: 2,
		})
	}
}

func (g ghost) markPictures(marks *overlay.List, plane document.Plane) {
	rows, art := &g.ctl.Tables.Entities, &g.ctl.Tables.Art
	pieces := rows.Pieces[g.slot]
	if len(pieces) == 0 {
		pieces = []projection.Piece{{Look: rows.Look[g.slot], Card: rows.Card[g.slot]}}
	}
	if len(pieces) > maxGhostPieces {
		return
	}
	at := g.entity.Pos.Add(g.travel).Add(g.shift)
	for _, piece := range pieces {
		marks.Pictures = append(marks.Pictures, overlay.Picture{
			Corner: at.Add(plane.ToWorld(piece.Card.Corner)), U: plane.ToWorld(piece.Card.U), V: plane.ToWorld(piece.Card.V),
			Image: ghostImages.In(g.ctl).of(art, piece.Look), Part: [4]float32{0, 0, 1, 1}, Opacity: ghostOpacity,
		})
	}
}

// imageCache gives the same image for the same texels, so that views need not upload it again.
type imageCache struct{ images map[imageKey]*image.RGBA }

type imageKey struct {
	source  *asset.Image
	rect    image.Rectangle
	palette document.PaletteKey
}

var ghostImages = &tool.State[imageCache]{}

func (c *imageCache) of(art *projection.Art, look projection.Look) *image.RGBA {
	region := &art.Regions[look.Region()]
	key := imageKey{art.Pictures[region.Picture].Image, region.Rect, look.Palette()}
	if c.images[key] == nil {
		if c.images == nil || len(c.images) > 2*maxGhostPieces {
			c.images = map[imageKey]*image.RGBA{}
		}
		texels := art.Texels(look)
		c.images[key] = image.NewRGBA(texels.Rect)
		draw.Draw(c.images[key], texels.Rect, texels, image.Point{}, draw.Src)
	}
	return c.images[key]
}
