package translate

import (
	"cmp"
	"slices"
	"strconv"

	"fio-editor/document"
)

// names knows which entities bear each name, and which names are spoken of.
type names struct {
	bearers map[string][]*entity
	// mentioned has the text of every key, and the names that wires lead to.
	mentioned map[string]bool
	last      map[string]int // the number that fresh last gave to each stem
}

func namesOf(entities []*entity) names {
	n := names{map[string][]*entity{}, map[string]bool{}, map[string]int{}}
	for _, e := range entities {
		if e.in.Name != "" {
			n.bearers[e.in.Name] = append(n.bearers[e.in.Name], e)
		}
		for _, f := range e.in.Fields {
			n.mentioned[f.Value.Text] = true
		}
		for _, w := range e.in.Wires {
			if w.Target.IsZero() {
				n.mentioned[w.TargetName] = true
			}
		}
	}
	return n
}

// fresh returns a name that is not in use, from a stem and a number.
func (n names) fresh(stem string) string {
	for {
		n.last[stem]++
		if name := stem + strconv.Itoa(n.last[stem]); len(n.bearers[name]) == 0 && !n.mentioned[name] {
			return name
		}
	}
}

// referenced returns the entity that a built-in field of e leads to, or nil.
func (t *translation) referenced(e *entity, field string) *entity {
	id, name := e.Target(field)
	if bearers := t.names.bearers[name]; len(bearers) > 0 {
		return bearers[0]
	}
	return t.byID[id]
}

// waitIfNamed lists the classes that Quake leaves to a signal once they have a name.
var waitIfNamed = []string{"func_door", "func_plat", "func_train", "trigger_teleport", "light"}

// settleName gives an entity a name of its own if it needs one, and takes away one that would stop it.
func (t *translation) settleName(e *entity) {
	name := e.in.Name
	shared := len(t.names.bearers[name]) > 1
	switch {
	case e.needsName && name == "":
		e.out.Name = t.names.fresh("t")
	case e.needsName && shared && !t.names.mentioned[name]:
		e.out.Name = t.names.fresh(name + "_")
	case e.needsName && shared:
		t.unmatched(e, "a link to just one of the entities named %q, so it reaches them all", name)
	case !e.needsName && len(e.inputs) == 0 && e.own && name != "" && slices.Contains(waitIfNamed, e.out.Class):
		e.out.Name = ""
		t.losses.Add("the names of doors, lifts, teleports and lights that nothing targets are left out, "+
			"since Quake would wait for a signal", e.in)
	}
}

// The two keys of Quake, as indices of translation.keys.
const silver, gold = 0, 1

// reserveKeys lets keys that are called silver and gold be those.
func (t *translation) reserveKeys() {
	for _, e := range t.entities {
		if v, _ := e.in.Fields.Get("key"); v.Kind == document.TextValue {
			if i := slices.Index([]string{silver: "silver", gold: "gold"}, v.Text); i >= 0 {
				t.keys[i] = v.Text
			}
		}
	}
}

// key returns which of Quake's keys stands for one of the level's. It reports false once both are taken.
func (t *translation) key(name string) (int, bool) {
	name = cmp.Or(name, "key")
	i := slices.Index(t.keys[:], name)
	if i < 0 {
		i = slices.Index(t.keys[:], "")
	}
	if i >= 0 {
		t.keys[i] = name
	}
	return i, i >= 0
}
