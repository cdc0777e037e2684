package edit

import (
	"slices"

	"fio-editor/document"
)

// usualFrameTicks is the pace of a new animation.
const usualFrameTicks = 8

// WithFrames returns a with tiles as further frames, each as long as its last.
func WithFrames(a document.Animation, tiles ...document.TileID) document.Animation {
	millis := 0
	if n := len(a.Frames); n > 0 {
		millis = a.Frames[n-1].Millis
	} else if a.FrameTicks == 0 {
		a.FrameTicks = usualFrameTicks
	}
	a.Frames = slices.Clone(a.Frames)
	for _, id := range tiles {
		a.Frames = append(a.Frames, document.Frame{Tile: id, Millis: millis})
	}
	return a
}

// WithoutFrame returns a without its frame i.
func WithoutFrame(a document.Animation, i int) document.Animation {
	a.Frames = slices.Delete(slices.Clone(a.Frames), i, i+1)
	if len(a.Frames) == 0 {
		return document.Animation{}
	}
	return a
}

// WithFrameMoved returns a with its frame from in the place to, kept within the list.
func WithFrameMoved(a document.Animation, from, to int) document.Animation {
	frame := a.Frames[from]
	a.Frames = slices.Delete(slices.Clone(a.Frames), from, from+1)
	a.Frames = slices.Insert(a.Frames, min(max(to, 0), len(a.Frames)), frame)
	return a
}

// Timed returns a at about the same pace, with a duration for each frame if own
// is set, and otherwise with one number of ticks for all.
func Timed(a document.Animation, own bool) document.Animation {
	if len(a.Frames) == 0 || own == (a.FrameTicks == 0) {
		return a
	}
	a.Frames = slices.Clone(a.Frames)
	total := 0
	for i := range a.Frames {
		total += a.Frames[i].Millis
		a.Frames[i].Millis = (a.FrameTicks*1000 + document.TicksPerSecond/2) / document.TicksPerSecond
	}
	a.FrameTicks = 0
	if !own {
		a.FrameTicks = max((total*document.TicksPerSecond/len(a.Frames)+500)/1000, 1)
	}
	return a
}
