package app

import (
	"fyne.io/fyne/v2"

	"fio-editor/ui/internal/workspace"
)

// Side is one of the places around the views. The panels of a side share it as tabs.
type Side uint8

// The sides. Bottom is folded away until one of its panels is asked for.
// So is Wide, which is for editors that need room, and takes the place of the two at the right.
const (
	UpperLeft Side = iota
	LowerLeft
	UpperRight
	LowerRight
	Bottom
	Wide

	sideCount
)

// Panel describes a panel.
type Panel struct {
	// ID is how commands and tools name the panel. Title is what its tab says, and must differ from the others.
	ID, Title string
	// Side is where it stands until the user moves it.
	Side Side
	// Enlarges gives the panel a button that makes it large, in place of those at the right.
	Enlarges bool
	// Serves reports whether the panel is offered for a level; nil stands for all levels.
	// It is asked again after each edit and each change of tool.
	Serves func(*workspace.Doc) bool
	// New is called once, after all commands have been added and before any level is open.
	New func(*Env) View
}

// View is a panel that has been made: a *[Content], or a pointer to a type that embeds Content.
type View interface{ content() *Content }

// Content is what a panel shows.
type Content struct {
	Object fyne.CanvasObject
	// Tools, if set, stands at the right of the tabs while the panel is in front.
	Tools fyne.CanvasObject
	// OnShow, if set, is called when the panel comes to the front.
	OnShow func()
}

func (c *Content) content() *Content { return c }

// FindPanel returns the panel of a type, for commands that act on it. It is nil until that panel is made.
func FindPanel[T View](e *Env) (found T) {
	for _, p := range e.Panels.all {
		if view, ok := p.view.(T); ok {
			return view
		}
	}
	return found
}
