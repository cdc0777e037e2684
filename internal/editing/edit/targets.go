package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/quakemap"
	"fio-editor/undo"
)

// The keys by which an entity of a Quake map uses, or removes, all the entities of a name.
const (
	TargetKey     = "target"
	KillTargetKey = "killtarget"
)

// UsesTargets reports whether an entity is linked by Quake's keys in place of wires. That goes for
// all in a Quake map but those of the editor's own classes, whose wires become keys as they are saved.
func UsesTargets(level *document.Level, e *document.Entity) bool {
	return e != nil && quakemap.IsMap(level.Settings()) && (classes.QuakeBehavior(e.Class) != "" || classes.Behavior(level, e) == "")
}

// TargetKeyFor returns the key that stands for a wire to an input.
func TargetKeyFor(input string) string {
	if input == "Kill" {
		return KillTargetKey
	}
	return TargetKey
}

// TargetOf returns the name that one of an entity's keys holds.
func TargetOf(e *document.Entity, key string) string {
	v, _ := e.Fields.Get(key)
	return v.Text
}

// SetTarget makes a key of one entity name another, which gets a name if it has none. A key
// holds one name, so a further target must be able to take the name of the first.
func SetTarget(tx *undo.Tx, from document.ID, key string, to document.ID) {
	source, target := tx.Level().Entity(from), tx.Level().Entity(to)
	if source == nil || target == nil {
		tx.Fail(fmt.Errorf("a %s must be an entity of the same map", key))
		return
	}
	uses := nameUsesOf(tx.Level())
	old, name := TargetOf(source, key), target.Name
	switch {
	case old != "" && old == name:
		return
	case len(uses.bearers[old]) == 0 || key == TargetKey && leadsToOnePlace(tx.Level(), source):
		if name == "" {
			name = uses.freshName()
		}
	case name == "" && uses.mentions[old] == 1:
		name = old
	case name == "":
		tx.Fail(fmt.Errorf("the %s shares its %s %q with other entities, which would get the new one too; remove that wire first",
			source.Class, key, old))
	default:
		tx.Fail(fmt.Errorf("the %s has the %s %q, and cannot have %q too; remove that wire, or go through a trigger_relay",
			source.Class, key, old, name))
	}
	if target.Name != name {
		Change(tx, to, func(e *document.Entity) { e.Name = name })
	}
	Change(tx, from, func(e *document.Entity) { e.Fields = e.Fields.With(key, document.Value{Text: name}) })
	dropUnusedName(tx, old)
}

// leadsToOnePlace reports whether an entity's target is where something goes, or where a light points.
func leadsToOnePlace(level *document.Level, e *document.Entity) bool {
	return e.Class == "trigger_teleport" || slices.Contains([]string{"mover", "path_node", "light"}, classes.Behavior(level, e))
}

// RemoveTarget takes a key from an entity, and a name such as "t1" from its targets if nothing else uses that.
func RemoveTarget(tx *undo.Tx, from document.ID, key string) {
	var name string
	Change(tx, from, func(e *document.Entity) {
		name = TargetOf(e, key)
		e.Fields = e.Fields.Without(key)
	})
	dropUnusedName(tx, name)
}

var generatedName = regexp.MustCompile(`^t[0-9]+$`)

// dropUnusedName matters because in Quake a door or a lift that has a name waits to be triggered.
func dropUnusedName(tx *undo.Tx, name string) {
	if !generatedName.MatchString(name) {
		return
	}
	if uses := nameUsesOf(tx.Level()); uses.mentions[name] == 0 {
		for _, id := range uses.bearers[name] {
			Change(tx, id, func(e *document.Entity) { e.Name = "" })
		}
	}
}

// nameUses has the entities that bear each name, and counts the keys and wires that mention it.
type nameUses struct {
	bearers  map[string][]document.ID
	mentions map[string]int
}

func nameUsesOf(level *document.Level) nameUses {
	uses := nameUses{map[string][]document.ID{}, map[string]int{}}
	for o := range level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok {
			continue
		}
		if e.Name != "" {
			uses.bearers[e.Name] = append(uses.bearers[e.Name], e.ID)
		}
		for _, f := range e.Fields {
			uses.mentions[f.Value.Text]++
		}
		for _, w := range e.Wires {
			uses.mentions[w.TargetName]++
		}
	}
	return uses
}

func (u nameUses) freshName() string {
	for n := 1; ; n++ {
		if name := "t" + strconv.Itoa(n); len(u.bearers[name])+u.mentions[name] == 0 {
			return name
		}
	}
}
