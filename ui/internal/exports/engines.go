package exports

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/mappicture"
	"fio-editor/projection"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/jobs"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
)

// listedFiles is how many files the question about replacing them names.
const listedFiles = 8

// exportForEngines first asks about the files beside the chosen one that it would
// replace. If the chosen one exists, the user has agreed to replace an earlier export.
func (x exporter) exportForEngines(e export) {
	start := func() { x.writeExport(e) }
	if _, err := os.Stat(e.File); err == nil {
		start()
		return
	}
	name := filepath.Base(e.File)
	x.Work.Jobs.Run("Preparing "+name, func() func() {
		taken := formats.Replaced(e.format, e.Job)
		return func() {
			if len(taken) == 0 {
				start()
				return
			}
			if more := len(taken) - listedFiles; more > 1 {
				taken = append(taken[:listedFiles], fmt.Sprintf("and %d more", more))
			}
			x.Kit.Ask("Replace the files beside "+name+"?",
				"The export also writes these, which already exist:\n• "+strings.Join(taken, "\n• "),
				kit.Cancel(), kit.Answer{Title: "Replace", Run: action.NoError(start)})
		}
	})
}

// exportPicture draws the whole map as render does. GL belongs to the main thread,
// so it is drawn there in pieces, with the window's own work in between.
func (x exporter) exportPicture(e export) error {
	renderer, err := viewport.Hosted()
	if err != nil {
		return err
	}
	renderer.SetQuality(viewport.Fine)
	view, tables := renderer.NewView(), projection.New(e.Assets)
	var painting *mappicture.Painting
	failed := func(err error) { x.Kit.Alert("Cannot export "+filepath.Base(e.File), err) }
	x.Work.Jobs.RunSteps("Drawing "+filepath.Base(e.File), jobs.Steps{
		Prepare: func() error {
			level, _ := exported.Level(e.Level) // the warnings are of wires, which a picture lacks
			tables.Reconcile(level, level.Everything())
			c, err := mappicture.Camera(tables, image.Point{})
			if err == nil {
				painting = mappicture.NewPainting(c)
				x.Work.Jobs.PostWarnings(mappicture.Warnings(tables, true))
			}
			return err
		},
		Step: func() bool {
			return painting.Step(func(c camera.Camera) *image.RGBA { return view.Draw(tables, viewport.Frame{Camera: c, MapOnly: true}) })
		},
		Failed: failed,
		Done: func() {
			e.Picture = painting.Picture
			x.writeExport(e)
		},
		Finally: renderer.Close,
	})
	return nil
}
