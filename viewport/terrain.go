package viewport

import (
	"fio-editor/internal/terrain"
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
	"fio-editor/viewport/internal/scene"
)

// uploadTerrain spends what is left of the frame's budget of each terrain layer.
// With f.AwaitTerrain it goes on until the view has all that it wants.
func (r *Renderer) uploadTerrain(t *projection.Tables, view *scene.View, f *Frame) {
	r.device.FreeTiles()
	for l := range t.TerrainLayers() {
		s := l.Land.Streamer
		s.Upload(r.device.UploadTile)
		if !f.AwaitTerrain || f.MapOnly {
			continue
		}
		var viewer terrain.Viewer
		s.Complete(func() {
			r.device.FreeTiles()
			s.Upload(r.device.UploadTile)
			s.Draw(&viewer, batch.TerrainView(view, new(scene.Frustum), l, r.quality.tier()))
		})
		viewer.Release()
	}
}
