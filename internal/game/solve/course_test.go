package solve

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/move"
)

type v3 = document.Vec3

func id(name string) document.ID { return document.ID{}.Derive(name) }

// course builds a corridor of brushes that runs east, for any controller. Its lengths are in the player's widths.
type course struct {
	t       testing.TB
	builder *document.Builder
	document.Play
	// x is how far it has been built, and z the height of its floor there, in units.
	x, z    float64
	brushes int
	scripts map[document.Path]string
}

func newCourse(t testing.TB, tuning document.Play) *course {
	s := document.NewSettings(id("level"))
	s.Play = tuning
	if tuning.Controller == document.Platformer {
		s.Plane = document.Wall
	}
	c := &course{t: t, scripts: map[document.Path]string{}}
	c.builder, _ = document.NewBuilder(s)
	c.builder.Level().ShareClasses(classes.Builtin())
	c.add(document.NewLayer(id("objects"), document.ObjectLayer, "Objects", s))
	c.Play = move.Tuning(c.builder.Level())
	c.box("objects", v3{-c.Width, -c.half(), -c.tall()}, v3{0, c.half(), c.tall()})
	c.floor(1)
	c.entity("player_start", "Start")
	return c.floor(2)
}

func (c *course) half() float64 { return c.Width }
func (c *course) tall() float64 { return 8 * c.Height }

func (c *course) add(o document.Object) {
	if err := c.builder.Add(o); err != nil {
		c.t.Fatal(err)
	}
}

func (c *course) box(parent string, lo, hi v3) {
	solid, err := document.NewBox(document.Box{Min: lo, Max: hi}, "/stone.png")
	if err != nil {
		c.t.Fatal(err)
	}
	c.brushes++
	c.add(&document.Brush{Node: document.Node{ID: id(fmt.Sprint("brush ", c.brushes)), Parent: id(parent)}, Solid: solid})
}

// gap goes on for so many units, with walls and no floor.
func (c *course) gap(units float64) *course {
	if c.Controller != document.Platformer {
		c.box("objects", v3{c.x, c.half(), -c.tall()}, v3{c.x + units, 2 * c.half(), c.tall()})
		c.box("objects", v3{c.x, -2 * c.half(), -c.tall()}, v3{c.x + units, -c.half(), c.tall()})
	}
	c.x += units
	return c
}

func (c *course) floor(widths float64) *course {
	c.box("objects", v3{c.x, -c.half(), -c.tall()}, v3{c.x + widths*c.Width, c.half(), c.z})
	return c.gap(widths * c.Width)
}

func (c *course) rise(units float64) *course {
	c.z += units
	return c
}

// entity stands where the course has got to. It takes fields as name=value.
func (c *course) entity(class, name string, fields ...string) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: id(name), Parent: id("objects"), Name: name}, Class: class, Pos: v3{c.x, 0, c.z}}
	for _, f := range fields {
		key, value, _ := strings.Cut(f, "=")
		e.Fields = e.Fields.With(key, document.Value{Text: value})
	}
	c.add(e)
	return e
}

// volume is an entity that fills the corridor for a width, and has a floor under it.
func (c *course) volume(class, name string, fields ...string) *document.Entity {
	e := c.entity(class, name, fields...)
	c.box(name, v3{c.x, -c.half(), c.z}, v3{c.x + c.Width, c.half(), c.tall()})
	c.floor(1)
	return e
}

func (c *course) key(name string) *course {
	c.floor(1).entity("pickup", name, "item=key", "key="+name)
	return c.floor(1)
}

func (c *course) gate(fields ...string) *course {
	c.volume("door", "Gate", append(fields, fmt.Sprint("travel=0 0 ", 2*c.Height), fmt.Sprint("speed=", 4*c.Height))...)
	return c.floor(2)
}

// scripted is an entity of a class of its own.
func (c *course) scripted(name, source string) *course {
	file := document.Path("/" + name + ".lua")
	c.scripts[file] = source
	c.add(&document.Class{Node: document.Node{ID: id("class " + name), Name: name}, Script: file})
	c.entity(name, name)
	return c
}

func wire(from *document.Entity, output, to, input string) {
	from.Wires = append(from.Wires, document.Wire{ID: id(output + to + input), Output: output, Target: id(to), Input: input})
}

// end puts the exit, and a wall after it.
func (c *course) end() Options {
	c.floor(2).volume("level_changer", "Exit")
	c.box("objects", v3{c.x, -c.half(), -c.tall()}, v3{c.x + c.Width, c.half(), c.tall()})
	return c.options()
}

func (c *course) options() Options {
	level := c.builder.Level().Snapshot()
	source := play.Source{File: "/course.fio", Read: func(world.Room) (*document.Level, error) { return level, nil }}
	source.ReadScript = func(file document.Path) ([]byte, error) { return []byte(c.scripts[file]), nil }
	return Options{Play: play.Options{Source: source}, MaxTicks: 300_000}
}

// longestJump is how wide a gap a sprinting player can cross, by the formulas of its flight and not by the simulation.
func (c *course) longestJump() float64 {
	const grace = 5.0 / document.TicksPerSecond // for which a jump still counts after the ground has ended
	fall := c.Gravity
	if c.Controller == document.Platformer {
		fall *= 1.3
	}
	sunk := fall * grace * grace / 2
	return 1.5*c.Speed*(grace+math.Sqrt(2*c.JumpHeight/c.Gravity)+math.Sqrt(2*(c.JumpHeight-sunk)/fall)) + c.Width
}

func find(t testing.TB, o Options) *Result {
	t.Helper()
	result, err := Find(context.Background(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func surveyOf(t testing.TB, o Options) *Reach {
	t.Helper()
	reach, err := Survey(context.Background(), o, Interim{})
	if err != nil {
		t.Fatal(err)
	}
	return reach
}

var (
	platformer  = document.Play{Controller: document.Platformer}
	firstPerson = document.Play{Controller: document.FirstPerson}
	topDown     = document.Play{Controller: document.TopDown}
	controllers = map[string]document.Play{"platformer": platformer, "first person": firstPerson, "top-down": topDown}
)
