package views

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/prefs"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// MaxViews is how many views can show at once.
const MaxViews = 4

// layout is how one level's views are arranged and aimed.
type layout struct {
	count          int
	cameras        [MaxViews]camera.Camera
	modes          [MaxViews]viewport.Mode
	aimed          [MaxViews]bool // false until the camera has been pointed at the level
	splitX, splitY float32
	maximized      int // -1 for none
	current        int // the view last used
	// plane is the level's, as the cameras know it.
	plane document.Plane
}

// newLayout gives a level of tiles one large view, and any other four.
func newLayout(level *document.Level) *layout {
	l := &layout{count: MaxViews, splitX: 0.5, splitY: 0.5, maximized: -1, plane: level.Settings().Plane}
	kinds := [MaxViews]camera.Kind{camera.Perspective, camera.Top, camera.Front, camera.Side}
	flat := slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() || l.Kind == document.ImageLayer })
	outdoors := slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind == document.TerrainLayer })
	brushes, entities := 0, 0
	var start *document.Entity
	for o := range level.Walk(document.ID{}) {
		switch o := o.(type) {
		case *document.Brush:
			brushes++
		case *document.Entity:
			entities++
			if start == nil && classes.Read(level, o).Has(behavior.Start) {
				start = o
			}
		}
	}
	if flat && brushes < session.ManyBrushes || brushes == 0 && entities > 0 && !outdoors {
		plane := level.Settings().Plane
		l.count, kinds = 1, [MaxViews]camera.Kind{camera.FaceOn(plane), camera.Perspective, camera.Isometric, camera.FaceOn(1 - plane)}
	}
	if l.count == MaxViews && game.LooksLit(level) {
		l.modes[0] = viewport.Lit
	}
	for i, kind := range kinds {
		l.cameras[i] = camera.New(kind, image.Point{})
	}
	if outdoors { // so that the horizon shows
		l.cameras[0].Pitch = -14
	}
	// A Quake map is sealed, so from outside there is nothing to see.
	quake := start != nil && start.Class != classes.PlayerStart && len(level.Settings().Libraries) > 0
	if c := &l.cameras[0]; quake && c.Kind == camera.Perspective {
		c.Yaw = start.Yaw
		c.Pitch = -5
		c.Distance = 256
		l.aimed[0] = true
		_, _, forward := c.Basis()
		const ahead = 24 // so that the start's own model and box are behind the eye
		c.Target = start.Pos.Add(document.Vec3{0, 0, 32}).Add(forward.Mul(ahead + c.Distance))
	}
	return l
}

func (l *layout) restore(r prefs.Recent) {
	if len(r.Views) == 0 {
		return
	}
	l.count = min(len(r.Views), MaxViews)
	l.splitX = clampSplit(r.SplitX)
	l.splitY = clampSplit(r.SplitY)
	for i, v := range r.Views[:l.count] {
		kind := slices.IndexFunc(camera.Kinds(), func(k camera.Kind) bool { return k.String() == v.Kind })
		if kind < 0 || v.Zoom < camera.MinZoom/4 || v.Zoom > camera.MaxZoom || v.Distance <= 0 {
			continue
		}
		c := camera.New(camera.Kinds()[kind], image.Point{})
		c.Target = v.Target
		c.Zoom = v.Zoom
		c.Yaw = v.Yaw
		c.Pitch = v.Pitch
		c.Distance = v.Distance
		l.cameras[i], l.aimed[i] = c, true
		l.modes[i] = viewport.Modes()[max(slices.IndexFunc(viewport.Modes(), func(m viewport.Mode) bool {
			return m.String() == v.Mode
		}), 0)]
	}
}

func (l *layout) remembered(file string) prefs.Recent {
	r := prefs.Recent{File: file, SplitX: l.splitX, SplitY: l.splitY}
	for i, c := range l.cameras[:l.count] {
		if !l.aimed[i] {
			break
		}
		r.Views = append(r.Views, prefs.View{
			Kind: c.Kind.String(), Mode: l.modes[i].String(), Target: c.Target, Zoom: c.Zoom / c.Scale, Yaw: c.Yaw, Pitch: c.Pitch,
			Distance: c.Distance,
		})
	}
	return r
}

func clampSplit(v float32) float32 { return min(max(v, 0.1), 0.9) }

// frames divides r among the views, and returns where the upright and the level
// grip go. What does not show gets an empty rectangle.
func (l *layout) frames(r kit.Rect) (views [MaxViews]kit.Rect, upright, level kit.Rect) {
	if l.maximized >= 0 || l.count == 1 {
		views[max(l.maximized, 0)] = r
		return views, upright, level
	}
	whole := r
	left := r.CutLeft(float32(int(r.W * l.splitX)))
	upright = r.CutLeft(kit.GripWidth)
	if l.count == 2 {
		return [MaxViews]kit.Rect{left, r}, upright, level
	}
	height := float32(int(r.H * l.splitY))
	topRight := r.CutTop(height)
	level = r.CutTop(kit.GripWidth)
	if l.count == 3 {
		return [MaxViews]kit.Rect{left, topRight, r}, upright, level
	}
	topLeft := left.CutTop(height)
	left.CutTop(kit.GripWidth)
	level.X, level.W = whole.X, whole.W
	return [MaxViews]kit.Rect{topLeft, topRight, left, r}, upright, level
}
