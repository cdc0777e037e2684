// Package viewport draws a level's tables with OpenGL 3.3 and hands back
// images, so it needs no window of its own and knows no toolkit.
//
// A renderer, its views and the tables that they draw belong to one goroutine.
package viewport

import (
	"fio-editor/projection"
	"fio-editor/viewport/internal/batch"
	"fio-editor/viewport/internal/glctx"
	"fio-editor/viewport/internal/gpu"
)

// Renderer is one OpenGL context, shared by any number of views and levels.
type Renderer struct {
	context *glctx.Context // nil once closed
	device  *gpu.Device
	levels  map[*projection.Tables]*gpu.Level
	// pieceSide is the largest side that is drawn at once.
	pieceSide int
	quality   Quality
}

// Quality says how much work a picture may take.
type Quality uint8

// The qualities.
const (
	Fast Quality = iota // for a machine with no GPU
	Fine
)

func (q Quality) tier() batch.Tier {
	if q == Fast {
		return batch.Tier{Lamps: 64, Casters: 4, LampMap: 256, SunMap: 1024, Portals: 2, PortalDepth: 1, TerrainCells: 16}
	}
	return batch.Tier{Lamps: 96, Casters: 8, LampMap: 512, SunMap: 2048, Fine: true, Portals: 6, PortalDepth: 3, TerrainCells: 32}
}

// Quality is at first Fast if the driver draws with the CPU, and otherwise Fine.
func (r *Renderer) Quality() Quality { return r.quality }

// Software reports whether the driver draws with the CPU.
func (r *Renderer) Software() bool { return r.device.Software }

// SetQuality changes the quality of all views.
func (r *Renderer) SetQuality(q Quality) { r.quality = q }

// Hosted returns a renderer for a program that runs GLFW, such as a Fyne one.
// It is made and used on the main thread, and every call leaves the host's
// context current.
func Hosted() (*Renderer, error) { return newRenderer(glctx.Hosted()) }

// Headless returns a renderer for a program with no window. On Linux it needs no
// display; elsewhere it is made and used on the main thread.
func Headless() (*Renderer, error) { return newRenderer(glctx.Headless()) }

func newRenderer(context *glctx.Context, err error) (*Renderer, error) {
	if err != nil {
		return nil, err
	}
	r := &Renderer{context: context, levels: map[*projection.Tables]*gpu.Level{}}
	if contextErr := context.Do(func() { r.device, err = gpu.NewDevice() }); contextErr != nil {
		err = contextErr
	}
	if err != nil {
		context.Close()
		return nil, err
	}
	r.pieceSide = min(r.device.MaxSide, 4096)
	if !r.device.Software {
		r.quality = Fine
	}
	return r, nil
}

// do calls f with the context current. It does nothing when the context is
// closed or lost, which leaves a view with the picture that it had.
func (r *Renderer) do(f func()) {
	if r.context != nil {
		_ = r.context.Do(f)
	}
}

// Release frees what was kept for drawing t. Drawing t again is allowed.
func (r *Renderer) Release(t *projection.Tables) {
	if level := r.levels[t]; level != nil {
		r.do(level.Delete)
		delete(r.levels, t)
	}
}

// Close frees the context and all that its views and levels hold in it.
func (r *Renderer) Close() {
	if r.context != nil {
		r.context.Close()
	}
	r.context, r.levels = nil, nil
}

// NewView returns a view that has drawn nothing yet.
func (r *Renderer) NewView() *View { return &View{renderer: r} }
