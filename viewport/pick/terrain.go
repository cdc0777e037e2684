package pick

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
	"fio-editor/projection"
)

// terrain returns where the line of sight meets a terrain layer, as far as that is loaded.
func (p *probe) terrain(l *projection.Layer) (Hit, bool) {
	low, high, ok := l.Land.Streamer.HeightRange()
	if !ok || p.EdgeOn(document.Floor) {
		return Hit{}, false
	}
	lowered, raised := l.Land.Edits.Range()
	surface := l.Land.Surface()
	point, ok := surface.Cast(edits.Ray(p.ray), low+lowered, high+raised, true)
	// Things stand upright on the terrain, whatever its slope, and at a whole height.
	point[2] = math.Round(point[2])
	return Hit{ID: l.ID, Point: point, Normal: document.Vec3{0, 0, 1}, Face: -1}, ok
}
