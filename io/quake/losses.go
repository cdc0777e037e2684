package quake

import (
	"fmt"
	"slices"

	"fio-editor/document"
)

// losses lists what a map cannot hold, each kind once.
type losses []loss

type loss struct {
	what        string
	first, last document.Object
	count       int
}

func (l *losses) add(what string, o document.Object) {
	i := slices.IndexFunc(*l, func(x loss) bool { return x.what == what })
	if i < 0 {
		i, *l = len(*l), append(*l, loss{what: what, first: o})
	}
	if x := &(*l)[i]; x.last != o {
		x.last, x.count = o, x.count+1
	}
}

func (l losses) list() (lines []string) {
	for _, x := range l {
		switch _, whole := x.first.(*document.Settings); {
		case x.count > 1:
			lines = append(lines, fmt.Sprintf("%s: %s and %d more", x.what, document.Describe(x.first), x.count-1))
		case whole:
			lines = append(lines, x.what)
		default:
			lines = append(lines, x.what+": "+document.Describe(x.first))
		}
	}
	return lines
}

// survey notes the objects, and parts of them, that the writer never looks at.
func (l *losses) survey(level *document.Level) {
	for o := range level.Walk(document.ID{}) {
		n := o.Head()
		note := func(lost bool, what string) {
			if lost {
				l.add(what, o)
			}
		}
		switch o := o.(type) {
		case *document.Layer:
			note(o.Kind.HasCells(), "tile and value layers are left out")
			note(o.Kind == document.ImageLayer, "image layers are left out")
			note(o.Kind == document.TerrainLayer, "terrain layers are left out")
			note(o.Kind == document.FolderLayer, "folders are left out, and their object layers stand alone")
			note(o.Kind == document.ObjectLayer && (o.Opacity != 1 || o.Parallax != document.Vec2{1, 1} || o.Tint != document.Color{R: 255, G: 255, B: 255, A: 255}),
				"the opacity, tint and parallax of layers are left out")
			continue
		case *document.Entity:
			note(len(o.Wires) > 0, "wires are left out")
			note(!o.Sprite.IsZero() || o.Shape.Kind != document.NoShape || o.Roll != 0, "the sprites, shapes and roll of entities are left out")
		case *document.Brush:
			note(o.Surface != document.Surface{}, "the surface kinds and colours of brushes are left out")
			note(n.Name != "" || len(n.Fields) > 0, "the names and fields of brushes are left out")
		case *document.Patch:
			note(n.Name != "" || len(n.Fields) > 0, "the names and fields of patches are left out")
		case *document.Group:
		default:
			l.add("tilesets, palettes, catalogs, stamps and classes are left out", o)
			continue
		}
		note(n.Hidden || n.Locked, "objects come back shown and unlocked")
	}
}
