package array

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// MaxObjects is the most objects that one array may add.
const MaxObjects = 200_000

// Check says why copies of so many objects cannot go to some places, or returns nil.
func Check(objects int, placements []mgl64.Mat4) error {
	switch {
	case objects == 0:
		return session.ErrNothingSelected
	case !slices.ContainsFunc(placements, func(m mgl64.Mat4) bool { return m != mgl64.Ident4() }):
		return errors.New("the copies would all lie on the original")
	case objects*len(placements) > MaxObjects:
		return fmt.Errorf("that would add %d objects, and an array adds at most %d", objects*len(placements), MaxObjects)
	}
	return nil
}

// Make adds a copy of the unlocked objects at each placement as one undo step, and selects the originals and the copies.
func Make(s *session.Session, ids []document.ID, placements []mgl64.Mat4) error {
	s.Cancel()
	e := session.Measure(s.Level(), ids)
	if err := Check(e.Count, placements); err != nil {
		return err
	}
	lock, elsewhere := s.Options().TextureLock, s.Elsewhere()
	var copies []document.ID
	add := func(tx *undo.Tx) {
		names := newNamer(tx.Level(), e.IDs)
		for i, m := range placements {
			if !tx.Progress(i, len(placements)) {
				return
			}
			item := edit.Duplicate(tx, e.IDs, document.Vec3{})
			edit.Transform(tx, item, m, lock)
			adaptEntities(tx, item, m, names.next())
			copies = append(copies, item...)
		}
		copies = edit.HoldLimits(tx, copies, elsewhere)
	}
	cost := session.ObjectCost * session.Cost(e.Count*len(placements))
	return s.DoLong("Array of "+s.Describe(e.IDs), cost, add, func() {
		s.Selection.Set(edit.Roots(s.Level(), withoutRepeats(slices.Concat(e.IDs, copies)))...)
	})
}

// withoutRepeats is needed because a class's limit may move an original in the place of a copy.
func withoutRepeats(ids []document.ID) []document.ID {
	seen := make(map[document.ID]bool, len(ids))
	return slices.DeleteFunc(ids, func(id document.ID) bool {
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// adaptEntities gives the entities of one item their own names, and turns the way that they slide.
func adaptEntities(tx *undo.Tx, item []document.ID, m mgl64.Mat4, renamed map[string]string) {
	rename := func(name string) string {
		if own, ok := renamed[name]; ok {
			return own
		}
		return name
	}
	for _, o := range edit.Subtrees(tx.Level(), item) {
		if e, ok := o.(*document.Entity); ok {
			e = edit.MapMentions(tx.Level(), e, rename)
			e.Name = rename(e.Name)
			edit.TurnTravel(e, m)
			tx.Put(e)
		}
	}
}

// namer finds new names for the entities that others in the same item lead to by name. Any other
// name is kept, so that a switch outside the array works every copy of a lamp.
type namer struct {
	// numbers has the last number given to each such name.
	numbers map[string]int
	taken   map[string]bool
}

func newNamer(level *document.Level, ids []document.ID) namer {
	n := namer{numbers: map[string]int{}}
	borne, mentioned := namesIn(level, edit.Subtrees(level, ids))
	for name := range borne {
		if mentioned[name] {
			n.numbers[name] = 1
		}
	}
	if len(n.numbers) > 0 {
		n.taken, mentioned = namesIn(level, slices.Collect(level.Walk(document.ID{})))
		for name := range mentioned {
			n.taken[name] = true
		}
	}
	return n
}

func namesIn(level *document.Level, objects []document.Object) (borne, mentioned map[string]bool) {
	borne, mentioned = map[string]bool{}, map[string]bool{}
	for _, o := range objects {
		if e, ok := o.(*document.Entity); ok {
			borne[e.Name] = true
			edit.MapMentions(level, e, func(name string) string {
				mentioned[name] = true
				return name
			})
		}
	}
	return borne, mentioned
}

// next returns the names for one more item, by the original's.
func (n namer) next() map[string]string {
	renamed := make(map[string]string, len(n.numbers))
	for name := range n.numbers {
		for renamed[name] == "" || n.taken[renamed[name]] {
			n.numbers[name]++
			renamed[name] = fmt.Sprintf("%s_%d", name, n.numbers[name])
		}
		n.taken[renamed[name]] = true
	}
	return renamed
}
