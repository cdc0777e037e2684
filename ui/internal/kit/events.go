package kit

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"fio-editor/internal/base/panics"
)

// Later runs f after the current event, and before the next click or key. By
// itself [fyne.Do] would wait for all the events that have piled up.
func (k *Kit) Later(f func()) {
	k.later = append(k.later, f)
	fyne.Do(k.CatchUp)
}

// CatchUp finishes what earlier events have begun, and brings the panels up to date.
// It must be called before each click or key, which then meets the window as it
// would on a machine that had drawn a frame in between.
func (k *Kit) CatchUp() {
	for len(k.later) > 0 {
		f := k.later[0]
		k.later = slices.Delete(k.later, 0, 1)
		k.Try(f)
	}
	if k.Flush != nil {
		k.Try(k.Flush)
	}
}

// Try runs f, and tells OnPanic if it panics.
func (k *Kit) Try(f func()) {
	defer func() {
		if e := panics.Recovered(recover()); e != nil && k.OnPanic != nil {
			k.OnPanic(e)
		}
	}()
	f()
}

// Raster returns a picture that draw makes. It is blank whenever draw panics.
func (k *Kit) Raster(draw func(w, h int) image.Image) *canvas.Raster {
	return canvas.NewRaster(func(w, h int) (picture image.Image) {
		defer func() {
			e := panics.Recovered(recover())
			if e == nil {
				return
			}
			picture = image.NewRGBA(image.Rect(0, 0, 1, 1))
			if k.OnDrawPanic != nil {
				k.OnDrawPanic(e)
			}
		}()
		return draw(w, h)
	})
}
