package play

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

type v3 = document.Vec3

var (
	forward, right = Input{Move: document.Vec2{0, 1}}, Input{Move: document.Vec2{1, 0}}
	up, down       = forward, Input{Move: document.Vec2{0, -1}}
	idle           = Input{}
)

func jumping(in Input) Input {
	in.Jump = true
	return in
}

// lab builds a level, and then plays it.
type lab struct {
	*Game
	t       testing.TB
	builder *document.Builder
	objects *document.Layer
	tiles   *document.Layer
	count   int
	events  []Event
	poses   map[document.ID]Pose
	spawned []*document.Entity
}

func id(name string) document.ID { return document.ID{}.Derive(name) }

func newLab(t testing.TB, settle func(*document.Settings)) *lab {
	s := document.NewSettings(id("level"))
	settle(s)
	l := &lab{t: t, poses: map[document.ID]Pose{}, objects: document.NewLayer(id("objects"), document.ObjectLayer, "Objects", s)}
	l.builder, _ = document.NewBuilder(s)
	l.builder.Level().ShareClasses(classes.Builtin())
	l.put(l.objects)
	return l
}

// room is a wide floor at height 0, with the player at the origin, facing east.
func room(t testing.TB) *lab {
	l := newLab(t, func(*document.Settings) {})
	l.box(l.objects.ID, v3{-2000, -2000, -16}, v3{2000, 2000, 0})
	l.entity("player_start", "start", v3{})
	return l
}

// sheet paints a plan of 16-unit cells. @ is the start and a digit a height.
func sheet(t testing.TB, plane document.Plane, grid document.GridKind, plan string) *lab {
	rows := strings.Fields(plan)
	l := newLab(t, func(s *document.Settings) {
		s.Plane = plane
		s.Bounds = image.Rect(0, 0, len(rows[0]), len(rows))
		s.Grid.Kind = grid
		if grid != document.Orthogonal {
			s.Grid.Cell.X = 32
		}
	})
	slope := document.Shape{Kind: document.PolygonShape, Points: []document.Vec2{{16, 0}, {16, 16}, {0, 16}}}
	l.put(&document.Sheet{Node: document.Node{ID: id("sheet")}, Key: 1, Tileset: &document.Tileset{
		Image: "/tiles.png", TileSize: image.Pt(16, 16), Tiles: []document.Tile{
			{ID: '#', Collision: document.SolidTile},
			{ID: '/', Collision: document.ShapedSolid, Shapes: []document.TileShape{{Shape: slope}}},
			{ID: '=', Collision: document.OneWay}, {ID: 'H', Class: "ladder"}, {ID: 'T', Class: "ladder", Collision: document.OneWay},
			{ID: '^', Class: "hazard"}, {ID: '~', Class: "water"},
		},
	}})
	settings := l.builder.Level().Settings()
	l.tiles = document.NewLayer(id("tiles"), document.TileLayer, "Tiles", settings)
	values := document.NewLayer(id("values"), document.ValueLayer, "Values", settings)
	l.put(l.tiles)
	l.put(values)
	for y, row := range rows {
		for x, letter := range row {
			at, cell := image.Pt(x, y), document.TileCell(1, document.TileID(letter))
			switch {
			case letter == '@' && plane == document.Wall:
				l.entity("player_start", "start", plane.ToWorld(settings.Grid.Center(at).Add(document.Vec2{0, 8})))
			case letter == '@':
				l.entity("player_start", "start", plane.ToWorld(settings.Grid.Center(at)))
			case letter == 'v':
				l.builder.SetCell(values.ID, at, document.ValueCell(1))
			case letter == '\\':
				cell = document.TileCell(1, '/').WithOrient(document.FlipX)
			case letter >= '0' && letter <= '9':
				cell = cell.WithHeight(int(letter - '0'))
			}
			l.builder.SetCell(l.tiles.ID, at, cell)
		}
	}
	return l
}

func side(t testing.TB, plan string) *lab { return sheet(t, document.Wall, document.Orthogonal, plan) }

func (l *lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *lab) put(o document.Object) { l.must(l.builder.Add(o)) }

func (l *lab) box(parent document.ID, lo, hi v3) *document.Brush {
	solid, err := document.NewBox(document.Box{Min: lo, Max: hi}, "/stone.png")
	l.must(err)
	l.count++
	b := &document.Brush{Node: document.Node{ID: id(fmt.Sprint("brush ", l.count)), Parent: parent}, Solid: solid}
	l.put(b)
	return b
}

func (l *lab) wall(lo, hi v3) *document.Brush { return l.box(l.objects.ID, lo, hi) }

// ramp rises eastwards from x, by rise over 200 units.
func (l *lab) ramp(x, rise float64) {
	b := l.wall(v3{x, -100, 0}, v3{x + 200, 100, rise})
	var err error
	b.Solid, err = document.NewSolid(append([]document.Face{
		{Points: [3]v3{{x, 0, 0}, {x + 200, 0, rise}, {x, 1, 0}}, Mapping: document.DefaultMapping(v3{0, 0, 1})},
	}, b.Solid.Faces()...))
	l.must(err)
}

// entity takes fields as name=value, in text.
func (l *lab) entity(class, name string, pos v3, fields ...string) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: id(name), Parent: l.objects.ID, Name: name}, Class: class, Pos: pos}
	for _, f := range fields {
		key, value, _ := strings.Cut(f, "=")
		e.Fields = e.Fields.With(key, document.Value{Text: value})
	}
	l.put(e)
	return e
}

func (l *lab) volume(class, name string, lo, hi v3, fields ...string) *document.Entity {
	e := l.entity(class, name, lo.Add(hi).Mul(0.5), fields...)
	l.box(e.ID, lo, hi)
	return e
}

// link takes "source.Output target.Input".
func (l *lab) link(spec string) *document.Wire {
	part := strings.Fields(strings.ReplaceAll(spec, ".", " "))
	e := l.builder.Level().Entity(id(part[0]))
	e.Wires = append(e.Wires, document.Wire{ID: id(spec), Output: part[1], Target: id(part[2]), Input: part[3]})
	return &e.Wires[len(e.Wires)-1]
}

func (l *lab) begin(o Options) *lab {
	var err error
	l.Game, err = New(l.builder.Level().Snapshot(), o)
	l.must(err)
	l.drain()
	return l
}

func (l *lab) drain() {
	c := l.Changes()
	l.events, l.spawned = append(l.events, c.Events...), append(l.spawned, c.Spawned...)
	for _, p := range c.Poses {
		l.poses[p.ID] = p
	}
}

// hold runs ticks, starting the game if need be, and returns the first player.
func (l *lab) hold(ticks int, inputs ...Input) Player {
	if l.Game == nil {
		l.begin(Options{})
	}
	for range ticks {
		l.Step(inputs...)
		l.drain()
	}
	return l.Player(0)
}

// peak returns the greatest height that the player reaches.
func (l *lab) peak(ticks int, in Input) float64 {
	top := math.Inf(-1)
	for range ticks {
		top = max(top, l.hold(1, in).Pos[2])
	}
	return top
}

func (l *lab) do(line string) {
	l.t.Helper()
	l.hold(0)
	_, err := l.Command(line)
	l.must(err)
	l.drain()
}

// edit commits a change to the level and forwards it.
func (l *lab) edit(c document.ChangeSet) {
	l.builder.Level().Apply(c)
	l.Apply(l.builder.Level().Snapshot(), c)
}

func swap(old, now document.Object) document.ChangeSet {
	c := document.ObjectChange{Old: old, New: now}
	if old != nil {
		c.ID = old.Head().ID
	} else {
		c.ID = now.Head().ID
	}
	return document.ChangeSet{Objects: []document.ObjectChange{c}}
}

func (l *lab) live(name, field string) document.Value {
	v, _ := l.Live(id(name)).Get(field)
	return v
}

// tally adds a counter and wires an output to it. The result tells how often that has fired.
func (l *lab) tally(output string) func() int64 {
	name := strings.ReplaceAll(output, ".", "_")
	l.entity("logic_counter", name, v3{})
	l.link(output + " " + name + ".Add").Parameter = "1"
	return func() int64 { return l.live(name, "value").Int }
}

func (l *lab) told(kind EventKind) (found []Event) {
	for _, e := range l.events {
		if e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}

func (l *lab) near(what string, got, want, tolerance float64) {
	l.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		l.t.Errorf("%s is %.3f, not %v ± %v", what, got, want, tolerance)
	}
}

func is[T comparable](l *lab, what string, got, want T) {
	l.t.Helper()
	if got != want {
		l.t.Errorf("%s is %v, not %v", what, got, want)
	}
}
