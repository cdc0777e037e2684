package sprites

import (
	"image"

	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/look"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// Animated is a picture of frames side by side.
type Animated struct {
	image.Image
	Animation *asset.Animation
}

// clip is the frames of one tag.
type clip struct {
	name   string
	millis int
	frames []*pix.Canvas
}

const idle = "idle"

// Looks draws the built-in art of entities, by its name, for a cell of so many texels.
func Looks(cell int) map[string]Animated {
	out := map[string]Animated{}
	for name, clips := range map[string][]clip{
		"player": playerClips(cell), "monster": monsterClips(cell), "coin": coinClips(cell), "health": healthClips(cell),
		"key": keyClips(cell), "pouch": pouchClips(cell), "checkpoint": checkpointClips(cell), "button": buttonClips(cell),
		"door": {
			{idle, 100, []*pix.Canvas{door(cell, false)}}, {behavior.LockedLook, 100, []*pix.Canvas{door(cell, true)}},
		},
		"platform": {{idle, 100, []*pix.Canvas{platform(cell)}}},
	} {
		out[name] = strip(look.FrameSize(name, cell), clips)
	}
	return out
}

// strip lays the frames side by side, each standing in the middle of its place.
func strip(size image.Point, clips []clip) Animated {
	var frames []*pix.Canvas
	a := new(asset.Animation)
	for _, c := range clips {
		a.Tags = append(a.Tags, asset.Tag{Name: c.name, From: len(frames), To: len(frames) + len(c.frames) - 1})
		for _, f := range c.frames {
			frames = append(frames, f.Standing(size.X, size.Y, 0))
			a.Millis = append(a.Millis, c.millis)
		}
	}
	sheet := pix.New(size.X*len(frames), size.Y)
	for i, f := range frames {
		sheet.Draw(f, i*size.X, 0)
	}
	return Animated{sheet.Image(kit.Inks()), a}
}

// finish outlines figures that are drawn for a cell of 8 or 16. For a cell of 32 it doubles them first.
func finish(cell int, figures ...*pix.Canvas) (frames []*pix.Canvas) {
	for _, c := range figures {
		if cell == 32 {
			c = c.Doubled()
		}
		frames = append(frames, c.Outlined('k'))
	}
	return frames
}

func parsed(texts ...string) (figures []*pix.Canvas) {
	for _, text := range texts {
		figures = append(figures, pix.Parse(text))
	}
	return figures
}

// raised returns a figure with so many clear rows beneath it.
func raised(c *pix.Canvas, rows int) *pix.Canvas { return pix.New(c.W, c.H+rows).Draw(c, 0, 0) }
