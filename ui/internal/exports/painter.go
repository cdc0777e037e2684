package exports

import (
	"image"

	"fio-editor/internal/base/panics"
	"fio-editor/internal/export/mapview"
	"fio-editor/projection"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/jobs"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// Painter draws for an export that runs on a worker. GL belongs to the main thread,
// so each piece is drawn there, with the window's own work in between.
type Painter struct {
	jobs   *jobs.Runner
	exited <-chan struct{}
	drawer mapview.Drawer
	used   bool
}

// NewPainter is called on the main thread, and the painter's methods on one worker.
func NewPainter(e *app.Env) *Painter {
	return &Painter{jobs: e.Work.Jobs, exited: e.Exited(), drawer: mapview.Drawer{Start: viewport.Hosted}}
}

// Draw is a [mappicture.DrawView].
func (p *Painter) Draw(t *projection.Tables, c camera.Camera) (*image.RGBA, error) {
	p.used = true
	var picture *image.RGBA
	done := make(chan error, 1)
	go p.jobs.Post(func() { // a window that is closing takes no more
		done <- panics.Catch(func() (err error) {
			picture, err = p.drawer.Draw(t, c)
			return err
		})
	})
	select {
	case err := <-done:
		return picture, err
	case <-p.exited:
		return nil, jobs.ErrCancelled
	}
}

// Close frees what the drawing took.
func (p *Painter) Close() {
	if p.used {
		go p.jobs.Post(p.drawer.Close)
	}
}
