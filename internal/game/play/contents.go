package play

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/game/play/collide"
)

// namedContents returns what the name of its class, or if it has a shape of its
// own that of its layer, fills an entity of no behaviour with.
func namedContents(level *document.Level, e *document.Entity, hasShape bool) collide.Contents {
	named := collide.NamedContents(e.Class)
	if layer := level.LayerOf(e.Parent); layer != nil && hasShape {
		named = cmp.Or(named, collide.NamedContents(layer.Name), collide.NamedContents(layer.Class))
	}
	return named
}

// ContentsOf returns what fills one of an entity's brushes or patches as a level
// starts, or with nil its shape. It is 0 where the entity only marks a volume.
func ContentsOf(level *document.Level, e *document.Entity, part document.Object, controller document.Controller) collide.Contents {
	e = foreign.WithBodyClass(level.Effective(e))
	own := collide.Solid
	if part != nil {
		own = collide.ContentsOf(part)
	}
	r := classes.Read(level, e)
	if r.Entry() == nil {
		named := namedContents(level, e, true)
		if named != 0 || part == nil || r.Passable() {
			return named
		}
		return own
	}
	switch {
	case r.Has(behavior.Blocks),
		r.Has(behavior.BlocksInFirstPerson) && controller == document.FirstPerson,
		r.Has(behavior.Scenery) && r.Bool("solid"):
		return own
	}
	return 0
}
