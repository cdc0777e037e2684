package mappicture

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/format"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
)

// DrawView draws the map alone, without the editor's marks, as a camera sees it.
type DrawView func(*projection.Tables, camera.Camera) (*image.RGBA, error)

// Drawer returns the Draw of a job. It asks for one small piece at a time, so that a window can work in between.
func Drawer(assets asset.Source, draw DrawView) format.Draw {
	return func(level *document.Level, frame image.Rectangle) (*image.RGBA, []string, error) {
		tables := projection.New(assets)
		tables.Reconcile(level, level.Everything())
		if frame.Empty() {
			frame = Frame(tables)
		}
		c, err := cameraOn(tables, frame, image.Point{})
		if err != nil {
			return nil, nil, err
		}
		picture, err := Paint(c, func(piece camera.Camera) (*image.RGBA, error) { return draw(tables, piece) })
		return picture, Warnings(tables, true), err
	}
}
