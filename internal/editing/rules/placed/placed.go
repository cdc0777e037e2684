// Package placed names the objects that rules place. Such an object has an ID that
// is derived from its layer, its rule and its cell, and an extra that spells the last two.
package placed

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
)

// key is the extra that tells which rule placed an object, and on which cell.
const key = "rules:placed"

// Placement names an object that a rule has placed.
type Placement struct {
	Rule int
	At   image.Point
}

func (p Placement) String() string { return fmt.Sprint(p.Rule, " ", p.At.X, " ", p.At.Y) }

// ID returns that of the object on a layer.
func (p Placement) ID(layer document.ID) document.ID { return layer.Derive("rule " + p.String()) }

// Order puts placed objects row by row behind all others, whenever they were placed.
func (p Placement) Order() float64 {
	const side = 4 * document.MaxCoordinate
	return float64((p.At.Y-side/2)*side + p.At.X)
}

// Note returns a copy of extras that notes p, and no other placement.
func (p Placement) Note(extras document.Extras) document.Extras {
	return append(WithoutNote(extras), document.Extra{Key: key, Value: p.String()})
}

// WithoutNote returns a copy of extras that notes no placement.
func WithoutNote(extras document.Extras) document.Extras {
	return slices.DeleteFunc(slices.Clone(extras), func(x document.Extra) bool { return x.Key == key })
}

// Noted returns the placement in an object's extras, which a copy of the object has too.
func Noted(o document.Object) (p Placement, ok bool) {
	text, ok := o.Head().Extra.Get(key)
	if ok {
		_, err := fmt.Sscan(text, &p.Rule, &p.At.X, &p.At.Y)
		ok = err == nil
	}
	return p, ok
}

// Of reports which rule placed an object, if one did and the object is still on its layer.
func Of(o document.Object) (Placement, bool) {
	p, ok := Noted(o)
	return p, ok && p.ID(o.Head().Parent) == o.Head().ID
}
