package play

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
)

// namedContents returns what the name of its class, or if it has a form of its
// own that of its layer, fills an entity of no built-in class with.
func namedContents(level *document.Level, e *document.Entity, formed bool) collide.Contents {
	named := collide.NamedContents(e.Class)
	if layer := level.LayerOf(e.Parent); layer != nil && formed {
		named = cmp.Or(named, collide.NamedContents(layer.Name), collide.NamedContents(layer.Class))
	}
	return named
}

// ContentsOf returns what fills one of an entity's brushes or patches as a level
// starts, or with nil its shape. It is 0 where the entity only marks a volume.
func ContentsOf(level *document.Level, e *document.Entity, part document.Object, controller document.Controller) collide.Contents {
	e = level.Effective(e)
	own := collide.Solid
	if part != nil {
		own = collide.ContentsOf(part)
	}
	switch r := classes.Read(level, e); r.Behavior() {
	case "":
		if named := namedContents(level, e, true); named != 0 || part == nil || passable(e.Class) {
			return named
		}
	case "door", "mover":
	case "button":
		if controller != document.FirstPerson {
			return 0
		}
	default:
		if r.Behavior() != "prop" || !r.Bool("solid") {
			return 0
		}
	}
	return own
}
