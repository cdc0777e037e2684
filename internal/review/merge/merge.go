// Package merge joins two versions of a level that grew from one base, by ID,
// field and cell. What cannot be joined is recorded in the level itself as a
// [Conflict], which holds the other side's value until somebody chooses.
package merge

import (
	"fmt"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
)

// The three versions, as indexes.
const (
	base = iota
	ours
	theirs
)

var sideNames = [...]string{"base", "ours", "theirs"}

// merger is the state of one merge.
type merger struct {
	sides [3]*document.Level
	// ids lists the objects of ours and theirs, less the settings.
	ids []document.ID
	// parents holds the objects of the result. Until deletions are settled it holds all of ids.
	parents map[document.ID]document.ID
	// records holds the new conflicts of each object; those of the settings are under the zero ID.
	records map[document.ID][]record
	// disputes holds what the base cannot decide, under the same IDs as records.
	disputes map[document.ID]dispute
	builder  *document.Builder
	found    []Conflict
}

// Levels returns the merged level and the conflicts that it newly records. The
// ancestor is nil if both sides made the level. No argument is changed. Asset
// paths in the records are relative to the folder "." where they can be.
func Levels(ancestor, our, their *document.Level) (*document.Level, []Conflict, error) {
	m := &merger{
		sides:   [3]*document.Level{ancestor, our, their},
		parents: map[document.ID]document.ID{}, records: map[document.ID][]record{},
	}
	var settings [3]document.Object
	for side, level := range m.sides {
		if level == nil {
			m.sides[side] = document.NewLevel(document.NewSettings(document.ID{}))
		} else {
			m.sides[side], settings[side] = rules.WithoutPlaced(level), level.Settings()
		}
	}
	if err := m.agreeOnKeys(); err != nil {
		return nil, nil, err
	}
	if err := m.gather(); err != nil {
		return nil, nil, err
	}
	m.findDisputes()
	m.place()
	m.resolveDeletions()
	childrenByParent := m.childrenByParent()

	o := m.content(document.ID{}, settings)
	o.Head().ID = choose(m.sides[base].Settings().ID, our.Settings().ID, their.Settings().ID)
	if err := m.attach(document.ID{}, o); err != nil {
		return nil, nil, err
	}
	var err error
	m.builder, err = document.NewBuilder(o.(*document.Settings))
	if err != nil {
		return nil, nil, err
	}
	if err := m.build(childrenByParent, document.ID{}); err != nil {
		return nil, nil, err
	}
	if err := m.deriveRules(); err != nil {
		return nil, nil, err
	}
	return m.builder.Level(), m.found, nil
}

// choose returns their value if only they changed it, and otherwise ours.
func choose[T comparable](old, our, their T) T {
	if our == old {
		return their
	}
	return our
}

// versions returns an object as each side has it, or nil.
func (m *merger) versions(id document.ID) (v [3]document.Object) {
	for side, level := range m.sides {
		v[side] = level.Object(id)
	}
	return v
}

func (m *merger) gather() error {
	for _, side := range []int{ours, theirs} {
		for o := range m.sides[side].Walk(document.ID{}) {
			id := o.Head().ID
			our := m.sides[ours].Object(id)
			if side == ours || our == nil {
				m.ids = append(m.ids, id)
			} else if reflect.TypeOf(our) != reflect.TypeOf(o) {
				return fmt.Errorf("the ID %s is %s in ours and %s in theirs", id, document.Describe(our), document.Describe(o))
			}
		}
	}
	return nil
}

func (m *merger) build(childrenByParent map[document.ID][]document.ID, parent document.ID) error {
	for _, id := range childrenByParent[parent] {
		o := m.content(id, m.versions(id))
		o.Head().ID, o.Head().Parent = id, parent
		if layer, ok := o.(*document.Layer); ok {
			m.cells(layer)
		}
		if err := m.attach(id, o); err != nil {
			return err
		}
		if err := m.builder.Add(o); err != nil {
			return err
		}
		if err := m.build(childrenByParent, id); err != nil {
			return err
		}
	}
	return nil
}

// bare returns a copy of o without its identity and place, or nothing for nil.
func bare(o document.Object) reflect.Value {
	if o == nil {
		return reflect.Value{}
	}
	o = o.Clone()
	n := o.Head()
	n.ID = document.ID{}
	n.Parent = document.ID{}
	n.Order = 0
	return reflect.ValueOf(o)
}

// content merges all of an object but its place, children and cells, into a fresh copy.
func (m *merger) content(id document.ID, v [3]document.Object) document.Object {
	if v[ours] == nil {
		return v[theirs].Clone()
	}
	if v[theirs] == nil {
		return v[ours].Clone()
	}
	their := bare(v[theirs])
	merged, clashes := mergeValue([3]reflect.Value{bare(v[base]), bare(v[ours]), their}, nil, m.disputes[id].paths)
	for _, c := range clashes {
		m.note(id, record{What: c.String(), Kind: valueConflict, Path: c.path, object: pruned(their, c.path).Interface().(document.Object)})
	}
	return merged.Interface().(document.Object)
}

func (m *merger) note(id document.ID, r record) { m.records[id] = append(m.records[id], r) }

// attach writes the conflicts noted under id into o.
func (m *merger) attach(id document.ID, o document.Object) error {
	n := o.Head()
	for _, r := range m.records[id] {
		x, err := r.extra()
		if err != nil {
			return fmt.Errorf("%s: %w", document.Describe(o), err)
		}
		n.Extra = append(slices.Clip(n.Extra), x)
		m.found = append(m.found, Conflict{Object: n.ID, What: r.What, stored: x, record: r})
	}
	return nil
}
