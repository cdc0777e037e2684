package play

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
)

// Volume is the room that an entity without brushes or patches takes as a level starts.
type Volume struct {
	// Parts are those of its shape, else of its sprite, else a box.
	Parts    []collide.Convex
	HasShape bool
	// Contents is 0 if it only marks that room.
	Contents collide.Contents
}

// VolumeOf returns the volume of an entity in a frame that is not angled. It takes no account of a prop's model.
func VolumeOf(level *document.Level, e *document.Entity, frame collide.Frame, tuning document.Play) (v Volume) {
	reader := classes.Read(level, e)
	t := &actor{Actor: behavior.Actor{Entity: e, Home: frame.FromWorld(e.Pos)}, traits: reader.Traits()}
	builder := volumeBuilder{level: level, frame: frame, tuning: tuning}
	v.Parts = builder.shapeParts(t)
	v.HasShape = len(v.Parts) > 0
	v.Contents = ContentsOf(level, e, nil, tuning.Controller)
	if !v.HasShape {
		v.Parts = builder.spriteParts(t)
		if reader.Entry() == nil {
			v.Contents = namedContents(level, e, false)
		}
	}
	return v
}
