package tiled

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

// propertyAnimationKey marks a tile whose frames were read from its properties.
const propertyAnimationKey = "propertyanimation"

func (t *tileset) readAnimation(e *tree.Element, tile *document.Tile) {
	for _, frame := range e.Listed("animation", "frame") {
		tile.Animation.Frames = append(tile.Animation.Frames, document.Frame{
			Tile: t.takeTileID(frame, "tileid"), Millis: frame.Int("duration", 0, 0, math.MaxInt32),
		})
	}
	if len(tile.Animation.Frames) > 0 {
		return
	}
	tile.Animation.Frames = t.propertyFrames(tile.Fields)
	if len(tile.Animation.Frames) > 0 {
		tile.Extra = append(tile.Extra, extra(propertyAnimationKey, "1"))
	}
}

// propertyFrames reads the properties animation-frame0, animation-delay0 and so on,
// up to the first pair that is not whole. A delay is in hundredths of a second.
func (t *tileset) propertyFrames(fields document.Fields) []document.Frame {
	if _, animated := fields.Get("animation-frame0"); !animated {
		return nil
	}
	var frames []document.Frame
	place := places(fields)
	for {
		number := strconv.Itoa(len(frames))
		frame, hasFrame := place["animation-frame"+number]
		delay, hasDelay := place["animation-delay"+number]
		if !hasFrame || !hasDelay {
			return frames
		}
		id, err := t.tileID(wholeNumber(fields[frame].Value))
		if err != nil {
			return frames
		}
		frames = append(frames, document.Frame{Tile: id, Millis: min(wholeNumber(fields[delay].Value), math.MaxInt32/10) * 10})
	}
}

// wholeNumber reads a value as a count. As in Tiled, what is no number counts as 0.
func wholeNumber(v document.Value) int {
	number := float64(v.Int) + math.Round(v.Float)
	if parsed, err := strconv.Atoi(strings.TrimSpace(v.Text)); err == nil {
		number = float64(parsed)
	}
	return int(min(max(number, 0), math.MaxInt32))
}

// animation writes a tile's frames, unless its properties gave them and still do.
func (w *writer) animation(n *tree.Node, t *tileset, tile document.Tile, owner document.Object) {
	if kept(tile.Extra, propertyAnimationKey) != "" {
		implied := t.propertyFrames(tile.Fields)
		if tile.Animation.FrameTicks == 0 && slices.Equal(implied, tile.Animation.Frames) {
			return
		}
		w.losses.AddIf(len(tile.Animation.Frames) == 0, "tiles with animation-frame properties are animated again", owner)
	}
	for _, frame := range tile.Animation.Frames {
		if ticks := tile.Animation.FrameTicks; ticks > 0 {
			frame.Millis = (ticks*1000 + document.TicksPerSecond/2) / document.TicksPerSecond
		}
		w.losses.AddIf(!fitsInt(int64(frame.Millis)), largeIntegers, owner)
		if number, ok := w.numberIn(t, frame.Tile, owner); ok {
			n.Only("animation").Add("frame").SetInt("tileid", number).SetInt("duration", frame.Millis)
		}
	}
}
