// Package syntax reads and writes the text of a .map file, and gives it no meaning.
// Writing what was parsed gives the same text again.
package syntax

import "github.com/go-gl/mathgl/mgl64"

// NoPlace is the place of an entity or a body that was not read from where it is written.
const NoPlace = -1

// File is a whole map.
type File struct {
	// Header and Tail are the blanks and comments before the first entity and after the last.
	Header, Tail string
	Entities     []Entity
	Remarks      Remarks
	Style        Style
	Read         int // how many entities were read; new ones are numbered after them
	// Unterminated is set if the line of the last brace has no line end.
	Unterminated bool
}

// Entity is a list of keys and the bodies that it owns.
type Entity struct {
	Line    int
	Place   int // how many entities were read before it, or NoPlace
	Keys    []Key
	Bodies  []Body
	Remarks Remarks
	Read    int // how many bodies were read; new ones are numbered after them
	Formats Formats
}

// Key is a name and a value, as they stand between their quotes.
type Key struct {
	Name, Value string
	Format      Format
	After       int // how many bodies were read before it
	// Deleted leaves the key out, but not the lines of comment above it.
	Deleted bool

	midLine bool // it was read after something else on its line
}

// Body is a brush, a patch, or something in braces that is neither.
type Body struct {
	Line    int
	Place   int // how many bodies of its entity were read before it, or NoPlace
	Faces   []Face
	Patch   *Patch
	Formats Formats // of all its lines but the faces
	// Text is the body as it was read, with its braces. It is what is written
	// when there are no Faces and no Patch.
	Text string
	// Fault says why the body could not be read.
	Fault *Error

	lead, trail string // the blanks and comments around Text
}

// TextFormat returns the format that puts Text where the body stood. It belongs
// under [BodyPart].
func (b *Body) TextFormat() Format { return Format{Layout: b.lead + string(textToken) + b.trail} }

// Flavour is a way of saying how a material lies on a face.
type Flavour uint8

// The flavours.
const (
	Standard Flavour = iota // Offset, Rotation and Scale
	Valve                   // those, and Axes
	BrushDef                // Matrix; all faces of a brush have it, or none
	QuArK                   // the Points themselves, and Mark; the numbers of Standard do not count
)

// Face is one line of a brush.
type Face struct {
	Points        [3]mgl64.Vec3 // clockwise from outside
	Material      string
	Flavour       Flavour
	Axes          [2]mgl64.Vec3
	Offset, Scale mgl64.Vec2
	Rotation      float64
	Matrix        [2]mgl64.Vec3
	Flags         string // the further numbers of Quake 2 and later games
	Mark          int    // 1 after //TX1, and 2 after //TX2
	Format        Format
}

// Alignment returns the numbers of the face's flavour that follow its points, in the file's order.
func (f *Face) Alignment() []*float64 {
	a, m := &f.Axes, &f.Matrix
	switch f.Flavour {
	case BrushDef:
		return []*float64{&m[0][0], &m[0][1], &m[0][2], &m[1][0], &m[1][1], &m[1][2]}
	case Valve:
		return []*float64{
			&a[0][0], &a[0][1], &a[0][2], &f.Offset[0], &a[1][0], &a[1][1], &a[1][2], &f.Offset[1], &f.Rotation, &f.Scale[0], &f.Scale[1],
		}
	}
	return []*float64{&f.Offset[0], &f.Offset[1], &f.Rotation, &f.Scale[0], &f.Scale[1]}
}

// Patch is a patchDef2.
type Patch struct {
	Material      string
	Rows, Columns int
	Flags         string
	Points        [][5]float64 // x, y, z, u, v
}

// Error is a fault in the text.
type Error struct {
	Line  int
	Cause string
}
