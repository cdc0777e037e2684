package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"path/filepath"
	"strconv"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/export/mappicture"
	"fio-editor/internal/testkit/ldtktest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// TestLDtkProjectsLookAsTheirJSONSays paints each project's backgrounds and tiles
// one by one in the order of its file, and compares that with the level saved as .fio.
func TestLDtkProjectsLookAsTheirJSONSays(t *testing.T) {
	r, err := viewport.Headless()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	view := r.NewView()
	ldtktest.Each(t, "../../io/ldtk/testdata/features.ldtk", func(t *testing.T, file string) {
		saved := filepath.Join(t.TempDir(), "saved.fio")
		if err := levelfile.Save(mustOpen(t, file), saved); err != nil {
			t.Fatal(err)
		}
		level, library := mustOpen(t, saved), assets.New()
		for _, l := range level.Layers() {
			if l.Kind == document.ObjectLayer || l.Kind == document.ValueLayer {
				hidden := document.Copy(l)
				hidden.Hidden = true
				level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: l.ID, Old: l, New: hidden}}})
			}
		}
		tables := projection.New(library)
		tables.Reconcile(level, level.Everything())
		got, err := renderLook{}.picture(view, tables, "map", image.Point{})
		if err != nil {
			t.Fatal(err)
		}
		p := ldtkPainter{t, library, image.NewRGBA(mappicture.Frame(tables)), map[int]bool{}}
		for _, l := range ldtktest.Levels(t, file) {
			if !l.Area().In(p.Rect) {
				t.Errorf("a level at %v is not within the picture %v", l.Area(), p.Rect)
			}
			p.level(l, filepath.Dir(file))
		}
		wrong := 0
		for i := 0; i < len(p.Pix); i += 4 {
			for k := i; k < i+4 && !p.unsure[i]; k++ {
				if max(p.Pix[k], got.Pix[k])-min(p.Pix[k], got.Pix[k]) > 3 { // translucent layers round differently
					wrong++
					if wrong < 4 {
						t.Errorf("pixel %v is %v, not %v",
							p.Rect.Min.Add(image.Pt(i/4%p.Rect.Dx(), i/4/p.Rect.Dx())), got.Pix[i:i+4], p.Pix[i:i+4])
					}
					break
				}
			}
		}
		t.Logf("%d of %d pixels differ", wrong, len(p.Pix)/4)
	})
}

type ldtkPainter struct {
	t       *testing.T
	library *assets.Library
	*image.RGBA
	// unsure holds the offsets of the pixels whose middle lies between two texels of a scaled image.
	unsure map[int]bool
}

func (p ldtkPainter) image(file string) image.Image {
	m, err := p.library.Image(document.PathOf(file))
	if err != nil {
		p.t.Fatal(err)
	}
	return m.RGBA
}

func (p ldtkPainter) dot(at image.Point, c color.Color, opacity float64) {
	draw.DrawMask(p.RGBA, document.CellRect(at), image.NewUniform(c), at, image.NewUniform(color.Alpha16{A: uint16(opacity * 0xffff)}),
		at, draw.Over)
}

func (p ldtkPainter) level(l ldtktest.Level, dir string) {
	rgb, _ := strconv.ParseUint(l.Color[1:], 16, 24)
	draw.Draw(p.RGBA, l.Area(), image.NewUniform(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}), image.Point{}, draw.Src)
	if l.BgRelPath != "" {
		m := p.image(filepath.Join(dir, l.BgRelPath))
		var tie bool
		texel := func(axis, at, extent, side int, pivot float64) int {
			if l.BgPos == "Repeat" {
				return (at - int(pivot*float64(extent-side)) + side*extent) % side
			}
			v := (float64(at)+0.5-l.Placed.TopLeftPx[axis])/l.Placed.Scale[axis] + l.Placed.CropRect[axis]
			tie = tie || math.Abs(v-math.Round(v)) < 0.01
			return int(v)
		}
		for i := range l.PxWid * l.PxHei {
			x, y := i%l.PxWid, i/l.PxWid
			p.dot(l.Area().Min.Add(image.Pt(x, y)),
				m.At(texel(0, x, l.PxWid, m.Bounds().Dx(), l.BgPivotX), texel(1, y, l.PxHei, m.Bounds().Dy(), l.BgPivotY)), 1)
			p.unsure[p.PixOffset(l.WorldX+x, l.WorldY+y)], tie = tie, false
		}
	}
	for _, layer := range l.LayerInstances {
		if layer.Visible != nil && !*layer.Visible {
			continue
		}
		for _, tile := range layer.Tiles {
			m, size := p.image(tile.File), tile.From.Size()
			for i := range size.X * size.Y {
				to := image.Pt(i%size.X, i/size.X)
				from := to
				if tile.FlipX {
					from.X = size.X - 1 - to.X
				}
				if tile.FlipY {
					from.Y = size.Y - 1 - to.Y
				}
				p.dot(tile.To.Min.Add(to), m.At(tile.From.Min.X+from.X, tile.From.Min.Y+from.Y), tile.Opacity)
			}
		}
	}
}
