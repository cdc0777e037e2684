package views

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/tool/groundtool"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/bake"
	"fio-editor/projection"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// caption is the lines about terrain in the corner of a view.
type caption struct {
	status, credit string
	failing        bool
	// buried is set while the view's eye is under the ground.
	buried bool
}

// followTerrain starts a frame of the terrain in front; while it is played, the run does.
func (a *Area) followTerrain(d *workspace.Doc) {
	var sum terrain.Status
	var seen []*terrain.Streamer
	var next caption
	for l := range d.Tables.TerrainLayers() {
		s := l.Land.Streamer
		if credit := d.Level().Layer(l.ID).Land.Attribution; next.credit == "" {
			next.credit = credit
		} else if credit != "" && credit != next.credit {
			next.credit += " · " + credit
		}
		if slices.Contains(seen, s) {
			continue
		}
		seen = append(seen, s)
		if a.tables() == d.Tables && s.Update() {
			a.Redraw()
		}
		status := s.Status()
		sum.Loading += status.Loading
		sum.Resident += status.Resident
		sum.Failed += status.Failed
		sum.Bytes += status.Bytes
	}
	if seen != nil {
		next.status, next.failing = fmt.Sprintf("Tiles: %d loading, %d resident, %d failed", sum.Loading, sum.Resident, sum.Failed),
			sum.Failed > 0
		if a.TerrainDetail {
			next.status += fmt.Sprintf(", %d MiB", sum.Bytes>>20)
		}
	}
	first := a.panes[max(a.layout().maximized, 0)]
	if c := first.camera(); seen != nil && c.Kind == camera.Perspective {
		ground, ok := d.Tables.TerrainUnder(c.Eye())
		next.buried = ok && c.Eye()[2] < ground[2]
	}
	if next != a.caption {
		a.caption, a.moved = next, true // marks that lie on the ground may have moved
		first.Refresh()
	}
}

// drawCaption writes into the bottom right corner of the first view that shows.
func (p *pane) drawCaption(pen *kit.Pen, r kit.Rect) {
	c := p.area.caption
	if p.index != max(p.area.layout().maximized, 0) {
		return
	}
	r = r.Inset(4, 4)
	line := func(text string, color fyne.ThemeColorName) {
		if text == "" {
			return
		}
		style := kit.Style{Color: color, Size: 11}
		row := r.CutBottom(18)
		chip := row.CutRight(min(style.Width(text)+14, row.W))
		p.drawChip(pen, chip)
		pen.Text(chip.Inset(6, 0), text, style)
		r.CutBottom(2)
	}
	line(c.credit, kit.Muted)
	line(c.status, map[bool]fyne.ThemeColorName{false: kit.Muted, true: kit.WarningColor}[c.failing])
	if c.buried {
		line("Under the terrain. Q flies up", kit.WarningColor)
	}
}

// markBakedArea outlines, on the ground, what an export takes of the active layer. It keeps out of the way of the brushes for the ground.
func markBakedArea(marks *overlay.List, d *workspace.Doc, kind camera.Kind) {
	l := d.Layer()
	if kind == camera.Front || kind == camera.Side || d.Active().Section == groundtool.Sculpt.Section ||
		l == nil || l.Kind != document.TerrainLayer || l.Land.Single() || len(d.Selection.IDs()) > 0 {
		return
	}
	row, area := d.Tables.Layer(l.ID), bake.Area(l.Land)
	if !row.Shows() {
		return
	}
	const steps = 32
	corners := [...]document.Vec2{area.Min, {area.Max[0], area.Min[1]}, area.Max, {area.Min[0], area.Max[1]}, area.Min}
	var around []document.Vec3
	for i := range 4 * steps {
		from, to := corners[i/steps], corners[i/steps+1]
		at := row.Land.ToWorld(from.Add(to.Sub(from).Mul(float64(i%steps)/steps)), l.Land.Datum)
		if ground, ok := row.Land.Under(at); ok {
			at = ground
		}
		around = append(around, at)
	}
	marks.Outline(overlay.Guide, around...)
	marks.Labels = append(marks.Labels, overlay.Label{At: around[2*steps+steps/2], Text: "Baked area"})
}

// flySpeed is in units a second. Far from terrain it is more, so that the ground still moves.
func (a *Area) flySpeed(eye document.Vec3) float64 {
	return a.prefs.FlySpeed * max(1, terrainDistance(a.work.Doc().Tables, eye)/600)
}

// terrainDistance is the height over the ground, or beside its edge the way to it. Without terrain it is 0.
func terrainDistance(t *projection.Tables, eye document.Vec3) (distance float64) {
	if ground, ok := t.TerrainUnder(eye); ok {
		return math.Abs(eye[2] - ground[2])
	}
	for l := range t.TerrainLayers() {
		box, way := t.LayerBounds(l), document.Vec3{}
		for axis := range way {
			way[axis] = max(box.Min[axis]-eye[axis], eye[axis]-box.Max[axis], 0)
		}
		if distance == 0 || way.Len() < distance {
			distance = way.Len()
		}
	}
	return distance
}

// skim keeps a camera that has flown from above the ground out of it. One that was under it is left there.
func skim(c *camera.Camera, from document.Vec3, terrainUnder func(document.Vec3) (document.Vec3, bool)) {
	const clearance = 48
	before, wasOver := terrainUnder(from)
	if now, isOver := terrainUnder(c.Eye()); wasOver && isOver && from[2] >= before[2] {
		c.Target[2] += max(now[2]+min(clearance, from[2]-before[2])-c.Eye()[2], 0)
	}
}
