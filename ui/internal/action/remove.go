package action

import "slices"

// Remove takes away the actions with some IDs. The user's keys for them are kept in the bindings.
func (r *Registry) Remove(ids ...string) {
	r.all = slices.DeleteFunc(slices.Clone(r.all), func(a *Action) bool { return slices.Contains(ids, a.ID) })
}
