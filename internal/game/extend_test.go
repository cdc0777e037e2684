package game_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/projection"
)

// jumpPadDefinition and jumpPad are the example of docs/internals/extending.md.
func jumpPadDefinition() behavior.Definition {
	return behavior.Definition{
		Name:        "jump_pad",
		Description: "Throws the player into the air.",
		Color:       0xffa040,
		Icon:        "mover",
		Brushes:     true,
		Fields:      []document.FieldDef{behavior.FloatField("height", "How high, in units", 128, 0, 4096)},
		Outputs:     []string{"OnLaunch"},
		Traits:      behavior.Trigger | behavior.Gameplay,
		New:         func() behavior.Behavior { return &jumpPad{} },
	}
}

type jumpPad struct {
	behavior.Base
	height   float64
	launches int64
}

func (j *jumpPad) Bind(_ *behavior.Actor, b *behavior.Binder) {
	b.Float("height", &j.height)
	b.State().Int("launches", &j.launches)
}

func (j *jumpPad) Touch(a *behavior.Actor, p *behavior.Player, stage behavior.Contact) {
	if stage == behavior.Enter {
		j.launches++
		p.Body.Launch(j.height)
		a.Fire("OnLaunch", p)
	}
}

// loudNode adds to the built-in path node, as a script on top of a behaviour would.
type loudNode struct{ behavior.Behavior }

func (n *loudNode) Unwrap() behavior.Behavior { return n.Behavior }

func (n *loudNode) Copy() behavior.Behavior { return &loudNode{behavior.Copy(n.Behavior)} }

func (n *loudNode) Same(other behavior.Behavior) bool {
	o, ok := other.(*loudNode)
	return ok && behavior.Same(n.Behavior, o.Behavior)
}

func (n *loudNode) Start(a *behavior.Actor) {
	n.Behavior.Start(a)
	a.Host.Players()[0].Say(a.Host.Now(), "Here")
}

// yard is a floor with a start at the origin, in a level that knows one more behaviour.
type yard struct {
	t       *testing.T
	builder *document.Builder
}

var named = document.ID{}.Derive

func newYard(t *testing.T, definition behavior.Definition) *yard {
	registry, err := classes.BuiltinRegistry().With(definition)
	leveltest.Same(t, "error", err, nil)
	settings := document.NewSettings(named("level"))
	y := &yard{t: t}
	y.builder, err = document.NewBuilder(settings)
	leveltest.Same(t, "error", err, nil)
	y.builder.Level().ShareBehaviors(registry)
	y.builder.Level().ShareClasses(registry.Classes())
	y.add(document.NewLayer(named("layer"), document.ObjectLayer, "", settings))
	y.brush("layer", document.Box{Min: document.Vec3{-999, -999, -16}, Max: document.Vec3{999, 999, 0}})
	y.entity(classes.PlayerStart, "start", document.Vec3{})
	return y
}

func (y *yard) add(o document.Object) { leveltest.Same(y.t, "error", y.builder.Add(o), nil) }

func (y *yard) brush(owner string, box document.Box) {
	solid, err := document.NewBox(box, "")
	leveltest.Same(y.t, "error", err, nil)
	y.add(&document.Brush{Node: document.Node{ID: named("brush of " + owner), Parent: named(owner)}, Solid: solid})
}

func (y *yard) entity(class, name string, pos document.Vec3, fields ...string) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: named(name), Parent: named("layer"), Name: name}, Class: class, Pos: pos}
	for i := 0; i < len(fields); i += 2 {
		e.Fields = e.Fields.With(fields[i], document.Value{Text: fields[i+1]})
	}
	y.add(e)
	return e
}

func (y *yard) start() *game.Run {
	run, err := game.Start(y.builder.Level(), game.Options{Assets: assets.New()})
	if err != nil {
		y.t.Fatal(err)
	}
	return run
}

func liveValue(run *game.Run, entity, field string) document.Value {
	v, _ := run.Game.Live(named(entity)).Get(field)
	return v
}

func TestABehaviorRegisteredFromOutsideIsPlayedAndDrawn(t *testing.T) {
	y := newYard(t, jumpPadDefinition())
	pad := y.entity("jump_pad", "pad", document.Vec3{}, "height", "300")
	pad.Wires = []document.Wire{{Output: "OnLaunch", TargetName: "counter", Input: "Add"}}
	y.brush("pad", document.Box{Min: document.Vec3{-32, -32, 0}, Max: document.Vec3{32, 32, 8}})
	y.entity("logic_counter", "counter", document.Vec3{})
	run, peak := y.start(), 0.0
	for range document.TicksPerSecond {
		run.Step()
		peak = max(peak, run.Game.Player(0).Pos[2])
	}
	if peak < 290 || peak > 310 {
		t.Errorf("the player flew %.0f units high, not 300", peak)
	}
	leveltest.Same(t, "launches", liveValue(run, "pad", "launches").Int, 1)
	leveltest.Same(t, "signals", liveValue(run, "counter", "value").Int, 1)
	slot, _ := run.Tables.Brushes.Slot(named("brush of pad"))
	leveltest.Same(t, "drawn as a trigger", run.Tables.Brushes.Class[slot]&projection.InTrigger != 0, true)
}

func TestABehaviorOnTopOfABuiltinOneStillTakesItsPart(t *testing.T) {
	definition := classes.BuiltinRegistry().Lookup("path_node").Definition
	inner := definition.New
	definition.Name, definition.Icon = "loud_node", "path_node"
	definition.New = func() behavior.Behavior { return &loudNode{inner()} }
	y := newYard(t, definition)
	y.entity("monster", "guard", document.Vec3{600, 0, 0}, "patrol", "first", "sight", "1")
	y.entity("loud_node", "first", document.Vec3{600, 50, 0}, "next", "second")
	y.entity("path_node", "second", document.Vec3{650, 50, 0})
	run := y.start()
	for range 2 * document.TicksPerSecond {
		run.Step()
	}
	reached, _ := run.Game.Reached("second")
	leveltest.Same(t, "the guard went on", reached, true)
	leveltest.Same(t, "message", run.Game.Player(0).Message, "Here")
}
