package mirror

import (
	"cmp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// nameSuffix tells the name of an entity from that of its twin.
const nameSuffix = "_m"

// names says who has and who uses the names of entities.
type names struct {
	bearer map[string]document.ID
	// shared has those to which an entity on the plane leads. Twins share such a name, so that it reaches both.
	shared map[string]bool
}

// levelNames looks at the whole level, so only an edit that involves a name asks for it.
func (p *pass) levelNames() *names {
	if p.names != nil {
		return p.names
	}
	p.names = &names{bearer: map[string]document.ID{}, shared: map[string]bool{}}
	for o := range p.level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		if e.Name != "" && (p.names.bearer[e.Name].IsZero() || p.edited[e.ID]) {
			p.names.bearer[e.Name] = e.ID
		}
		edit.MapMentions(p.level, e, func(name string) string {
			p.names.shared[name] = p.names.shared[name] || p.sideOf(edit.Subtrees(p.level, []document.ID{e.ID})...) == across
			return name
		})
	}
	return p.names
}

func (p *pass) nameOfTwin(name string) string {
	if name == "" || p.levelNames().shared[name] {
		return name
	}
	if plain, ok := strings.CutSuffix(name, nameSuffix); ok && plain != "" {
		return plain
	}
	return name + nameSuffix
}

// carryName comes before all else that is carried over, since wires lead to the new names.
func (p *pass) carryName(c document.ObjectChange) {
	name := c.New.Head().Name
	if name == c.Old.Head().Name {
		return
	}
	twin := p.level.Object(p.twinOf(c.ID)).Clone()
	if _, isEntity := twin.(*document.Entity); isEntity {
		name = p.nameOfTwin(name)
	}
	twin.Head().Name = name
	p.put(twin)
}

// relinked returns a copy of an entity whose wires and references lead to the twins of their targets, where those have any.
func (p *pass) relinked(e *document.Entity) *document.Entity {
	e = edit.MapMentions(p.level, e, func(name string) string {
		if twin := p.level.Entity(p.twinOf(p.levelNames().bearer[name])); twin != nil && twin.Name != "" {
			return twin.Name
		}
		return name
	})
	e.Fields = e.Fields.Map(func(v document.Value) document.Value {
		v.Ref = cmp.Or(p.twinOf(v.Ref), v.Ref)
		return v
	})
	for i, w := range e.Wires {
		e.Wires[i].Target = cmp.Or(p.twinOf(w.Target), w.Target)
	}
	return e
}

// relinkAdded leads the links of the new twins to their own side.
func (p *pass) relinkAdded() {
	for _, pair := range p.added {
		original := p.level.Entity(pair.original)
		linked := p.relinked(p.reflectedEntity(original))
		edit.Change(p.tx, pair.twin, func(twin *document.Entity) {
			twin.Fields, twin.Wires = linked.Fields, withWireIDs(linked.Wires, original.Wires, twin.Wires)
		})
	}
}

// withWireIDs gives wires the IDs of their counterparts: theirs lists those of the twin in the order of own.
func withWireIDs(wires, own, theirs []document.Wire) []document.Wire {
	for i, w := range wires {
		j := slices.IndexFunc(own, func(o document.Wire) bool { return o.ID == w.ID })
		wires[i].ID = document.NewID()
		if j >= 0 && j < len(theirs) && theirs[j].ID != w.ID {
			wires[i].ID = theirs[j].ID
		}
	}
	return wires
}
