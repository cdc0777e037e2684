package classes_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

// read returns the reader of an entity with text fields, in a level that has a
// class "torch" and an entity named "there". It owns a brush of 64×32×128.
func read(t *testing.T, class string, fields ...string) classes.Reader {
	id := document.ID{}.Derive
	settings := document.NewSettings(id("level"))
	b, _ := document.NewBuilder(settings)
	e := &document.Entity{Node: document.Node{ID: id("it"), Parent: id("layer")}, Class: class}
	for _, f := range fields {
		name, value, _ := strings.Cut(f, "=")
		e.Fields = e.Fields.With(name, document.Value{Text: value})
	}
	box, _ := document.NewBox(document.Box{Max: document.Vec3{64, 32, 128}}, "")
	for _, o := range []document.Object{
		&document.Class{
			Node: document.Node{ID: id("torch"), Name: "torch"}, BehavesAs: "light", Model: "/torch.obj", Defs: []document.FieldDef{
				{Name: "radius", Default: document.Value{Kind: document.IntValue, Int: 96}},
			},
		},
		document.NewLayer(id("layer"), document.ObjectLayer, "", settings), e,
		&document.Brush{Node: document.Node{ID: id("brush"), Parent: e.ID}, Solid: box},
		&document.Entity{Node: document.Node{ID: id("there"), Parent: id("layer"), Name: "there"}},
	} {
		if err := b.Add(o); err != nil {
			t.Fatal(err)
		}
	}
	return classes.Read(b.Level(), e)
}

func TestBehaviorComesFromTheClassOrItsName(t *testing.T) {
	for class, want := range map[string]string{
		"door": "door", "torch": "light", "FUNC_DOOR": "door", "light_fluoro": "light", "chest": "", "": "",
	} {
		leveltest.Same(t, class, read(t, class).Behavior(), want)
	}
}

func TestAValueComesFromTheEntityThenItsClassThenTheBuiltin(t *testing.T) {
	leveltest.Same(t, "own", read(t, "torch", "radius=40").Float("radius"), 40)
	leveltest.Same(t, "the class's", read(t, "torch").Float("radius"), 96)
	leveltest.Same(t, "in place of nonsense", read(t, "torch", "radius=NaN").Float("radius"), 96)
	leveltest.Same(t, "built in", read(t, "torch").Bool("on"), true)
	leveltest.Same(t, "model", read(t, "torch").File("model"), "/torch.obj")
	leveltest.Same(t, "of an unknown class", read(t, "chest", "gold=7").Int("gold"), 7)
}

func TestQuakesKeysAreTranslated(t *testing.T) {
	lamp := read(t, "light", "light=450", "_color=1 0.5 0")
	leveltest.Same(t, "radius", lamp.Float("radius"), 450)
	leveltest.Same(t, "colour", lamp.Color("color"), document.Color{R: 255, G: 128, A: 255})
	for fields, want := range map[string]float64{
		"light=300 wait=2": 150, "wait=.5": 600, "light=80 delay=1": 256, "light=320 delay=2 wait=.5": 1024, "light=320 delay=5": 384,
	} {
		leveltest.Same(t, fields, read(t, "light", strings.Fields(fields)...).Float("radius"), want)
	}
	leveltest.Same(t, "Half-Life's radius", read(t, "light", "_light=255 255 128 200").Float("radius"), 200)
	for fields, want := range map[string]document.Vec3{
		"angle=0": {56, 0, 0}, "angle=270 lip=2": {0, -30, 0}, "angle=-1": {0, 0, 120}, "angle=-2": {0, 0, -120},
	} {
		leveltest.Same(t, fields, read(t, "func_door", strings.Fields(fields)...).Vector("travel"), want)
	}
	leveltest.Same(t, "Half-Life's way up", read(t, "func_door", "angles=-90 0 0").Vector("travel"), document.Vec3{0, 0, 120})
	leveltest.Same(t, "wait for ever", read(t, "func_door", "wait=-1").Float("wait"), 0)
	leveltest.Same(t, "key", read(t, "func_door", "spawnflags=8").Text("key"), read(t, "item_key2").Text("key"))
	leveltest.Same(t, "platform", read(t, "func_plat", "height=50").Vector("travel"), document.Vec3{0, 0, -50})
	leveltest.Same(t, "damage", read(t, "trigger_hurt", "dmg=20").Int("damage"), 20)
	leveltest.Same(t, "level", read(t, "trigger_changelevel", "map=e1m2").File("level"), "e1m2.map")
	teleport := read(t, "trigger_teleport", "target=there")
	leveltest.Same(t, "destination", teleport.Ref("destination"), document.ID{}.Derive("there"))
	leveltest.Same(t, "wires of a teleport", len(teleport.Wires()), 0)
	wire := read(t, "func_button", "target=there", "delay=2").Wires()[0]
	leveltest.Same(t, "wire", wire, document.Wire{ID: wire.ID, Output: "OnPressed", TargetName: "there", Input: "Use", Delay: 2})
}
