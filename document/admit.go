package document

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
)

// MaxCellSize is the largest side of a grid's cell, in units.
const MaxCellSize = 1 << 14

// Admit reports why o cannot be put into l, as a new object or in place of the
// one with its ID. It returns nil when it can.
func (l *Level) Admit(o Object) error {
	n := o.Head()
	if n.ID.IsZero() {
		return errors.New("an object needs an ID")
	}
	if old := l.objects[n.ID]; old != nil && reflect.TypeOf(old) != reflect.TypeOf(o) {
		return fmt.Errorf("the ID %s belongs to another kind of object", n.ID)
	}
	if !l.CanHold(n.Parent, o) {
		return fmt.Errorf("%s cannot go there", Describe(o))
	}
	if err := l.admitContent(o); err != nil {
		return fmt.Errorf("%s: %w", Describe(o), err)
	}
	return nil
}

func (l *Level) admitContent(o Object) error {
	switch o := o.(type) {
	case *Settings:
		if o.ID != l.id {
			return errors.New("a level has one set of properties")
		}
		return o.Grid.check()
	case *Layer:
		if o.Kind == TerrainLayer {
			return cmp.Or(o.Land.Check(), o.Look.Check(), o.Grid.check())
		}
		return cmp.Or(o.Grid.check(), o.checkCellFields(), o.checkScatter())
	case *Brush:
		if len(o.Solid.faces) == 0 {
			return errors.New("it has no faces")
		}
		if b := o.Solid.bounds; min(b.Min[0], b.Min[1], b.Min[2]) < -WorldLimit || max(b.Max[0], b.Max[1], b.Max[2]) > WorldLimit {
			return errors.New("it reaches past the edge of the world")
		}
	case *Patch:
		return o.Check()
	case *Sheet:
		if other := l.Sheet(o.Key); o.Key < 1 || o.Key > MaxSheetKey || other != nil && other.ID != o.ID {
			return fmt.Errorf("its key is not free; a level holds at most %d tilesets", MaxSheetKey)
		}
		if (o.Tileset == nil) == (o.File == "") {
			return errors.New("it must either be embedded or name a file")
		}
	case *Palette:
		if other := l.Palette(o.Key); o.Key == 0 || other != nil && other.ID != o.ID {
			return errors.New("its key is not free; a level holds at most 255 palettes")
		}
		if len(o.Colors) > 256 {
			return fmt.Errorf("it has %d colours, and 256 is the most", len(o.Colors))
		}
	case *Catalog:
		for i := 1; i < len(o.Entries); i++ {
			if o.Entries[i].ID <= o.Entries[i-1].ID {
				return fmt.Errorf("id %d is listed twice or out of order", o.Entries[i].ID)
			}
		}
	case *RuleSet:
		return o.Rules.Check()
	case *Entity:
		if o.Fade < 0 || o.Fade > 1 {
			return fmt.Errorf("a fade of %v is not between 0 and 1", o.Fade)
		}
	case *Class, *Group, *Stamp:
		// Any content will do.
	}
	return nil
}

// leastObliqueArea is the share of its area that a skew must leave a cell.
const leastObliqueArea = 1.0 / 64

func (g Grid) check() error {
	if min(g.Cell.X, g.Cell.Y) < 1 || max(g.Cell.X, g.Cell.Y) > MaxCellSize {
		return fmt.Errorf("a cell of %d×%d is not between 1 and %d units a side", g.Cell.X, g.Cell.Y, MaxCellSize)
	}
	if g.HexSide < 0 || g.HexSide > MaxCellSize {
		return fmt.Errorf("a hexagon cannot have a side of %d", g.HexSide)
	}
	if max(g.Skew.X, g.Skew.Y, -g.Skew.X, -g.Skew.Y) > MaxCellSize || g.Shear().Det() < leastObliqueArea {
		return fmt.Errorf("cells of %d×%d cannot have a skew of %d, %d", g.Cell.X, g.Cell.Y, g.Skew.X, g.Skew.Y)
	}
	return nil
}

// CanHold reports whether o may be a child of parent.
func (l *Level) CanHold(parent ID, o Object) bool {
	if l.Within(parent, o.Head().ID) {
		return false
	}
	layer := l.Layer(parent)
	holdsObjects := layer != nil && layer.Kind == ObjectLayer || Find[*Group](l, parent) != nil
	switch o.(type) {
	case *Layer:
		return parent.IsZero() || layer != nil && layer.Kind == FolderLayer
	case *Group, *Entity:
		return holdsObjects
	case *Brush, *Patch:
		return holdsObjects || l.Entity(parent) != nil
	case *Catalog, *Class, *Palette, *RuleSet, *Settings, *Sheet, *Stamp:
		// These belong at the top.
	}
	return parent.IsZero()
}

// Noun returns the word that a level designer uses for o's kind.
func Noun(o Object) string {
	switch o.(type) {
	case *Settings:
		return "level"
	case *Layer:
		return "layer"
	case *Group:
		return "group"
	case *Entity:
		return "entity"
	case *Brush:
		return "brush"
	case *Patch:
		return "patch"
	case *Sheet:
		return "tileset"
	case *Palette:
		return "palette"
	case *Catalog:
		return "catalog"
	case *Stamp:
		return "stamp"
	case *Class:
		return "class"
	case *RuleSet:
		return "rule set"
	}
	return "object"
}

// Describe names o for a message.
func Describe(o Object) string {
	if name := o.Head().Name; name != "" {
		return fmt.Sprintf("%s %q", Noun(o), name)
	}
	return "the " + Noun(o)
}
