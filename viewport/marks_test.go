package viewport

import (
	"image"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

func TestOverlayLinesAreWholePixelsWideAtEachScale(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct {
		scale float64
		width float32
		want  int
	}{{1, 0, 1}, {2, 0, 2}, {1, 3, 3}, {2, 2, 4}} {
		r.Camera.Scale = c.scale
		r.Overlay = &overlay.List{
			Lines: []overlay.Line{{From: d.Vec3{-1e7, -40.3, 0}, To: d.Vec3{1e7, -40.3, 0}, Role: overlay.Danger, Width: c.width}},
		}
		m := r.draw()
		lit, _ := where(m, isNot(black))
		if full, _ := where(m, is(r.Colors.Roles[overlay.Danger])); full != 128*c.want || lit != full {
			t.Errorf("%+v: %d pixels are lit and %d fully", c, lit, full)
		}
	}
}

func TestALineThatPassesTheEyeIsCutThere(t *testing.T) {
	r := newRig(t)
	r.look(camera.Perspective, d.Vec3{})
	r.Camera.Yaw = 90
	r.Overlay = &overlay.List{Lines: []overlay.Line{{From: d.Vec3{0, -5000, 0}, Width: 2}}}
	if _, around := where(r.draw(), isNot(black)); around.Max.Y != 128 || around.Min.Y < 62 || around.Dx() > 4 {
		t.Errorf("it covers %v", around)
	}
}

func TestTrianglesGhostsAndLabels(t *testing.T) {
	r := newRig(t)
	layer := r.Layer(d.TileLayer)
	r.Overlay = &overlay.List{Ghost: overlay.Ghost{Layer: layer.ID, Cells: []d.PlacedCell{{At: image.Pt(2, 0), Cell: drawtest.RedTile}}}}
	r.Overlay.Fill(overlay.Hover, d.Vec3{}, d.Vec3{16, 0, 0}, d.Vec3{0, -16, 0})
	r.want("marks", pixels{{2, 2}: shaded(r.Colors.Roles[overlay.Hover], 0.25), {14, 14}: black, {40, 8}: shaded(red, 0.7)})

	var sizes []image.Point
	for _, kind := range []camera.Kind{camera.Top, camera.Perspective} {
		for _, scale := range []float64{1, 2} {
			r.look(kind, d.Vec3{})
			r.Camera.Scale, r.Overlay = scale, &overlay.List{Labels: []overlay.Label{{Text: "64 × 8"}}}
			_, around := where(r.draw(), func(c d.Color) bool { return c.R > 128 })
			sizes = append(sizes, around.Size())
			if !image.Pt(64, 64).In(around) {
				t.Errorf("%v: the label covers %v", kind, around)
			}
		}
	}
	if sizes[0] != sizes[2] || sizes[1] != sizes[3] || sizes[1].X < 2*sizes[0].X-3 {
		t.Errorf("labels at scales 1 and 2, flat and in 3D, are %v", sizes)
	}
}

func TestTheWorldGridThinsOutAndMarksTheAxes(t *testing.T) {
	r := newRig(t)
	r.GridStep = 16
	r.look(camera.Top, d.Vec3{})
	for zoom, want := range map[float64]int{1: 8, 2: 4, 1.0 / 64: 16} {
		r.Camera.Zoom = zoom
		if lines := countRow(r.draw(), 3); lines != want {
			t.Errorf("zoom %v: %d lines", zoom, lines)
		}
	}
	r.want("axes", pixels{{3, 64}: shaded(r.Colors.Roles[overlay.AxisX], 0.6), {64, 3}: shaded(r.Colors.Roles[overlay.AxisY], 0.6)})
	r.look(camera.Perspective, d.Vec3{})
	r.Camera.Pitch = -15
	if _, around := where(r.draw(), isNot(black)); around.Min.Y < 32 || around.Max.Y != 128 {
		t.Errorf("the ground grid covers %v", around)
	}
}

// countRow returns how many pixels of a row are not black.
func countRow(m *image.RGBA, y int) (n int) {
	for x := range m.Rect.Dx() {
		if colorAt(m, image.Pt(x, y)) != black {
			n++
		}
	}
	return n
}

func TestTheCellGridFollowsEveryKindOfGrid(t *testing.T) {
	for _, g := range []d.Grid{{}, {Kind: d.Isometric}, {Kind: d.Staggered}, {Kind: d.Hexagonal, HexSide: 16, StaggerX: true}} {
		r := newRig(t)
		g.Cell = image.Pt(32, 32)
		r.GridStep, r.CellGrid = 1, r.Layer(d.TileLayer, func(l *d.Layer) { l.Grid = g }).ID
		m, cell := r.draw(), g.CellAt(d.Vec2{70, 70})
		pixel := func(p d.Vec2) d.Color { return colorAt(m, image.Pt(int(p[0]), int(p[1]))) }
		outline := g.AppendOutline(nil, cell)
		for i, p := range outline {
			middle := p.Add(outline[(i+1)%len(outline)]).Mul(0.5)
			if pixel(middle) == black || pixel(middle.Add(g.Center(cell)).Mul(0.5)) != black {
				t.Errorf("%+v: edge %d of cell %v is missing, or the cell is not clear", g, i, cell)
			}
		}
	}
}

func TestTheLevelsBackgroundIsTheGroundFaceOn(t *testing.T) {
	r := newRig(t)
	drawtest.Change(r.Stage, r.Level.Settings(), func(s *d.Settings) { s.Background = blue })
	r.want("top", pixels{{0, 0}: blue})
	r.look(camera.Front, d.Vec3{})
	r.want("front", pixels{{0, 0}: black})
}
