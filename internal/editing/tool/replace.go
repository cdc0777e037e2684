package tool

import (
	"cmp"
	"slices"
)

// ReplaceSection swaps the tools of a section for others. Call [Controller.FollowRegistry] on each controller afterwards.
func (r *Registry) ReplaceSection(section string, tools ...*Descriptor) error {
	r.all = slices.DeleteFunc(slices.Clone(r.all), func(d *Descriptor) bool { return d.Section == section })
	return r.Register(tools...)
}

// FollowRegistry takes the tool that now has the active one's ID, or the default if that is gone.
func (ctl *Controller) FollowRegistry() {
	if last := ctl.lastOnCells; last != nil {
		ctl.lastOnCells = ctl.Registry.Get(last.ID)
	}
	if now := ctl.Registry.Get(ctl.active.ID); now != ctl.active {
		ctl.Use(cmp.Or(now, ctl.Registry.Default(ctl.active.Layers[0])))
	}
}
