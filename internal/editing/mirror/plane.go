// Package mirror keeps the two sides of a plane alike while a level is edited.
//
// The level stores only the [Plane]. Two objects are twins because each is the other's mirror image, and
// a [Follower] finds them anew at each edit. So twins outlast every file format and merge, and a
// symmetrical level that was built elsewhere has them at once.
package mirror

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Field is the field of the level that holds its plane, as "x 128" or "x 128 paused".
// Quake's games ignore a key that starts with an underscore.
const Field = "_fio_mirror"

const axisLetters, pausedWord = "xyz", "paused"

// tolerance is the distance within which two places are one.
const tolerance = 0.02

// Plane is a mirror that stands square to an axis of the world.
type Plane struct {
	Axis int
	At   float64
	// Paused is set while edits stay on their own side.
	Paused bool
}

// Of returns the plane of a level, and false if its [Field] is missing or spells none.
func Of(level *document.Level) (Plane, bool) {
	v, _ := level.Settings().Fields.Get(Field)
	words := strings.Fields(strings.ToLower(v.Text))
	if len(words) < 2 || len(words[0]) != 1 {
		return Plane{}, false
	}
	at, err := strconv.ParseFloat(words[1], 64)
	p := Plane{Axis: strings.Index(axisLetters, words[0]), At: at, Paused: words[len(words)-1] == pausedWord}
	if err != nil || p.Axis < 0 || !(math.Abs(at) <= document.WorldLimit) {
		return Plane{}, false
	}
	return p, true
}

// Set gives a level a plane.
func Set(tx *undo.Tx, p Plane) {
	text := fmt.Sprintf("%c %s", axisLetters[p.Axis], strconv.FormatFloat(p.At+0, 'f', -1, 64))
	if p.Paused {
		text += " " + pausedWord
	}
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.With(Field, document.Value{Text: text}) })
}

// Remove takes the plane from a level, and leaves both sides as they are.
func Remove(tx *undo.Tx) {
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.Without(Field) })
}

// Normal returns the direction in which [Plane.At] grows.
func (p Plane) Normal() document.Vec3 { return snap.Axis(p.Axis) }

// Matrix returns the map that reflects in the plane.
func (p Plane) Matrix() mgl64.Mat4 { return solid.Mirror(p.Normal().Mul(p.At), p.Normal()) }

func (p Plane) reflect(v document.Vec3) document.Vec3 {
	v[p.Axis] = 2*p.At - v[p.Axis]
	return v
}

// side says where something lies.
type side int

const (
	behind side = iota - 1
	across      // on the plane, or on both sides of it
	inFront
)

func (p Plane) sideOf(b document.Box) side {
	switch low, high := b.Min[p.Axis]-p.At, b.Max[p.Axis]-p.At; {
	case b.Empty():
	case low > -tolerance && high > tolerance:
		return inFront
	case high < tolerance && low < -tolerance:
		return behind
	}
	return across
}

func (p Plane) sideOfPoint(v document.Vec3) side { return p.sideOf(document.Box{Min: v, Max: v}) }

func near(a, b document.Vec3) bool { return a.Sub(b).LenSqr() <= tolerance*tolerance }
