package kit

import "strings"

// UnlessOverwriting runs save, but asks first if it would write over files that another program has changed.
func (k *Kit) UnlessOverwriting(files []string, save func()) {
	if len(files) == 0 {
		save()
		return
	}
	k.Ask("A shared file has changed on disk", "Another program has written "+strings.Join(files, " and ")+
		" since it was read here. Saving over it loses those changes.",
		Answer{Title: "Save Over It", Run: func() error { save(); return nil }}, Cancel())
}
