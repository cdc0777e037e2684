// Package genre guesses how a 2D level that does not say so is meant to be played.
package genre

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// Suggest returns the platformer for a level that looks as if it is seen from the side, and otherwise top-down.
func Suggest(level *document.Level) document.Controller {
	if own := classes.Controller(level); own != document.TopDown {
		return own
	}
	hasParallax := slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Parallax != document.Vec2{1, 1} })
	if level.Settings().Grid.Kind == document.Orthogonal && (hasParallax || hasPlatforms(level) || hasSky(level)) {
		return document.Platformer
	}
	return document.TopDown
}

// hasPlatforms reports whether a level names ladders or one-way platforms among its values or tiles.
func hasPlatforms(level *document.Level) bool {
	names := func(name string) bool { return collide.NamedContents(name)&(collide.Ladder|collide.OneWay) != 0 }
	for _, l := range level.Layers() {
		if slices.ContainsFunc(l.Values, func(v document.NamedValue) bool { return names(v.Name) }) {
			return true
		}
	}
	return slices.ContainsFunc(level.Sheets(), func(sheet *document.Sheet) bool {
		set := level.Tileset(sheet.Key)
		return set != nil && slices.ContainsFunc(set.Tiles, func(t document.Tile) bool {
			return t.Collision == document.OneWay || names(t.Class)
		})
	})
}

// hasSky reports whether a level is mostly painted along its bottom, and hardly at all along its top.
func hasSky(level *document.Level) bool {
	const mostColumns = 512
	area := level.Settings().Bounds
	layers := slices.DeleteFunc(level.Layers(), func(l *document.Layer) bool { return !l.Kind.HasCells() })
	for _, l := range layers {
		area = area.Union(level.UsedBounds(l.ID))
	}
	width := min(area.Dx(), mostColumns)
	painted := func(y int) (count int) {
		for x := range width {
			at := image.Pt(area.Min.X+x, y)
			if slices.ContainsFunc(layers, func(l *document.Layer) bool { return !level.Cell(l.ID, at).Empty() }) {
				count++
			}
		}
		return count
	}
	return painted(area.Max.Y-1) > width/2 && painted(area.Min.Y) < width/4
}

// FallsOut reports whether a platformer's player would die within a few seconds of the start, by standing still.
func FallsOut(level *document.Level) bool {
	g, err := play.New(level.Snapshot(), play.Options{Controller: move.Choice(document.Platformer)})
	if err != nil {
		return false
	}
	defer g.Close()
	for range 4 * document.TicksPerSecond {
		g.Step()
	}
	return g.Player(0).Deaths > 0
}
