package projection

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Link is an arrow between two rows of the [EntityTable]: a wire or a reference.
type Link struct{ From, To int32 }

// target is the far end of a link as authored. The name counts when the ID is zero.
type target struct {
	id   document.ID
	name string
}

// fan is the links from each of some rows to each entity of a name.
type fan struct{ from, to []int32 }

type linkCache struct {
	// direct has the links by ID, and fans those by name. count is how many links both stand for.
	direct []Link
	fans   []fan
	count  int
	// list has them all, once [EntityTable.Links] has been asked.
	list       []Link
	generation uint64
	fresh      bool
}

func (e *EntityTable) setTargets(slot int32, o *document.Entity, fields classes.Reader) {
	var targets []target
	for _, w := range fields.Wires() {
		switch {
		case !w.Target.IsZero():
			targets = append(targets, target{id: w.Target})
		case w.TargetName != "":
			targets = append(targets, target{name: w.TargetName})
		}
	}
	for i := range o.Fields {
		targets = appendReferences(targets, &o.Fields[i].Value)
	}
	if builtin := fields.Builtin(); builtin != nil {
		for i := range builtin.Defs {
			if def := &builtin.Defs[i]; def.Default.Kind == document.RefValue {
				if id, name := fields.Target(def.Name); id.IsZero() && name != "" {
					targets = append(targets, target{name: name})
				}
			}
		}
	}
	for _, key := range [2]string{"target", "killtarget"} { // Quake's, also on classes that do nothing in play
		if v, _ := o.Fields.Get(key); v.Text != "" && !slices.Contains(targets, target{name: v.Text}) {
			targets = append(targets, target{name: v.Text})
		}
	}
	if e.Name[slot] != o.Name || !slices.Equal(e.targets[slot], targets) {
		e.Name[slot] = o.Name
		e.targets[slot] = targets
		e.links.fresh = false
		e.lights.found = false
	}
}

func appendReferences(to []target, v *document.Value) []target {
	if v.Kind == document.RefValue && !v.Ref.IsZero() {
		return append(to, target{id: v.Ref})
	}
	for i := range v.List {
		to = appendReferences(to, &v.List[i])
	}
	for i := range v.Record {
		to = appendReferences(to, &v.Record[i].Value)
	}
	return to
}

// Links returns the wires and references that lead to another entity. They are
// resolved to slots once after each change to them or to the generation.
func (e *EntityTable) Links() []Link {
	c := e.resolvedLinks()
	if len(c.list) < c.count {
		c.list = c.appendLinks(c.list, func(int32) bool { return true })
	}
	return c.list
}

// AppendShownLinks appends all the [EntityTable.Links] if there are at most few, and otherwise
// those with a selected end. Many wires to a name that many bear cost their sum, not their product.
func (e *EntityTable) AppendShownLinks(to []Link, few int) []Link {
	c := e.resolvedLinks()
	return c.appendLinks(to, func(slot int32) bool { return c.count <= few || e.State[slot]&Selected != 0 })
}

// appendLinks appends the links that have a chosen end.
func (c *linkCache) appendLinks(list []Link, chosen func(slot int32) bool) []Link {
	for _, l := range c.direct {
		if chosen(l.From) || chosen(l.To) {
			list = append(list, l)
		}
	}
	for _, f := range c.fans {
		for _, to := range f.to {
			if chosen(to) {
				list = appendPairs(list, f.from, to)
			}
		}
		for _, from := range f.from {
			if !chosen(from) {
				continue
			}
			for _, to := range f.to {
				if !chosen(to) {
					list = append(list, Link{from, to})
				}
			}
		}
	}
	return list
}

func appendPairs(list []Link, sources []int32, to int32) []Link {
	for _, from := range sources {
		if from != to {
			list = append(list, Link{from, to})
		}
	}
	return list
}

func (e *EntityTable) resolvedLinks() *linkCache {
	c := &e.links
	if c.fresh && c.generation == e.Generation {
		return c
	}
	*c = linkCache{direct: c.direct[:0], list: c.list[:0], generation: e.Generation, fresh: true}
	named := map[string][]int32{}
	for from, targets := range e.targets {
		for _, t := range targets {
			if t.name != "" {
				named[t.name] = append(named[t.name], int32(from))
				if t.name == e.Name[from] {
					c.count-- // it is no link to another entity
				}
			} else if to, ok := e.Slot(t.id); ok && to != int32(from) {
				c.direct = append(c.direct, Link{int32(from), to})
				c.count++
			}
		}
	}
	fanOf := map[string]int{}
	for to, name := range e.Name {
		from := named[name]
		if from == nil {
			continue
		}
		i, known := fanOf[name]
		if !known {
			i = len(c.fans)
			fanOf[name] = i
			c.fans = append(c.fans, fan{from: from})
		}
		c.fans[i].to = append(c.fans[i].to, int32(to))
		c.count += len(from)
	}
	return c
}
