// Package session holds the editing state of one open level: its history and
// tables, the active layer, the selection and the stamp. It knows no window,
// camera or pointer, so a script can use a session as the editor does.
package session

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/linked"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/scatter"
	"fio-editor/projection"
	"fio-editor/undo"
)

// Session is the editing state of one open level. None of it is saved.
type Session struct {
	History    *undo.History
	Tables     *projection.Tables
	Assets     asset.Source
	Selection  *Selection
	Scope      *Scope
	Stamp      *Stamp
	Background *Background
	Repeats    *Repeats
	// Rules keeps the level's rule layers up to date.
	Rules rules.Deriver
	// Linked keeps the copies of the level's linked groups alike.
	Linked *linked.Groups
	// Mirror keeps the two sides of the level's mirror alike.
	Mirror *mirror.Follower
	// CountElsewhere, if set, counts the entities of a class in the other rooms of the level's world.
	CountElsewhere func(class string) int
	// OnChange, if set, is told which aspects have changed.
	OnChange func(Aspect)

	hooks   Hooks
	options Options
	// layer is the active one. The last of each family are where a change of tool returns to.
	layer, lastCellLayer, lastObjectLayer document.ID
	// revision counts edit boundaries and changes of tools and options, to date cached previews.
	revision int
	flatness flatness
	show3D   bool
}

// Hooks let the tools keep up with a session, which does not know them.
type Hooks struct {
	// Cancel gives up what the user has begun, and reports whether there was anything.
	Cancel func() bool
	// LayerChosen follows [Session.SetLayer], and LayerDeleted the loss of the active layer.
	LayerChosen  func(*document.Layer)
	LayerDeleted func()
	// SelectionChanged follows each change of the selected objects or faces.
	// Edited is set if they are what an edit has made of the earlier ones.
	SelectionChanged func(edited bool)
}

// ManyBrushes is how many make a level one of brushes, even if it has tiles too.
const ManyBrushes = 8

// New starts editing a level.
func New(level *document.Level, assets asset.Source) *Session {
	s := &Session{History: undo.New(level), Tables: projection.New(assets), Assets: assets}
	s.Selection = &Selection{session: s, reference: document.Box{Max: document.Vec3{64, 64, 64}}}
	s.Scope = &Scope{session: s}
	s.Stamp = &Stamp{session: s}
	s.Background = &Background{session: s}
	s.Repeats = &Repeats{session: s}
	s.options = Options{Grid: 16, Snap: true, TextureLock: true}
	s.hooks = Hooks{
		Cancel:           func() bool { return false },
		LayerChosen:      func(*document.Layer) {},
		LayerDeleted:     func() {},
		SelectionChanged: func(bool) {},
	}
	s.Tables.Reconcile(level, level.Everything())
	s.History.Derive(s.Rules.Derive)
	s.History.Derive(edit.DropFieldsOfErasedCells)
	s.History.Derive(scatter.FollowGround)
	s.History.Derive(prefab.KeepPlaces)
	s.Linked = linked.Follow(s.History)
	s.Mirror = mirror.Follow(s.History)
	s.History.Derive(prefab.KeepPlaces) // again, for the members that the mirror has moved
	s.History.Observe(undo.Observer{Stepped: s.Repeats.stepped})
	s.History.Observe(undo.Observer{Changed: s.changed, Stepped: func() { s.Notify(Steps) }})

	if l := s.FirstLayer(document.LayerKind.HasCells); l != nil && s.Tables.Brushes.Len() < ManyBrushes {
		s.options.Grid = cellSide(l.Grid)
		s.SetLayer(s.paintedThrough(l).ID)
	} else if l := s.FirstLayer(isObjectLayer); l != nil {
		s.SetLayer(l.ID)
	}
	if s.Is2D() && !s.HasCells() {
		s.options.Grid = cellSide(level.Settings().Grid)
	}
	return s
}

// SetHooks replaces the hooks, all of which must be set.
func (s *Session) SetHooks(h Hooks) { s.hooks = h }

// Level returns the level being edited.
func (s *Session) Level() *document.Level { return s.History.Level() }

// Revision changes at least whenever the level does.
func (s *Session) Revision() int { return s.revision }

// Notify tells the listener that aspects have changed.
func (s *Session) Notify(a Aspect) {
	if s.OnChange != nil {
		s.OnChange(a)
	}
}

// Invalidate outdates cached previews, after a change to a tool or to what it uses.
func (s *Session) Invalidate() {
	s.revision++
	s.Notify(Tooling | Picture)
}

// Cancel ends the gesture under way and takes back what it did. It reports whether there was one.
func (s *Session) Cancel() bool { return s.hooks.Cancel() }

// Do runs an edit as one named step, cancelling any gesture first. Inside
// another Do it becomes part of that step.
func (s *Session) Do(name string, change func(*undo.Tx)) error {
	s.Cancel()
	return s.History.Do(name, func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

// changed is the edit boundary.
func (s *Session) changed(c document.ChangeSet) {
	s.revision++
	s.Background.reconcile(c)
	aspects, deleted := Picture, false
	if c.SharedClasses || len(c.SharedTilesets) > 0 {
		aspects |= Resources | Objects
	}
	for _, o := range c.Objects {
		aspects |= aspectsOf(o)
		deleted = deleted || o.New == nil
		if s.followCellSize(o) {
			aspects |= Tooling
		}
	}
	if s.Selection.followFaces(c.Objects) {
		aspects |= Selected
	}
	if deleted {
		s.forgetDeleted()
		aspects |= Selected | Tooling
	}
	if s.Background.Busy() {
		aspects &^= Picture // until the tables are whole
	}
	s.Notify(aspects)
}

func (s *Session) forgetDeleted() {
	s.Selection.forgetDeleted()
	s.Stamp.forgetDeleted()
	if s.Scope.Group() == nil {
		s.Scope.set(document.ID{})
	}
	if s.Layer() == nil {
		s.layer = document.ID{}
		s.hooks.LayerDeleted()
	}
}

// Options returns the settings that tools and commands share.
func (s *Session) Options() Options { return s.options }

// SetOptions changes the settings that tools and commands share.
func (s *Session) SetOptions(change func(*Options)) {
	change(&s.options)
	s.options.Grid = min(max(s.options.Grid, 0.125), 256)
	s.Invalidate()
}

// Layer returns the active layer, or nil.
func (s *Session) Layer() *document.Layer { return s.Level().Layer(s.layer) }

// LayerID returns the ID of the active layer, which is zero if there is none.
func (s *Session) LayerID() document.ID { return s.layer }

// LastCellLayer returns the tile or value layer that was last active, or nil.
func (s *Session) LastCellLayer() *document.Layer { return s.Level().Layer(s.lastCellLayer) }

// SetLayer makes a layer active, and deselects all objects.
func (s *Session) SetLayer(id document.ID) {
	l := s.Level().Layer(id)
	if l == nil {
		return
	}
	s.Cancel()
	s.Scope.Reset()
	s.activate(l)
	s.hooks.LayerChosen(l)
	s.Notify(Selected)
	s.Invalidate()
}

// PreferLayer makes a layer of some kinds active, unless one is: that which was
// last active, or else the first. It leaves the selection alone.
func (s *Session) PreferLayer(is func(document.LayerKind) bool) {
	for _, id := range [...]document.ID{s.layer, s.lastCellLayer, s.lastObjectLayer} {
		if l := s.Level().Layer(id); l != nil && is(l.Kind) {
			if id != s.layer {
				s.activate(l)
			}
			return
		}
	}
	if l := s.FirstLayer(is); l != nil {
		s.activate(l)
	}
}

func (s *Session) activate(l *document.Layer) {
	s.layer = l.ID
	switch {
	case l.Kind == document.ObjectLayer:
		s.lastObjectLayer = l.ID
	case l.Kind.HasCells():
		s.lastCellLayer = l.ID
	}
	s.Stamp.prepareFor(l)
}

func isObjectLayer(k document.LayerKind) bool { return k == document.ObjectLayer }

// FirstLayer returns the hindmost layer of a kind, preferring one that can be
// edited and that moves with the world.
func (s *Session) FirstLayer(is func(document.LayerKind) bool) *document.Layer {
	var fallback *document.Layer
	for _, l := range s.Level().Layers() {
		if !is(l.Kind) {
			continue
		}
		if p := s.Level().Placement(l); !p.Hidden && !p.Locked && p.Parallax == (document.Vec2{1, 1}) {
			return l
		}
		if fallback == nil {
			fallback = l
		}
	}
	return fallback
}

// CellLayer returns a layer if it has cells, or why not.
func (s *Session) CellLayer(id document.ID) (*document.Layer, error) {
	if l := s.Level().Layer(id); l != nil && l.Kind.HasCells() {
		return l, nil
	}
	if s.FirstLayer(document.LayerKind.HasCells) == nil {
		return nil, errors.New("add a tile layer to paint on, with + in the outliner")
	}
	return nil, errors.New("choose a tile layer in the outliner")
}

// PaintableLayer returns a layer if its cells can be changed, or why not.
func (s *Session) PaintableLayer(id document.ID) (*document.Layer, error) {
	l, err := s.CellLayer(id)
	if err != nil {
		return nil, err
	}
	return l, s.CheckEditable(l)
}

// CheckEditable says why a layer cannot be changed, or returns nil.
func (s *Session) CheckEditable(l *document.Layer) error {
	switch {
	case s.Level().Locked(l.ID):
		return fmt.Errorf("the layer %q is locked", l.Name)
	case s.Level().Hidden(l.ID) && !s.showsThroughRules(l):
		return fmt.Errorf("the layer %q is hidden", l.Name)
	case l.MapImage != "":
		return fmt.Errorf("the layer %q is linked to %s; unlink it in the Level menu to paint it", l.Name, l.MapImage.Base())
	}
	return nil
}

// ParentForNew returns the open group, or else the layer, that new objects go into. It
// adds a layer if the level has none.
func (s *Session) ParentForNew(tx *undo.Tx) document.ID {
	if e := s.Level().Entity(s.Scope.ID()); e != nil {
		return e.Parent
	} else if s.Scope.Group() != nil {
		return s.Scope.ID()
	}
	for _, l := range [3]*document.Layer{s.Layer(), s.Level().Layer(s.lastObjectLayer), s.FirstLayer(isObjectLayer)} {
		if l != nil && l.Kind == document.ObjectLayer {
			tx.Fail(s.CheckEditable(l))
			return l.ID
		}
	}
	return edit.AddLayer(tx, document.ObjectLayer, document.ID{})
}

// Describe names objects for an undo step.
func (s *Session) Describe(ids []document.ID) string {
	if len(ids) != 1 {
		return fmt.Sprintf("%d objects", len(ids))
	}
	return Title(s.Level().Object(ids[0]))
}
