package quake

import (
	"net/url"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/io/quake/internal/syntax"
)

// The keys that become parts of an object rather than fields.
const (
	classKey  = "classname"
	originKey = "origin"
	nameKey   = "targetname"
	typeKey   = "_tb_type"
	titleKey  = "_tb_name"
	idKey     = "_tb_id"
	hiddenKey = "_tb_layer_hidden"
	lockedKey = "_tb_layer_locked"
	// These two name an entity's parent, and are also the values of typeKey.
	layerKey = "_tb_layer"
	groupKey = "_tb_group"
)

const (
	worldClass     = "worldspawn"
	containerClass = "func_group"
	// fieldMark stands for a field in a sequence of keys. Its name may follow.
	fieldMark = "."
)

// usualSequence is how the keys of an entity are written unless it says
// otherwise. All its fields stand at the mark.
var usualSequence = []string{
	classKey, typeKey, titleKey, idKey, originKey, quakemap.AngleKey, quakemap.AnglesKey, quakemap.MangleKey, nameKey,
	fieldMark, lockedKey, hiddenKey, layerKey, groupKey,
}

// keySet is the keys of an entity that is being read. Of two keys with one name
// the later counts, as in the games.
type keySet struct {
	keys  []syntax.Key
	taken []bool
}

func newKeySet(keys []syntax.Key) *keySet { return &keySet{keys, make([]bool, len(keys))} }

func (k *keySet) index(name string) int {
	for i, key := range slices.Backward(k.keys) {
		if key.Name == name {
			return i
		}
	}
	return -1
}

func (k *keySet) get(name string) string {
	if i := k.index(name); i >= 0 {
		return k.keys[i].Value
	}
	return ""
}

// take returns the value of a key, which then is no field. An empty one stays a field.
func (k *keySet) take(name string) string {
	value := k.get(name)
	if value != "" {
		k.taken[k.index(name)] = true
	}
	return value
}

func (k *keySet) takeSwitch(name string) bool { return k.get(name) == "1" && k.take(name) != "" }

// store makes fields of the keys that are left. It notes their sequence if that
// is not the usual one, or if always is set.
func (k *keySet) store(n *document.Node, always bool) {
	sequence, usual := make([]string, len(k.keys)), make([]int, len(k.keys))
	for i, key := range k.keys {
		if k.taken[i] {
			sequence[i], usual[i] = key.Name, slices.Index(usualSequence, key.Name)
			continue
		}
		sequence[i], usual[i] = markOf(key.Name), slices.Index(usualSequence, fieldMark)
		n.Fields = append(n.Fields, document.Field{Name: key.Name, Value: document.Value{Text: key.Value}})
	}
	if always || !slices.IsSorted(usual) {
		keep(&n.Extra, extraOrder, strings.Join(sequence, " "))
	}
}

func markOf(field string) string { return fieldMark + url.PathEscape(field) }

// mergeKeys puts an object's own keys, which are left out when empty, among its
// fields. Those that its noted sequence lacks come last, where they count.
func mergeKeys(own map[string]string, fields []syntax.Key, sequence []string) (keys []syntax.Key) {
	inFields := map[string]int{} // how many of the fields that are left have each mark
	for _, f := range fields {
		inFields[markOf(f.Name)]++
	}
	takeField := func() string {
		mark := markOf(fields[0].Name)
		keys, fields = append(keys, fields[0]), fields[1:]
		inFields[mark]--
		return mark
	}
	for i, name := range slices.Concat(sequence, usualSequence) {
		switch {
		case name == fieldMark && i >= len(sequence):
			keys, fields = append(keys, fields...), nil
		case name == fieldMark && len(fields) > 0:
			takeField()
		case inFields[name] > 0:
			for taken := ""; taken != name; {
				taken = takeField()
			}
		case own[name] != "":
			keys = append(keys, syntax.Key{Name: name, Value: own[name]})
			delete(own, name)
		}
	}
	return keys
}

// notedSequence returns the sequence of an object's keys, if it has one of its own.
func notedSequence(extra document.Extras) ([]string, bool) {
	order, noted := extra.Get(extraOrder)
	return strings.Fields(order), noted
}

func keep(extra *document.Extras, key, value string) {
	*extra = append(*extra, document.Extra{Key: key, Value: value})
}

// kept lists all the values under a key.
func kept(extra document.Extras, key string) (values []string) {
	for _, x := range extra {
		if x.Key == key {
			values = append(values, x.Value)
		}
	}
	return values
}
