package ui

import (
	"image"
	"io"
	"path/filepath"

	"fio-editor/internal/engines"
	"fio-editor/internal/mappicture"
	"fio-editor/projection"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

func writeForEngines(to io.Writer, e export) ([]string, error) {
	return engines.Write(to, engines.Export{Level: e.level, Assets: e.assets, Source: e.source, File: e.file})
}

// exportPicture draws the whole map as render does. GL belongs to the main thread,
// so it is drawn there in pieces, with the window's own work in between.
func (s *shell) exportPicture(e export) error {
	renderer, err := viewport.Hosted()
	if err != nil {
		return err
	}
	renderer.SetQuality(viewport.Fine)
	view, tables := renderer.NewView(), projection.New(e.assets)
	var painting *mappicture.Painting
	failed := func(err error) { s.kit.Alert("Cannot export "+filepath.Base(e.file), err) }
	s.work.Stepwise("Drawing "+filepath.Base(e.file), workspace.Steps{
		Prepare: func() error {
			tables.Reconcile(e.level, e.level.Everything())
			c, err := mappicture.Camera(tables, image.Point{})
			if err == nil {
				painting = mappicture.NewPainting(c)
				s.work.Warn(mappicture.Warnings(tables, true))
			}
			return err
		},
		Step: func() bool {
			return painting.Step(func(c camera.Camera) *image.RGBA { return view.Draw(tables, viewport.Frame{Camera: c, MapOnly: true}) })
		},
		Failed: failed,
		Done: func() {
			s.work.Export(e.file, func(to io.Writer) error { return mappicture.Encode(to, painting.Picture) }, failed)
		},
		Finally: renderer.Close,
	})
	return nil
}
