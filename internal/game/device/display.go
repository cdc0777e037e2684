package device

import (
	"cmp"
	"image"
	"image/draw"

	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/viewport"
	"fio-editor/viewport/overlay"
)

// Display draws what the players of a run see. The zero Display is ready.
type Display struct {
	// Views has those that it has asked for, for their owner to close or use again.
	Views [play.MaxPlayers]*viewport.View
	HUD   game.HUD

	// Preload has the first picture of each run wait for the terrain in sight. It suits tiles that are at hand.
	Preload bool

	split *image.RGBA
	drawn *game.Run
}

// Draw returns each player's screen with its HUD, side by side. The next call
// writes over it. With an error, the picture only lacks the HUD.
func (d *Display) Draw(
	run *game.Run, size image.Point, scale float64, mode viewport.Mode, newView func() *viewport.View,
) (_ *image.RGBA, err error) {
	screens, await := run.Screens(size), d.Preload && d.drawn != run
	d.drawn = run
	if len(screens) > 1 && (d.split == nil || d.split.Rect.Size() != size) {
		d.split = image.NewRGBA(image.Rectangle{Max: size})
	}
	for i, screen := range screens {
		if d.Views[i] == nil {
			d.Views[i] = newView()
		}
		frame := viewport.Frame{
			Camera: run.Camera(i, screen.Size(), scale), Colors: overlay.Dark(), Game: true, Parallax: true, Mode: mode,
			AwaitTerrain: await,
		}
		var picture *image.RGBA
		run.AsSeenBy(i, func() { picture = d.Views[i].Draw(run.Tables, frame) })
		err = cmp.Or(d.HUD.Draw(picture, run, i, scale), err)
		if len(screens) == 1 {
			return picture, err
		}
		draw.Draw(d.split, screen, picture, image.Point{}, draw.Src)
	}
	return d.split, err
}
