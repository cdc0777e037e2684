package thumbnail

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/contents"
)

// maxRooms is how many rooms of a world are drawn. The others are plain rectangles.
const maxRooms = 48

var (
	roomColor  = image.NewUniform(color.NRGBA{R: 74, G: 85, B: 104, A: 255})
	blankColor = image.NewUniform(color.NRGBA{R: 128, G: 128, B: 128, A: 56})
)

// File draws a file of a project. It returns nil for one that has nothing to show.
func File(reader *contents.Reader, f contents.File, art Art, size image.Point) (image.Image, error) {
	d, err := reader.Read(f)
	if err != nil || len(d.Parts) == 0 && d.World == nil {
		return nil, err
	}
	// It is drawn larger and then shrunk, which smooths it.
	large := image.NewRGBA(image.Rectangle{Max: size.Mul(3)})
	switch f.Kind {
	case contents.World:
		drawWorld(large, reader, d, art)
	case contents.Level, contents.Prefab:
		level := d.Parts[0].Level
		draw.Draw(large, large.Rect, image.NewUniform(level.Settings().Background), image.Point{}, draw.Src)
		s := newScene(level, level, art)
		s.paint(large, fitting(s.bounds, large.Rect.Size()))
	case contents.Tileset:
		drawTileset(large, d.Parts[0].Level, art)
	case contents.Rules:
		drawRules(large, d.Parts[0].Level.RuleSets()[0].Rules)
	case contents.Project:
		return nil, nil
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(out, out.Rect, large, large.Rect, draw.Src, nil)
	return out, nil
}

func boxOf(r image.Rectangle) document.Box {
	return document.Box{Min: document.Vec3{float64(r.Min.X), float64(r.Min.Y)}, Max: document.Vec3{float64(r.Max.X), float64(r.Max.Y)}}
}

func drawWorld(to *image.RGBA, reader *contents.Reader, d *contents.Document, art Art) {
	fit := fitting(boxOf(d.World.Bounds()), to.Rect.Size())
	for i, room := range d.World.Rooms {
		box := boxOf(room.Rect)
		lo, hi := fit.Mul3x1(box.Min.Vec2().Vec3(1)), fit.Mul3x1(box.Max.Vec2().Vec3(1))
		frame, _ := to.SubImage(image.Rect(int(lo[0]), int(lo[1]), int(hi[0]), int(hi[1]))).(*image.RGBA)
		draw.Draw(frame, frame.Rect, roomColor, image.Point{}, draw.Src)
		if i >= maxRooms || frame.Rect.Empty() {
			continue
		}
		if level := levelOf(reader, d, room); level != nil {
			draw.Draw(frame, frame.Rect, image.NewUniform(level.Settings().Background), image.Point{}, draw.Over)
			newScene(level, level, art).paint(frame, fit.Mul3(mgl64.Translate2D(float64(room.Offset().X), float64(room.Offset().Y))))
		}
	}
}

// levelOf returns nil for a room that cannot be read.
func levelOf(reader *contents.Reader, d *contents.Document, room world.Room) *document.Level {
	for _, part := range d.Parts {
		if part.Room.ID == room.ID {
			return part.Level
		}
	}
	own, err := reader.Read(contents.File{Path: room.File, Kind: contents.Level})
	if err != nil {
		return nil
	}
	return own.Parts[0].Level
}

// drawTileset draws the sheet, or the first pictures of a collection side by side.
func drawTileset(to *image.RGBA, level *document.Level, art Art) {
	const most = 3
	ts, s := level.Tileset(1), newScene(level, level, art)
	pictures := []document.Path{ts.Image}
	for i := 0; ts.IsCollection() && i < min(len(ts.Tiles), most); i++ {
		pictures = append(pictures, ts.Tiles[i].Image)
	}
	var at document.Vec3
	for _, picture := range pictures {
		p := s.sprite(picture, image.Rectangle{}, at, document.Vec2{0, 1}, document.Vec2{}, mgl64.Ident2())
		s.include(p)
		s.parts = append(s.parts, part{paint: p.paint})
		at[0] += float64(p.part.Dx())
	}
	s.paint(to, fitting(s.bounds, to.Rect.Size()))
}

// drawRules draws the patterns of the first rules. What one forbids is a smaller square.
func drawRules(to *image.RGBA, rules document.Rules) {
	const columns, rows = 3, 2
	slot, n := image.Pt(to.Rect.Dx()/columns, to.Rect.Dy()/rows), 0
	for _, r := range rules.All() {
		if n == columns*rows {
			return
		}
		corner, side := image.Pt(n%columns*slot.X, n/columns*slot.Y), min(slot.X, slot.Y)*7/8/r.Size
		for i, c := range r.Pattern {
			cell := image.Rect(0, 0, side-1, side-1).Add(corner).Add(image.Pt(i%r.Size, i/r.Size).Mul(side))
			draw.Draw(to, cell, blankColor, image.Point{}, draw.Src)
			if c.Not {
				cell = cell.Inset(side / 3)
			}
			if c.Kind != document.Ignored {
				draw.Draw(to, cell, image.NewUniform(edit.ValueColor(int(c.Value))), image.Point{}, draw.Src)
			}
		}
		n++
	}
}
