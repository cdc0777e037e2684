package session

import "fio-editor/document"

// Aspect is a set of the parts of a session that a listener may show.
type Aspect uint16

// The aspects.
const (
	Picture   Aspect = 1 << iota // anything that the views draw
	Objects                      // entities, brushes, groups, layers
	Outline                      // names, order, eyes and locks of those
	Resources                    // tilesets, palettes, catalogs, classes, stamps, rule sets
	Steps                        // the history
	Selected                     // the selection and the active layer
	Tooling                      // the tool, its options and its stamp

	Everything Aspect = 1<<iota - 1
)

func aspectsOf(c document.ObjectChange) Aspect {
	o := c.New
	if o == nil {
		o = c.Old
	}
	switch o.(type) {
	case *document.Sheet, *document.Palette, *document.Catalog, *document.Stamp, *document.Class, *document.RuleSet:
		return Resources
	case *document.Layer, *document.Settings:
		return Objects | Outline | Resources
	case *document.Brush, *document.Entity, *document.Group, *document.Patch:
		// It depends on what has changed in them.
	}
	if c.Old == nil || c.New == nil {
		return Objects | Outline
	}
	a, b := c.Old.Head(), c.New.Head()
	sameClass := true
	if e, ok := c.Old.(*document.Entity); ok {
		other, _ := c.New.(*document.Entity)
		sameClass = other != nil && e.Class == other.Class
	}
	if sameClass && a.Parent == b.Parent && a.Order == b.Order && a.Name == b.Name && a.Hidden == b.Hidden && a.Locked == b.Locked {
		return Objects
	}
	return Objects | Outline
}
