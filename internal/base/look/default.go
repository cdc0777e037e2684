// Package look decides what stands for an entity that has no art of its own, and
// reads the tiles that a door or a mover is made of. It reads no files.
package look

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
)

// Scale is how large the built-in art is drawn in a level.
type Scale struct {
	// Cell is the side of an item, and Body the height of a character, in units.
	Cell, Body float64
	// FirstPerson is set for a level that is played in 3D.
	FirstPerson bool
}

// firstPersonCell is the side of an item beside a player of the usual height.
const firstPersonCell = 24

// ScaleOf returns the scale of a level. It may look at every object.
func ScaleOf(level *document.Level) Scale {
	return ScaleFor(level.Settings(), classes.Controller(level))
}

// ScaleFor returns the scale of a level that is played with a controller.
func ScaleFor(s *document.Settings, controller document.Controller) Scale {
	if controller == document.FirstPerson {
		return Scale{Cell: firstPersonCell, Body: cmp.Or(max(s.Play.Height, 0), foreign.FirstPersonDefaults(s).Height), FirstPerson: true}
	}
	cell := float64(max(min(s.Grid.Cell.X, s.Grid.Cell.Y), 1))
	return Scale{Cell: cell, Body: max(cell, s.Play.Height)}
}

// Resolutions lists the sides of a cell, in texels, for which the built-in art is drawn.
func Resolutions() []int { return []int{8, 16, 32} }

// resolutionFor returns the resolution that suits a size in units.
func resolutionFor(size float64) int {
	switch {
	case size < 12:
		return 8
	case size < 24:
		return 16
	}
	return 32
}

// File returns the built-in picture with a name, at one of the [Resolutions].
func File(art string, resolution int) document.Path {
	return document.Path(fmt.Sprintf("%slooks/%s-%d.png", document.BuiltinPrefix, art, resolution))
}

// The art that has a shape of its own. Any other is one cell.
const (
	playerArt = "player"
	doorArt   = "door"
)

// FrameSize returns the size of one frame of a built-in picture, in texels.
func FrameSize(art string, resolution int) image.Point {
	switch art {
	case playerArt:
		return image.Pt(2*resolution, resolution) // it has room to swing a sword
	case doorArt:
		return image.Pt(resolution, 2*resolution)
	}
	return image.Pt(resolution, resolution)
}

func sprite(art string, cell float64) document.Sprite {
	resolution := resolutionFor(cell)
	frame := FrameSize(art, resolution)
	return document.Sprite{
		Image: File(art, resolution), Anchor: document.Vec2{0.5, 0.5},
		Size: document.Vec2{float64(frame.X), float64(frame.Y)}.Mul(cell / float64(resolution)),
	}
}

// Player returns the built-in look of a player, standing on its position.
func (s Scale) Player() document.Sprite {
	player := sprite(playerArt, s.Body)
	player.Anchor[1] = 1
	return player
}

// HasNoArt reports whether a class, which may be nil, leaves the look of its entities to the built-in art.
func HasNoArt(class *document.Class) bool {
	return class == nil || class.Sprite.IsZero() ||
		class.Marker && strings.HasPrefix(string(class.Sprite.Image), document.BuiltinPrefix+"icons/")
}

// Default returns the built-in look of an entity that has no sprite and no brushes, or the zero Sprite.
// It has no bearing on the room that the entity takes.
func (s Scale) Default(r classes.Reader, e *document.Entity) document.Sprite {
	art := r.Art()
	isRect := e.Shape.Kind == document.RectShape && e.Shape.Size[0] > 0 && e.Shape.Size[1] > 0
	switch {
	case art == "", r.Has(behavior.Start) && s.FirstPerson:
		return document.Sprite{}
	case r.Entry().Brushes && isRect && !s.FirstPerson:
		return s.slab(art, r)
	case r.Entry().Brushes, e.Shape.Kind > document.PointShape:
		return document.Sprite{}
	case r.Has(behavior.Start):
		return sprite(art, s.Body)
	case r.Has(behavior.Character):
		body := sprite(art, s.Body)
		body.Anchor[1] = 1
		return body
	}
	item := sprite(art, s.Cell)
	if s.FirstPerson {
		item.Anchor[1] = 1 - 8.0/firstPersonCell // an item is placed 8 units above the floor
	}
	return item
}

// slab returns a look that fills a rectangle of any size. Its Size is that of one copy.
func (s Scale) slab(art string, r classes.Reader) document.Sprite {
	slab := sprite(art, s.Cell)
	slab.Repeat, slab.Anchor = true, document.Vec2{}
	if r.Has(behavior.Blocks) {
		edge := resolutionFor(s.Cell) / 4
		slab.Border = document.Border{Left: edge, Top: edge, Right: edge, Bottom: edge}
	}
	return slab
}
