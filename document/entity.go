package document

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

// Entity is a thing in the level that the game gives meaning to. Its parent is
// an object layer or a group, and its children are the brushes that it owns.
type Entity struct {
	Node
	Class string
	Pos   Vec3 // in the world, whatever the layer's origin
	// Yaw is where it faces: degrees counter-clockwise from east, seen from above.
	Yaw float64
	// Pitch tips its model: degrees up from level.
	Pitch float64
	// Scale stretches its model along its own forward, left and up. A zero counts as 1.
	Scale Vec3
	// Roll turns its sprite or shape about Pos: degrees clockwise in the picture.
	Roll float64
	// Fade is how see-through its sprite or text is, from 0 to 1.
	Fade   float64
	Sprite Sprite // when zero, the class's is used
	Shape  Shape
	Wires  []Wire
}

// Clone implements [Object].
func (e *Entity) Clone() Object { return shallow(e) }

// Stretch returns Scale with 1 in place of each zero.
func (e *Entity) Stretch() Vec3 {
	s := e.Scale
	for i := range s {
		if s[i] == 0 {
			s[i] = 1
		}
	}
	return s
}

// Turn returns the rotation whose columns are the entity's forward, left and up.
func (e *Entity) Turn() mgl64.Mat3 {
	return mgl64.Rotate3DZ(mgl64.DegToRad(e.Yaw)).Mul3(mgl64.Rotate3DY(mgl64.DegToRad(-e.Pitch)))
}

// Sprite is a picture that stands for an entity: a tile, or all or part of an image.
type Sprite struct {
	Tile  Cell
	Image Path
	// Size is in units; when zero, the picture's size in texels is used.
	Size Vec2
	// Anchor is the point of the picture that lies on the entity's position, from
	// 0,0 at the top left to 1,1 at the bottom right.
	Anchor Vec2
	// Rect is the part of Image that shows, such as a tile or a block of tiles. Empty is the whole.
	Rect image.Rectangle
	// Frames, if above 1, animates Rect: every FrameMillis it moves on by FrameStep texels, and
	// after so many frames it starts again.
	Frames      int
	FrameMillis int
	FrameStep   image.Point
	// Tag names the animation of an Aseprite file that shows, in the place of Rect. Without
	// either, such a file shows its tag "idle", or else its first tag, or else all its frames in turn.
	Tag string
	// Repeat fills Size by repeating the picture instead of stretching it. Its Border
	// stays at the edges, which makes it a nine-slice.
	Repeat bool
	Border Border
}

// MaxSpriteFrames is the most frames that a [Sprite] may have.
const MaxSpriteFrames = 256

// Border is the width of each edge of a picture, in texels.
type Border struct{ Left, Top, Right, Bottom int }

// IsPlain reports whether s is at most one tile or one whole image, still and stretched.
func (s Sprite) IsPlain() bool {
	return s == Sprite{Tile: s.Tile, Image: s.Image, Size: s.Size, Anchor: s.Anchor}
}

// IsZero reports whether s shows nothing.
func (s Sprite) IsZero() bool { return s.Tile.Empty() && s.Image == "" }

// Wire makes an output of its entity fire an input of another.
type Wire struct {
	ID     ID
	Output string
	Target ID
	// TargetName stands in when Target is zero; it reaches all entities of that name.
	TargetName string
	Input      string
	Parameter  string
	Delay      float64 // seconds
	Once       bool
}
