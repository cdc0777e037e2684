package tool

import (
	"errors"
	"math/rand/v2"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Controller gives the pointer events of one level to the active tool, and keeps
// that tool and the active layer suited to each other.
type Controller struct {
	*session.Session
	Registry *Registry
	// Surroundings is nil unless the level is a room of a world.
	Surroundings Surroundings

	active *Descriptor
	tool   Tool
	// lastOnCells is where the choice of a tile or value layer returns to.
	lastOnCells *Descriptor
	// prompt, if set, has the pointer in place of the tool.
	prompt  Tool
	gesture Gesture
	pointer *Pointer // nil when it is over no view
	seed    uint64
	// states has a *T for each *State[T] that was used.
	states      map[any]any
	regionMarks regionMarks
}

// NewController attaches tools to a session, which must have no other controller.
// The registry must have a default tool for object layers, and one for tile layers.
func NewController(s *session.Session, r *Registry) *Controller {
	ctl := &Controller{Session: s, Registry: r, seed: rand.Uint64(), states: map[any]any{}}
	ctl.activate(r.Default(document.ObjectLayer))
	if l := s.Layer(); l != nil {
		ctl.layerChosen(l)
	}
	s.SetHooks(session.Hooks{
		Cancel:           ctl.cancel,
		LayerChosen:      ctl.layerChosen,
		LayerDeleted:     func() { ctl.PreferLayer(ctl.active.Serves) },
		SelectionChanged: ctl.selectionChanged,
	})
	return ctl
}

// Active returns the descriptor of the active tool.
func (ctl *Controller) Active() *Descriptor { return ctl.active }

// Tool returns the active tool.
func (ctl *Controller) Tool() Tool { return ctl.tool }

// OnCells reports whether the active tool works on cells.
func (ctl *Controller) OnCells() bool { return ctl.active.OnCells() }

// Selecting reports whether the active tool is the default for objects, which selects them.
func (ctl *Controller) Selecting() bool {
	return ctl.active == ctl.Registry.Default(document.ObjectLayer)
}

// Use chooses a tool, and with it a layer that it can work on.
func (ctl *Controller) Use(d *Descriptor) {
	ctl.Cancel()
	ctl.activate(d)
	if !d.Serves(document.ObjectLayer) {
		ctl.Scope.Reset()
	}
	ctl.PreferLayer(d.Serves)
	ctl.Notify(session.Selected)
	ctl.Invalidate()
}

// UseDefault chooses the default tool for a kind of layer, if there is one.
func (ctl *Controller) UseDefault(kind document.LayerKind) {
	if d := ctl.Registry.Default(kind); d != nil {
		ctl.Use(d)
	}
}

// DropUnsuitedTool returns to a default tool if the level no longer offers the active one.
func (ctl *Controller) DropUnsuitedTool() {
	switch {
	case ctl.Busy() || ctl.active.Suits(ctl.Session):
	case ctl.OnCells() && ctl.UsesTiles():
		ctl.UseDefault(document.TileLayer)
	default:
		ctl.UseDefault(document.ObjectLayer)
	}
}

func (ctl *Controller) activate(d *Descriptor) {
	ctl.active = d
	ctl.tool = d.New()
	if d.OnCells() {
		ctl.lastOnCells = d
	}
}

func (ctl *Controller) layerChosen(l *document.Layer) {
	if ctl.active.Serves(l.Kind) {
		return
	}
	if last := ctl.lastOnCells; last != nil && last.Serves(l.Kind) && last.Suits(ctl.Session) {
		ctl.activate(last)
	} else if d := ctl.Registry.Default(l.Kind); d != nil {
		ctl.activate(d)
	}
}

func (ctl *Controller) selectionChanged(edited bool) {
	if t, ok := ctl.tool.(SelectionFollower); ok {
		t.SelectionChanged(edited)
	}
	if len(ctl.Selection.IDs())+len(ctl.Selection.Faces()) > 0 && !ctl.active.Serves(document.ObjectLayer) {
		ctl.activate(ctl.Registry.Default(document.ObjectLayer))
		ctl.PreferLayer(ctl.active.Serves)
	}
}

// Panel returns the panel that the active tool picks from, if any.
func (ctl *Controller) Panel() Panel {
	if t, ok := ctl.tool.(PanelChooser); ok {
		return t.Panel(ctl)
	}
	return ctl.active.Panel
}

// GridLayer returns the layer whose cells the active tool keeps to, or the zero
// ID when it keeps to the world grid.
func (ctl *Controller) GridLayer() document.ID {
	l := ctl.LastCellLayer()
	if l == nil || !ctl.OnCells() && l.Grid.Kind == document.Orthogonal && float64(l.Grid.Cell.Y) != ctl.Options().Grid {
		return document.ID{}
	}
	return l.ID
}

// Seed is for tools that paint at random. It changes after each gesture, so a preview shows what the next one paints.
func (ctl *Controller) Seed() uint64 { return ctl.seed }

// Prompt gives the pointer to t until the next Cancel, and leaves the active tool as it is.
func (ctl *Controller) Prompt(t Tool) {
	ctl.Cancel()
	ctl.prompt = t
	ctl.Notify(session.Picture | session.Tooling)
}

// receiver returns what has the pointer now.
func (ctl *Controller) receiver() Tool {
	if ctl.prompt != nil {
		return ctl.prompt
	}
	if ctl.Outside() {
		return ctl.Surroundings
	}
	return ctl.tool
}

// Busy reports whether a gesture is under way.
func (ctl *Controller) Busy() bool { return ctl.gesture != nil }

// TakesRightButton reports whether the active tool has a use for the right button.
func (ctl *Controller) TakesRightButton() bool {
	_, ok := ctl.tool.(RightPresser)
	return ok && !ctl.Outside() && ctl.Layer() != nil && ctl.active.Serves(ctl.Layer().Kind)
}

var errStillEditing = errors.New("the last edit is still under way; wait for it, or press Esc to cancel it")

// Press starts a gesture with the left or right button. The error says why the
// tool cannot act there.
func (ctl *Controller) Press(p Pointer, b Button) error {
	if ctl.Busy() {
		return nil
	}
	ctl.Background.CatchUp()
	if ctl.Background.Editing() {
		return errStillEditing
	}
	ctl.pointer = &p
	defer ctl.Notify(session.Picture)
	var g Gesture
	var err error
	if b == Left {
		g, err = ctl.receiver().Press(ctl, p)
	} else if t, ok := ctl.tool.(RightPresser); ok && ctl.TakesRightButton() {
		g, err = t.PressRight(ctl, p)
	}
	if err == nil && g != nil {
		ctl.gesture = g
		g.Update(p)
	}
	return err
}

// Move follows the pointer, with or without a gesture.
func (ctl *Controller) Move(p Pointer) {
	ctl.pointer = &p
	if ctl.Busy() {
		ctl.gesture.Update(p)
	}
}

// Leave notes that the pointer is over no view.
func (ctl *Controller) Leave() { ctl.pointer = nil }

// Pointer returns where the pointer last was, and false if it is over no view.
func (ctl *Controller) Pointer() (Pointer, bool) {
	if ctl.pointer == nil {
		return Pointer{}, false
	}
	return *ctl.pointer, true
}

// Release ends the gesture and commits it.
func (ctl *Controller) Release(p Pointer) error {
	ctl.Move(p)
	if !ctl.Busy() {
		return nil
	}
	g := ctl.gesture
	ctl.gesture = nil
	err := g.End()
	ctl.seed = rand.Uint64()
	ctl.Notify(session.Picture | session.Objects)
	return err
}

// cancel gives up the gesture, or else the prompt or the tool's unfinished work.
func (ctl *Controller) cancel() bool {
	if g := ctl.gesture; g != nil {
		ctl.gesture = nil
		g.Cancel()
		ctl.Notify(session.Picture | session.Objects)
		return true
	}
	dropped := ctl.dropUnfinished()
	if dropped {
		ctl.Notify(session.Picture | session.Tooling)
	}
	return dropped
}

func (ctl *Controller) dropUnfinished() bool {
	dropped := ctl.prompt != nil
	ctl.prompt = nil
	if t, ok := ctl.tool.(Canceler); ok && t.Cancel() {
		return true
	}
	return dropped
}

// Abandon drops the gesture without running any more of it, and rolls back the
// open transaction. It is for after a panic.
func (ctl *Controller) Abandon() {
	ctl.gesture = nil
	ctl.pointer = nil
	ctl.dropUnfinished()
	ctl.Background.Cancel()
	ctl.Selection.EndShift()
	ctl.History.Jump(ctl.History.Position())
	ctl.Notify(session.Everything)
}

// dragging returns the gesture under way, unless it may yet be a click.
func (ctl *Controller) dragging() Gesture {
	if g, ok := ctl.gesture.(*ClickOrDrag); ok {
		return g.drag
	}
	return ctl.gesture
}

// handles returns those that a view shows now.
func (ctl *Controller) handles(view pick.View) []Handle {
	if t, ok := ctl.receiver().(HandleOwner); ok {
		return t.Handles(ctl, view)
	}
	return nil
}

func (ctl *Controller) hidesHandles(p Pointer) bool {
	t, ok := ctl.tool.(HandleHider)
	return ok && t.HidesHandles(p)
}

// HandleUnder returns the handle of the active tool that a pointer is on.
func (ctl *Controller) HandleUnder(p Pointer) (Handle, bool) {
	if ctl.hidesHandles(p) {
		return Handle{}, false
	}
	handles := ctl.handles(p.View)
	if i := nearest(handles, p); i >= 0 {
		return handles[i], true
	}
	return Handle{}, false
}

// Mark adds the marks of the selection and the tool for one view; own is set for the one under the pointer.
func (ctl *Controller) Mark(marks *overlay.List, view pick.View, own bool) {
	if ctl.markSurroundings(marks, view, own) {
		return
	}
	ctl.regionMarks.mark(ctl, marks)
	markFaces(ctl.Session, marks)
	markCellFields(ctl, marks, view.Shift)
	for _, m := range ctl.Registry.Markers {
		m.Mark(ctl, marks, view)
	}
	if ctl.Background.Busy() { // the selection is about to be somewhere else
		return
	}
	shift, shifted := ctl.Selection.Shifted()
	if t, ok := ctl.tool.(Marker); ok && !shifted {
		t.Mark(ctl, marks, view)
	} else {
		markSize(ctl.Selection.Extent(), shift, marks, view.Camera)
	}
	if g := ctl.dragging(); g != nil {
		g.Mark(marks, own)
		return
	}
	p := ctl.pointer
	if !own || p == nil {
		markHandles(marks, view.Camera, ctl.handles(view), -1)
		return
	}
	if !ctl.hidesHandles(*p) {
		handles := ctl.handles(view)
		markHandles(marks, view.Camera, handles, nearest(handles, *p))
	}
	if _, onHandle := ctl.HandleUnder(*p); !onHandle {
		ctl.receiver().Hover(ctl, *p, marks)
	}
}

// Hint says what the buttons and modifiers do now, or why a drag goes no further.
func (ctl *Controller) Hint() string {
	if ctl.OnCells() && !ctl.Outside() {
		if _, err := ctl.PaintableLayer(ctl.LayerID()); err != nil {
			return Sentence(err)
		}
	}
	if g, ok := ctl.dragging().(liveEditor); ok && g.lastError() != nil {
		return Sentence(g.lastError())
	}
	if g, ok := ctl.dragging().(HintedGesture); ok {
		return g.Hint()
	}
	hint := ctl.receiver().Hint(ctl)
	if ctl.pointer != nil {
		if h, ok := ctl.HandleUnder(*ctl.pointer); ok {
			hint = h.Hint
		}
	}
	if o := ctl.Scope.Group(); o != nil {
		hint = "Inside " + session.Title(o) + " (Esc leaves it)   " + hint
	}
	return hint
}

// Sentence makes a hint of an error.
func Sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}
