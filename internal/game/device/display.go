package device

import (
	"cmp"
	"image"
	"image/draw"
	"time"

	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/viewport"
	"fio-editor/viewport/overlay"
)

// ShortestFrame keeps a game from taking a whole core where nothing waits for the screen's refresh.
const ShortestFrame = time.Second / 250

// Display draws what the players of a run see. The zero Display is ready.
type Display struct {
	// Views has those that it has asked for, for their owner to close or use again.
	Views [play.MaxPlayers]*viewport.View
	HUD   game.HUD
	// Notes are written in a corner of the first player's screen.
	Notes []string
	// Marks lie over every player's screen.
	Marks overlay.List

	// Preload has the first picture of each run wait for the terrain in sight. It suits tiles that are at hand.
	Preload bool

	split *image.RGBA
	drawn *game.Run
	// hud is clear but for the HUDs of the last picture in a window, which lie within painted.
	hud     *image.RGBA
	painted []image.Rectangle
}

// Request says which picture of a run is wanted.
type Request struct {
	Run  *game.Run
	Size image.Point
	// Scale is the number of pixels in a point of the HUD.
	Scale   float64
	Mode    viewport.Mode
	NewView func() *viewport.View
}

// Draw returns each player's screen with its HUD, side by side. The next call
// writes over it. With an error, the picture only lacks the HUD.
func (d *Display) Draw(r Request) (picture *image.RGBA, err error) {
	players := r.Run.Game.Players()
	if players > 1 && (d.split == nil || d.split.Rect.Size() != r.Size) {
		d.split = image.NewRGBA(image.Rectangle{Max: r.Size})
	}
	d.eachScreen(r, func(player int, screen image.Rectangle, frame viewport.Frame) {
		picture = d.Views[player].Draw(r.Run.Tables, frame)
		err = cmp.Or(d.HUD.Draw(picture, r.Run, player, r.Scale), err)
		if players > 1 {
			draw.Draw(d.split, screen, picture, image.Point{}, draw.Src)
			picture = d.split
		}
	})
	return picture, err
}

// Show puts the same picture in a window, and reads nothing back from the GPU.
func (d *Display) Show(w *viewport.Window, r Request) (err error) {
	if d.hud == nil || d.hud.Rect.Size() != r.Size {
		d.hud = image.NewRGBA(image.Rectangle{Max: r.Size})
		d.painted = nil
	}
	for _, part := range d.painted {
		draw.Draw(d.hud, part, image.Transparent, image.Point{}, draw.Src)
	}
	erased := d.painted
	d.painted = nil
	gap := d.hud.Rect
	d.eachScreen(r, func(player int, screen image.Rectangle, frame viewport.Frame) {
		err = cmp.Or(d.Views[player].DrawIn(w, screen.Min, r.Run.Tables, frame), err)
		own := d.hud.SubImage(screen).(*image.RGBA)
		own.Rect = own.Rect.Sub(screen.Min)
		err = cmp.Or(d.HUD.Draw(own, r.Run, player, r.Scale), err)
		for _, part := range d.HUD.Painted() {
			d.painted = append(d.painted, part.Add(screen.Min))
		}
		if player == 0 {
			gap.Min.X = screen.Max.X
		} else {
			gap.Max.X = screen.Min.X
		}
	})
	draw.Draw(d.hud, gap, image.Black, image.Point{}, draw.Src)
	d.painted = append(d.painted, gap)
	return cmp.Or(err, w.Blend(d.hud, append(erased, d.painted...)), w.Swap())
}

// eachScreen calls paint for each player, with the run's tables as that player sees them.
func (d *Display) eachScreen(r Request, paint func(player int, screen image.Rectangle, frame viewport.Frame)) {
	await := d.Preload && d.drawn != r.Run
	d.drawn = r.Run
	for i, screen := range r.Run.Screens(r.Size) {
		if d.Views[i] == nil {
			d.Views[i] = r.NewView()
		}
		frame := viewport.Frame{
			Camera: r.Run.Camera(i, screen.Size(), r.Scale), Colors: overlay.Dark(), Game: true, Parallax: true, Mode: r.Mode,
			AwaitTerrain: await,
		}
		for _, n := range r.Run.Neighbors() {
			frame.Neighbors = append(frame.Neighbors, viewport.Neighbor(n))
		}
		marks := d.Marks
		if i == 0 {
			marks.Notes = d.Notes
		}
		if len(marks.Notes)+len(marks.Lines)+len(marks.Labels) > 0 {
			frame.Overlay = &marks
		}
		r.Run.AsSeenBy(i, func() { paint(i, screen, frame) })
	}
}
