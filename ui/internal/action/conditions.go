package action

import (
	"slices"

	"fio-editor/ui/internal/kit"
)

// Section is the actions of one call of [Registry.Add].
type Section []*Action

// Needs sets [Action.Needs] for those of the actions that have none of their own.
func (s Section) Needs(text string) Section {
	for _, a := range s {
		if a.Needs == "" {
			a.Needs = text
		}
	}
	return s
}

// ShownIf sets [Action.Shown] for those of the actions that have none of their own.
func (s Section) ShownIf(suits func() bool) Section {
	for _, a := range s {
		if a.Shown == nil {
			a.Shown = suits
		}
	}
	return s
}

// ShowMenuIf hides a menu of the menu bar, with all its actions, unless a condition holds.
func (r *Registry) ShowMenuIf(menu string, suits func() bool) {
	if r.menuShown == nil {
		r.menuShown = map[string]func() bool{}
	}
	r.menuShown[menu] = suits
}

// ShowsMenu reports whether the menu bar has a menu now.
func (r *Registry) ShowsMenu(menu string) bool {
	return r.menuShown[menu] == nil || r.menuShown[menu]()
}

// Shows reports whether menus and bars offer an action now. It takes nil.
func (r *Registry) Shows(a *Action) bool {
	return a != nil && r.ShowsMenu(a.Menu()) && (a.Shown == nil || a.Shown())
}

// ShowsAny reports whether one of the actions with some IDs is shown.
func (r *Registry) ShowsAny(ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return r.Shows(r.Get(id)) })
}

// Need says what the user must do before a disabled action can run.
func (r *Registry) Need(a *Action) string {
	if r.Lacks != nil && r.Lacks() != "" {
		return r.Lacks()
	}
	return a.Needs
}

// Explained is [Registry.Button] with a tooltip that says what the action needs while it is disabled.
func (r *Registry) Explained(id string) kit.ButtonSpec {
	spec := r.Button(id)
	spec.Needs = func() string { return r.Need(r.Get(id)) }
	return spec
}
