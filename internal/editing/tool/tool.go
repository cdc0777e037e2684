// Package tool turns plain pointer events into edits and overlay marks. It knows
// no toolkit and no GL, so every tool is tested with synthetic events.
//
// A [Descriptor] says all that the window needs to know of a tool, and a
// [Registry] lists the descriptors. A [Controller] gives the pointer events of
// one level to the active [Tool]. A press asks that for a [Gesture], which holds
// one transaction until the button is released: a drag is one undo step, and
// cancelling it rolls it back.
//
// The editor's own tools are in the packages below this one, by family.
package tool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Tool is what the pointer does. A tool is made anew each time that it is chosen,
// so its fields last until the next change of tool; see [Setting] and [State] for
// what lasts longer. It may implement any of the other interfaces in this file.
type Tool interface {
	// Press starts the gesture of the left button. It returns nil if the click was
	// all there is to do. The error says why the tool cannot act there.
	Press(ctl *Controller, p Pointer) (Gesture, error)
	// Hover marks what a press would do.
	Hover(ctl *Controller, p Pointer, marks *overlay.List)
	// Hint says what the buttons and modifiers do. {action.id} stands for an action's key.
	Hint(ctl *Controller) string
}

// RightPresser is a tool that uses the right button, which otherwise opens a menu.
type RightPresser interface {
	PressRight(ctl *Controller, p Pointer) (Gesture, error)
}

// Marker is a tool with marks that show in every view, wherever the pointer is.
// They take the place of the selection's lengths.
type Marker interface {
	Mark(ctl *Controller, marks *overlay.List, view pick.View)
}

// HandleOwner is a tool that has handles. Where two overlap, the earlier is taken.
type HandleOwner interface {
	Handles(ctl *Controller, view pick.View) []Handle
}

// HandleHider is a tool whose handles give way while the pointer is after something that they would cover.
type HandleHider interface {
	HidesHandles(p Pointer) bool
}

// Canceler is a tool whose work takes several clicks. Cancel gives that up, and
// reports whether there was any. Every edit and every change of tool calls it.
type Canceler interface {
	Cancel() bool
}

// SelectionFollower is a tool with state that belongs to the selection. Edited is
// set if the new selection is what an edit has made of the old one.
type SelectionFollower interface {
	SelectionChanged(edited bool)
}

// PointEditor is a tool that places or picks points within the selected objects.
type PointEditor interface {
	// HasPoints reports whether there are points for Esc to drop.
	HasPoints(ctl *Controller) bool
	// DeletePoints does what the Delete key means, or reports false to leave that to whole objects.
	DeletePoints(ctl *Controller) (handled bool, err error)
}

// PointNudger is a [PointEditor] whose points the arrow keys move, while it has some.
type PointNudger interface {
	PointEditor
	NudgePoints(ctl *Controller, d document.Vec3) error
}

// PivotOwner is a tool that decides what the selection turns about.
type PivotOwner interface {
	// Pivot returns the point, and whether the user has put it there.
	Pivot(ctl *Controller) (at document.Vec3, placed bool)
	// ResetPivot forgets where the user has put it.
	ResetPivot()
}

// StampUser is a tool that may use the stamp, and so stay active when a new one is picked.
type StampUser interface {
	UsesStamp(ctl *Controller, stamp edit.Pattern) bool
}

// PanelChooser is a tool whose options decide which panel it picks from.
type PanelChooser interface {
	Panel(ctl *Controller) Panel
}
