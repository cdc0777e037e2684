package document

// TicksPerSecond is the rate of the simulation, which animations follow.
const TicksPerSecond = 60

// Animation makes a tile show others in turn. Without frames it is still.
type Animation struct {
	Frames []Frame
	// FrameTicks, when above zero, is how many ticks every frame lasts; the
	// frames' own durations then do not count.
	FrameTicks int
}

// Frame is one picture of an animation.
type Frame struct {
	Tile   TileID
	Millis int
}

// FrameAt returns the index of the frame that shows after so many ticks.
func (a Animation) FrameAt(ticks int64) int {
	if len(a.Frames) == 0 || ticks < 0 {
		return 0
	}
	if a.FrameTicks > 0 {
		return int(ticks / int64(a.FrameTicks) % int64(len(a.Frames)))
	}
	var cycle int64
	for _, f := range a.Frames {
		cycle += int64(max(f.Millis, 0))
	}
	if cycle == 0 {
		return 0
	}
	left := ticks * 1000 / TicksPerSecond % cycle
	for i, f := range a.Frames {
		left -= int64(max(f.Millis, 0))
		if left < 0 {
			return i
		}
	}
	return 0
}
