package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// usualCell is the size of the cells that the built-in classes' defaults are made for.
const usualCell = 16

// lengthFields names the fields of built-in classes that are in units, or in units a second.
var lengthFields = []string{"radius", "speed", "width", "height"}

func cellSide(g document.Grid) float64 { return float64(min(g.Cell.X, g.Cell.Y)) }

// FieldsForNew returns the fields of an entity that has just been given its class. In a 2D level they
// state the built-in lengths and speeds at the level's scale, so that older entities play on unchanged.
func (s *Session) FieldsForNew(e *document.Entity) document.Fields {
	level, fields := s.Level(), e.Fields
	scale := cellSide(level.Settings().Grid) / usualCell
	builtin, class := classes.Read(level, e).Builtin(), level.Class(level.Effective(e).Class)
	if scale == 1 || builtin == nil || class == nil || !s.Is2D() {
		return fields
	}
	for _, def := range builtin.Defs {
		_, given := level.Effective(e).Fields.Get(def.Name)
		own, declared := class.Def(def.Name)
		chosen := given || declared && !own.Default.Equal(def.Default)
		if v := def.Default; !chosen && v.Float != 0 && slices.Contains(lengthFields, def.Name) {
			v.Float = min(max(v.Float*scale, def.Min), def.Max)
			fields = fields.With(def.Name, v)
		}
	}
	return fields
}

// followCellSize keeps the grid that objects snap to at the size of the level's cells, unless the user has chosen another.
func (s *Session) followCellSize(c document.ObjectChange) (changed bool) {
	old, _ := c.Old.(*document.Settings)
	now, _ := c.New.(*document.Settings)
	if old == nil || now == nil || old.Grid.Cell == now.Grid.Cell || s.options.Grid != cellSide(old.Grid) || !s.Is2D() {
		return false
	}
	s.options.Grid = cellSide(now.Grid)
	return true
}

// Anchor returns the point of an entity's picture that lies on its position, as in [document.Sprite].
// Without a picture it goes by the box of its class, or else by the class that it behaves as.
func Anchor(level *document.Level, e *document.Entity) document.Vec2 {
	if sprite := level.SpriteOf(e); !sprite.IsZero() {
		return sprite.Anchor
	}
	if class := level.Class(e.Class); class != nil {
		plane := level.Settings().Plane
		a, b := plane.ToPicture(class.Box.Min), plane.ToPicture(class.Box.Max)
		if size := (document.Vec2{b[0] - a[0], a[1] - b[1]}); size[0] > 0 && size[1] > 0 {
			return document.Vec2{-a[0] / size[0], -b[1] / size[1]}
		}
	}
	if builtin := classes.Read(level, e).Builtin(); builtin != nil {
		return builtin.Sprite.Anchor
	}
	return document.Vec2{0.5, 0.5}
}
