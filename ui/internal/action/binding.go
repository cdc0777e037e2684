package action

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Bindings gives the keys of the actions, by ID, whose keys the user has
// changed. An empty list takes all keys from an action.
type Bindings map[string][]string

// Bind gives every action the keys that bindings has for it, or else its own.
// It leaves out the keys that do not exist, and names them.
func (r *Registry) Bind(bindings Bindings) (faults []error) {
	for _, a := range r.all {
		a.Keys = a.defaults
	}
	for _, id := range slices.Sorted(maps.Keys(bindings)) {
		a := r.Get(id)
		if a == nil {
			continue // of another version
		}
		a.Keys = nil
		for _, text := range bindings[id] {
			if key, ok := ParseKey(text); !ok {
				faults = append(faults, fmt.Errorf("the shortcut of %s, %.40q, is not a key", id, text))
			} else if !slices.Contains(a.Keys, key) {
				a.Keys = append(a.Keys, key)
			}
		}
	}
	return faults
}

// With returns a copy of b in which an action has these keys.
func (b Bindings) With(a *Action, keys []Key) Bindings {
	out := Bindings{}
	maps.Copy(out, b)
	delete(out, a.ID)
	if !slices.Equal(keys, a.defaults) {
		out[a.ID] = make([]string, len(keys))
		for i, key := range keys {
			out[a.ID][i] = string(key)
		}
	}
	return out
}

// Defaults returns the keys that the action comes with.
func (a *Action) Defaults() []Key { return a.defaults }

// Changed reports whether the user has changed the action's keys.
func (a *Action) Changed() bool { return !slices.Equal(a.Keys, a.defaults) }

// Name returns the action's title after that of its menu.
func (a *Action) Name() string {
	return strings.ReplaceAll(a.menu, "/", ": ") + ": " + strings.TrimSuffix(a.Title, "…")
}

// Conflicts lists the other actions that would compete with a for a key. Those
// that share it by design, and take turns by the kind of layer, do not.
func (r *Registry) Conflicts(a *Action, key Key) (conflicts []*Action) {
	for _, other := range r.all {
		byDesign := slices.Contains(a.defaults, key) && slices.Contains(other.defaults, key)
		if other != a && slices.Contains(other.Keys, key) && !byDesign {
			conflicts = append(conflicts, other)
		}
	}
	return conflicts
}

// Resolve returns the action that a key stands for now, or nil. If IDs are
// given, only those count. A key that the user has given to an action comes
// before the same key of one that came with it.
func (r *Registry) Resolve(key Key, among ...string) *Action {
	var first *Action
	for _, a := range r.all {
		switch {
		case !slices.Contains(a.Keys, key) || len(among) > 0 && !slices.Contains(among, a.ID) || !a.Available():
		case !slices.Contains(a.defaults, key):
			return a
		case first == nil && (key != a.Yields || !a.YieldWhen() || !r.shared(a, key)):
			first = a
		}
	}
	return first
}

// keyNow returns the key to show beside an action in a menu: its first that stands for nothing else now.
func (r *Registry) keyNow(a *Action) string {
	for _, key := range a.Keys {
		owner := r.Resolve(key)
		if owner == nil && !a.Available() { // of those that cannot run, the first has it
			first := slices.IndexFunc(r.all, func(other *Action) bool { return other == a || r.Shows(other) && slices.Contains(other.Keys, key) })
			owner = r.all[first]
		}
		if owner == nil || owner == a {
			return key.Label()
		}
	}
	return ""
}

// shared reports whether another action has a key too.
func (r *Registry) shared(a *Action, key Key) bool {
	return slices.ContainsFunc(r.all, func(other *Action) bool { return other != a && slices.Contains(other.Keys, key) })
}

var mention = regexp.MustCompile(` \(\{[\w.-]+\}\)|\{[\w.-]+\}`)

// Expand replaces each {ID} in a hint or tooltip by that action's key. Of an
// action without one, " ({ID})" leaves nothing, and {ID} its title.
func (r *Registry) Expand(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return mention.ReplaceAllStringFunc(text, func(found string) string {
		id := strings.Trim(found, " ({})")
		switch a := r.Get(id); {
		case a == nil:
			return found
		case len(a.Keys) > 0:
			return strings.Replace(found, "{"+id+"}", a.key(), 1)
		case found[0] == '{':
			return `"` + strings.TrimSuffix(a.Title, "…") + `"`
		}
		return ""
	})
}
