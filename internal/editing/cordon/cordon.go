// Package cordon keeps the box to which exports are limited. It is a text field of the
// level, so every format that has level fields stores it, and undo, recovery and merging need nothing more.
package cordon

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Key names the field. Quake and its compilers pass over keys that start with an underscore.
const Key = "_fio_cordon"

const offSuffix = " off"

// ErrNone is the error of [Read] for a level without the field.
var ErrNone = errors.New("the level has no cordon")

// Cordon is a box, which is kept while it is switched off.
type Cordon struct {
	Box document.Box
	Off bool
}

// Of returns the cordon of a level, if it has one that can be read.
func Of(level *document.Level) (Cordon, bool) {
	c, err := Read(level)
	return c, err == nil
}

// Read returns the cordon of a level, or says why there is none.
func Read(level *document.Level) (Cordon, error) {
	value, ok := level.Settings().Fields.Get(Key)
	if !ok {
		return Cordon{}, ErrNone
	}
	text, off := strings.CutSuffix(strings.TrimSpace(value.Text), offSuffix)
	box, err := ParseBox(text)
	if err != nil {
		return Cordon{}, fmt.Errorf("the level's %s: %w", Key, err)
	}
	return Cordon{Box: box, Off: off}, nil
}

// Active returns the box of a level's cordon, if it has one that is switched on.
func Active(level *document.Level) (document.Box, bool) {
	c, ok := Of(level)
	return c.Box, ok && !c.Off
}

// ParseBox reads two opposite corners: six numbers, with blanks or commas between them.
func ParseBox(text string) (document.Box, error) {
	var n [6]float64
	numbers := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(numbers) != len(n) || !quakemap.ParseNumbers(strings.Join(numbers, " "), n[:]) {
		return document.Box{}, fmt.Errorf("%.80q is not two corners of three numbers each", text)
	}
	box := document.EmptyBox().Add(document.Vec3(n[:3])).Add(document.Vec3(n[3:]))
	return box, check(box)
}

// Reach is how far from the origin a cordon may go. It leaves room for the walls around it.
const Reach = document.WorldLimit - 1024

func check(box document.Box) error {
	for axis, size := range box.Size() {
		if !(max(math.Abs(box.Min[axis]), math.Abs(box.Max[axis])) <= Reach) { // also for NaN
			return errors.New("the cordon reaches past the edge of the world")
		}
		if size < 1 {
			return errors.New("each side of the cordon must be at least one unit long")
		}
	}
	return nil
}

// Put gives a level a cordon.
func Put(tx *undo.Tx, c Cordon) {
	tx.Fail(check(c.Box))
	text := quakemap.FormatNumbers(append(c.Box.Min[:], c.Box.Max[:]...)...)
	if c.Off {
		text += offSuffix
	}
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.With(Key, document.Value{Text: text}) })
}

// Remove takes a level's cordon away.
func Remove(tx *undo.Tx) {
	edit.Change(tx, tx.Level().Settings().ID, func(s *document.Settings) { s.Fields = s.Fields.Without(Key) })
}
