package generate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/identity"
)

// numbering gives definitions their uids.
type numbering struct {
	next int
	keys map[document.ID]identity.Key
	// orphans has, by name, the source's definitions whose IDs the level lacks. A definition
	// that was recovered, or that is declared only because it is used, takes the uid of its namesake.
	orphans map[orphan]int
	ids     map[identity.Key]document.ID
}

type orphan struct {
	kind identity.Kind
	name string
}

func newNumbering(g *generator) *numbering {
	n := &numbering{next: g.source.NextUID, keys: g.Source.Keys, orphans: map[orphan]int{}, ids: map[identity.Key]document.ID{}}
	for id, key := range g.Source.Keys {
		n.reserve(key.UID)
		if was := g.Source.Definitions.Object(id); was != nil && g.Definitions.Object(id) == nil {
			n.orphans[orphan{key.Kind, was.Head().Name}] = key.UID
		}
	}
	for _, l := range g.Source.Levels {
		n.reserve(l.UID)
	}
	// Rules keep their IDs, which seed their random choices.
	for _, level := range g.all {
		for _, set := range level.RuleSets() {
			for _, group := range set.Rules.Groups {
				n.reserve(group.ID)
				for _, rule := range group.Rules {
					n.reserve(rule.ID)
				}
			}
		}
	}
	return n
}

func (n *numbering) reserve(uid int) { n.next = max(n.next, uid+1) }

func (n *numbering) fresh() int {
	n.next++
	return n.next - 1
}

// of returns the uid of a definition, and whether the source has it.
func (n *numbering) of(kind identity.Kind, node *document.Node) (uid int, known bool) {
	key, known := n.keys[node.ID]
	if !known || key.Kind != kind {
		key.Kind = kind
		key.UID, known = n.orphans[orphan{kind, node.Name}]
		delete(n.orphans, orphan{kind, node.Name})
	}
	if _, taken := n.ids[key]; !known || taken && n.ids[key] != node.ID && n.keys[node.ID] != key {
		key.UID, known = n.fresh(), false
	}
	n.ids[key] = node.ID
	return key.UID, known
}

// names makes identifiers that differ from each other.
type names map[string]bool

// identifier returns the closest name that LDtk allows and that is free.
func (n names) identifier(name, fallback string) string {
	stem := cmp.Or(clean(name), fallback)
	free := stem
	for i := 2; n[free]; i++ {
		free = stem + "_" + strconv.Itoa(i)
	}
	n[free] = true
	return free
}

// clean returns a name of ASCII letters, digits and underscores that starts with no digit.
func clean(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	name = strings.Join(words, "_")
	if name != "" && name[0] <= '9' {
		return "_" + name
	}
	return name
}

// name is [names.identifier] for an object. A change of more than its blanks is a loss.
func (g *generator) name(taken names, name, fallback string, of document.Object) string {
	identifier := taken.identifier(name, fallback)
	changed := name != "" && identifier != strings.ReplaceAll(name, " ", "_")
	g.losses.AddIf(changed, "names are changed to ones of letters, digits and _ that differ from each other", of)
	return identifier
}

// find returns the first item that fits, or the zero value.
func find[T any](items []T, fits func(T) bool) (item T) {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return item
}
