package inspector

import (
	"slices"

	"fio-editor/document"
)

// remembered returns a function that asks read again only after the level has
// changed. Controls ask at every layout and frame, and read may walk 100,000 objects.
func remembered[T any](g *page, read func() T) func() T {
	var value T
	var revision int
	known := false
	return func() T {
		if !known || revision != g.doc.Revision() && !g.waits() {
			value = read()
			revision = g.doc.Revision()
			known = true
		}
		return value
	}
}

// waits reports whether the page stays as it is until the end of a drag or of a long edit.
func (g *page) waits() bool {
	return (g.doc.Busy() || g.doc.Background.Busy()) && len(g.ids) > manyObjects
}

// agreed is [remembered] for the Get of a binding.
func agreed[T any](g *page, read func() (T, bool)) func() (T, bool) {
	type answer struct {
		first   T
		uniform bool
	}
	get := remembered(g, func() (a answer) {
		a.first, a.uniform = read()
		return a
	})
	return func() (T, bool) { return get().first, get().uniform }
}

// findSubjects returns those of the page's objects that exist.
func (g *page) findSubjects() []document.Object {
	found := make([]document.Object, 0, len(g.ids))
	for _, id := range g.ids {
		if o := g.level().Object(id); o != nil {
			found = append(found, o)
		}
	}
	return found
}

// eachFace yields the page's faces that exist, or those of the brushes among and under its objects.
func (g *page) eachFace(yield func(face) bool) {
	level := g.level()
	for _, ref := range g.faces {
		if ref.Exists(level) && !yield(&level.Brush(ref.Brush).Solid.Faces()[ref.Face]) {
			return
		}
	}
	facesOf := func(o document.Object) bool {
		if b, ok := o.(*document.Brush); ok {
			for i := range b.Solid.Faces() {
				if !yield(&b.Solid.Faces()[i]) {
					return false
				}
			}
		}
		return true
	}
	for _, o := range g.subjects() {
		switch o.(type) {
		case *document.Group, *document.Entity:
			for member := range level.Walk(o.Head().ID) {
				if !facesOf(member) {
					return
				}
			}
		}
		if !facesOf(o) {
			return
		}
	}
}

func (g *page) hasFaces() bool {
	for range g.eachFace {
		return true
	}
	return false
}

// findFaces returns the first of the page's faces, and for each of the values that the page shows, the
// first face that differs from it in that. These tell as well as all would whether a value is mixed.
func (g *page) findFaces() (found []face) {
	var mixed uint
	for f := range g.eachFace {
		if found == nil {
			found = append(found, f)
		} else if more := differences(found[0], f) &^ mixed; more != 0 {
			found = append(found, f)
			mixed |= more
		}
	}
	return found
}

// differences has a bit for each value of [faceRows.material] in which two faces differ.
func differences(a, b face) (bits uint) {
	m, n := &a.Mapping, &b.Mapping
	for i, differs := range [...]bool{
		a.Material != b.Material, m.Rotation != n.Rotation,
		m.Offset[0] != n.Offset[0], m.Offset[1] != n.Offset[1], m.Scale[0] != n.Scale[0], m.Scale[1] != n.Scale[1],
	} {
		if differs {
			bits |= 1 << i
		}
	}
	return bits
}

// all reports whether every object of the page is an O.
func all[O document.Object](g *page) bool {
	return len(g.subjects()) == len(g.ids) && !slices.ContainsFunc(g.subjects(), func(o document.Object) bool {
		_, ok := o.(O)
		return !ok
	})
}

// common returns what get says of the page's Os, and whether they all agree.
func common[O document.Object, T any](g *page, get func(O) T, equal func(a, b T) bool) (first T, uniform bool) {
	seen := false
	for _, subject := range g.subjects() {
		if o, ok := subject.(O); !ok {
			continue
		} else if v := get(o); !seen {
			first, seen = v, true
		} else if !equal(first, v) {
			return first, false
		}
	}
	return first, true
}

func same[T comparable](a, b T) bool { return a == b }

// shared returns the Get of a binding to something of each O of the page.
func shared[O document.Object, T comparable](g *page, get func(O) T) func() (T, bool) {
	return agreed(g, func() (T, bool) { return common(g, get, same[T]) })
}
