package levels

import (
	"image"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// board is an example as cells, with the rule by which its player moves.
type board struct {
	*document.Level
	ground *document.Layer
	shut   map[image.Point]bool // by gates
}

func (b board) layer(name string) *document.Layer {
	return b.Layers()[slices.IndexFunc(b.Layers(), func(l *document.Layer) bool { return l.Name == name })]
}

func (b board) tile(p image.Point) document.Tile {
	if c := b.Cell(b.ground.ID, p); !c.Empty() {
		return b.Tileset(c.Sheet()).Tile(c.Tile())
	}
	return document.Tile{}
}

func (b board) open(p image.Point) bool {
	return b.ground.Holds(p) && !b.shut[p] && b.tile(p).Collision != document.SolidTile && b.tile(p).Class != "hazard"
}

// cellOf returns the nearest cell whose top is under an entity's feet.
func (b board) cellOf(e *document.Entity) image.Point {
	for height := 16; ; height-- {
		p := b.ground.Grid.CellAt(b.ground.Plane.ToPicture(e.Pos.Sub(b.ground.Lift(height))).Sub(document.Vec2{0, 1}))
		if height == 0 || b.Cell(b.ground.ID, p).Height() == height {
			return p
		}
	}
}

// walk steps to a neighbour that is free and at most one step higher.
func walk(b board, from image.Point) []image.Point {
	return slices.DeleteFunc(b.ground.Grid.AppendNeighbors(nil, from), func(to image.Point) bool {
		blocked := slices.ContainsFunc(b.Layers(), func(l *document.Layer) bool {
			c := b.Cell(l.ID, to)
			return c.IsValue() || !c.Empty() && b.Tileset(c.Sheet()).Tile(c.Tile()).Collision == document.SolidTile
		})
		return blocked || !b.open(to) || b.Cell(b.ground.ID, to).Height() > b.Cell(b.ground.ID, from).Height()+1
	})
}

// jump falls, climbs, or from a foothold goes up to two cells up and then up to three across.
func jump(b board, from image.Point) (to []image.Point) {
	below := from.Add(image.Pt(0, 1))
	if b.open(below) {
		to = append(to, below)
	}
	if b.tile(below).Collision == document.Passable && b.tile(below).Class != "ladder" {
		return to
	}
	for top := from; top.Y >= from.Y-2 && b.open(top); top.Y-- {
		for _, dx := range []int{-1, 1} {
			for p, n := top, 0; n <= 3 && b.open(p); p.X, n = p.X+dx, n+1 {
				to = append(to, p)
			}
		}
	}
	return to
}

func (b board) reach(start image.Point, move func(board, image.Point) []image.Point) map[image.Point]bool {
	seen := map[image.Point]bool{start: true}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		for _, p := range move(b, queue[0]) {
			if !seen[p] {
				seen[p], queue = true, append(queue, p)
			}
		}
	}
	return seen
}

func entities(level *document.Level) map[string]*document.Entity {
	named := map[string]*document.Entity{}
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			named[e.Name] = e
		}
	}
	return named
}

func examples(t *testing.T) map[string]*document.Level {
	t.Helper()
	all, err := All("/art")
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestOnlyTheKeyLeadsToTheTreasure(t *testing.T) {
	all := examples(t)
	for file, game := range map[string]struct {
		ground string
		move   func(board, image.Point) []image.Point
	}{"village.fio": {"Ground", walk}, "cliffs.fio": {"Ground", jump}, "hills.fio": {"Land", walk}} {
		b := board{Level: all[file], shut: map[image.Point]bool{}}
		b.ground = b.layer(game.ground)
		named := entities(b.Level)
		for name, e := range named {
			if strings.HasPrefix(name, "Gate") {
				b.shut[b.cellOf(e)] = true
			}
		}
		key, treasure := b.cellOf(named["Key"]), b.cellOf(named["Treasure"])
		if before := b.reach(b.cellOf(named["Player"]), game.move); !before[key] || before[treasure] {
			t.Errorf("%s: with the gate shut, key reached: %t, treasure reached: %t", file, before[key], before[treasure])
		}
		clear(b.shut)
		after := b.reach(key, game.move)
		for name, e := range named {
			if e.Class == "pickup" && !after[b.cellOf(e)] {
				t.Errorf("%s: %s cannot be reached", file, name)
			}
		}
	}
}

func TestWiresAndFieldsAgreeWithTheClasses(t *testing.T) {
	for file, level := range examples(t) {
		level.ShareClasses(classes.Builtin())
		for _, e := range entities(level) {
			class := level.Class(e.Class)
			for _, f := range e.Fields {
				def, ok := class.Def(f.Name)
				if !ok || def.Default.Kind != f.Value.Kind || f.Value.Kind == document.RefValue && level.Entity(f.Value.Ref) == nil {
					t.Errorf("%s: %s has a bad field %s", file, e.Name, f.Name)
				}
			}
			for _, w := range e.Wires {
				if !slices.Contains(class.Outputs, w.Output) ||
					!slices.Contains(level.Class(level.Entity(w.Target).Class).Inputs, w.Input) {
					t.Errorf("%s: %s has a bad wire from %s to %s", file, e.Name, w.Output, w.Input)
				}
			}
		}
	}
}
