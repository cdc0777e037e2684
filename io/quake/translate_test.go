package quake_test

import (
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

type vec = document.Vec3

// ownLevel is a level that is made in the editor.
type ownLevel struct {
	*document.Level
	layer document.ID
}

func newOwnLevel() ownLevel {
	settings := document.NewSettings(document.NewID())
	layer := document.NewLayer(document.NewID(), document.ObjectLayer, "Things", settings)
	l := ownLevel{document.NewLevel(settings), layer.ID}
	put(l.Level, layer)
	return l
}

// add places an entity with fields such as "speed=10", and with a brush of 64×16×96 if its class takes one.
func (l ownLevel) add(class, name string, fields ...string) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: l.layer, Name: name, Order: l.NextOrder(l.layer)}, Class: class}
	for _, field := range fields {
		key, text, _ := strings.Cut(field, "=")
		e.Fields = e.Fields.With(key, document.Value{Text: text})
	}
	put(l.Level, e)
	if slices.Contains([]string{"door", "button", "mover", "trigger"}, class) {
		solid, _ := document.NewBox(document.Box{Max: vec{64, 16, 96}}, "name:stone")
		put(l.Level, &document.Brush{Node: document.Node{ID: document.NewID(), Parent: e.ID}, Solid: solid})
	}
	return e
}

func wire(from *document.Entity, output string, to *document.Entity, input string, delay float64) {
	from.Wires = append(from.Wires, document.Wire{ID: document.NewID(), Output: output, Target: to.ID, Input: input, Delay: delay})
}

// summary gives a line for each entity of the map that a level is written as: its class, name and keys.
func summary(t *testing.T, level *document.Level) (lines []string) {
	back, _ := read(t, direct(t, level))
	for _, e := range all[*document.Entity](back) {
		words := []string{e.Class, e.Name}
		for _, f := range e.Fields {
			if strings.HasSuffix(f.Name, "target") || f.Name == "delay" {
				words = append(words, f.Name+"="+f.Value.Text)
			}
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return lines
}

func TestOwnClassesBecomeQuakesAndReadBackWithTheSameMeaning(t *testing.T) {
	for want, own := range map[string][]string{
		"func_door":           {"door", "travel=0 -40 0", "speed=30", "wait=0", "reversed=1", "key=gold"},
		"func_door up":        {"door", "travel=0 0 90", "wait=2"},
		"func_door down":      {"door", "travel=0 0 -200"},
		"func_button":         {"button", "travel=4 0 0", "speed=10", "wait=0"},
		"func_plat":           {"mover", "travel=0 0 -80", "ride=1", "reversed=1", "speed=70"},
		"trigger_once":        {"trigger", "once=1", "message=Hello"},
		"trigger_multiple":    {"trigger", "once=0"},
		"trigger_hurt":        {"trigger", "action=hurt", "damage=7"},
		"trigger_counter":     {"logic_counter", "count=5"},
		"trigger_changelevel": {"level_changer", "level=e1m2.map"},
		"item_key2":           {"pickup", "item=key", "key=gold"},
	} {
		l := newOwnLevel()
		before := classes.Read(l.Level, l.add(own[0], "", own[1:]...))
		back, _ := read(t, direct(t, l.Level))
		e := all[*document.Entity](back)[0]
		leveltest.Same(t, "class", e.Class, strings.Fields(want)[0])
		leveltest.Same(t, want+": losses", quake.Losses(l.Level), nil)
		for _, field := range own[1:] {
			name, _, _ := strings.Cut(field, "=")
			leveltest.Same(t, want+": "+name, classes.Read(back, e).Value(name), before.Value(name))
		}
	}
}

func TestStartsLightsAndLiftsArePlacedAsQuakeExpects(t *testing.T) {
	l := newOwnLevel()
	l.add("player_start", "home").Yaw = 90
	l.add("light", "").Fields = document.Fields{
		{Name: "intensity", Value: document.Value{Kind: document.FloatValue, Float: 2}},
		{Name: "color", Value: document.Value{Kind: document.ColorValue, Color: document.Color{R: 255, G: 51, A: 255}}},
	}
	l.add("mover", "lift", "ride=1")
	l.add("trigger", "gate", "action=teleport", "destination=home")
	l.add("mover", "", "path=a", "start_on=1")
	l.add("path_node", "a", "next=b")
	l.add("path_node", "b", "next=a")
	text := direct(t, l.Level)
	wantText(t, text, "\"info_player_start\"\n\"origin\" \"0 0 24\"\n\"angle\" \"90\"", "\"light\" \"512\"\n\"wait\" \"2\"",
		`"_color" "1 0.2 0"`, `"height" "128"`, `"origin" "-32 -8 -48"`, "\"info_teleport_destination\"\n\"origin\" \"0 0 0\"\n\"angle\" \"90\"")
	back, _ := read(t, text)
	leveltest.Same(t, "the lift, at the top", all[*document.Brush](back)[0].Solid.Bounds().Min, vec{0, 0, 128})
	leveltest.Same(t, "entities", summary(t, l.Level), []string{
		"info_player_start home", "light", "func_plat", "trigger_teleport target=t1", "func_train target=a",
		"path_corner a target=b", "path_corner b target=a", "info_teleport_destination t1",
	})
	leveltest.Same(t, "the level itself", all[*document.Entity](l.Level)[0].Class, "player_start")
}

func TestWiresBecomeTargetsAndSeveralGoThroughRelays(t *testing.T) {
	l := newOwnLevel()
	button, trigger := l.add("button", ""), l.add("trigger", "")
	left, right, lamp := l.add("door", "door"), l.add("door", "door"), l.add("light", "")
	wire(button, "OnPressed", left, "Open", 0.5)
	wire(trigger, "OnTrigger", right, "Open", 0)
	wire(trigger, "OnTrigger", lamp, "Kill", 2)
	leveltest.Same(t, "entities", summary(t, l.Level), []string{
		"func_button target=door_1 delay=0.5", "trigger_multiple target=t2", "func_door door_1", "func_door door_2", "light t1",
		"trigger_relay t2 target=door_2", "trigger_relay t2 killtarget=t1 delay=2",
	})
	leveltest.Same(t, "losses", quake.Losses(l.Level), nil)
}

func TestTheWarningNamesWhatQuakeHasNoMatchFor(t *testing.T) {
	l := newOwnLevel()
	wire(l.add("button", "bell", "locked=1"), "OnReleased", l.add("speaker", "horn"), "PlaySound", 0)
	l.add("pickup", "coin")
	l.add("monster_dog", "")
	leveltest.Same(t, "losses", quake.Losses(l.Level), []string{
		`Quake has no match for a wire from OnReleased of a button to PlaySound of a speaker, which is left out: entity "bell"`,
		`Quake has no match for the field "locked" of a button, which is left out: entity "bell"`,
		`Quake has no match for a speaker, which keeps its class: entity "horn"`,
		`Quake has no match for a pickup of a coin, or of a third key, which keeps its class: entity "coin"`,
	})
}

func TestAMapKeepsClassesThatAreAlsoOursButTranslatesNewOnes(t *testing.T) {
	const text = "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"player_start\"\n\"origin\" \"0 0 0\"\n}\n" +
		"{\n\"classname\" \"light\"\n\"targetname\" \"lamp\"\n\"radius\" \"9\"\n}\n"
	level, _ := read(t, text)
	wantUntouched(t, level, text)
	ownLevel{level, level.Layers()[0].ID}.add("player_start", "")
	removed, added := changedLines(text, direct(t, level))
	leveltest.Same(t, "removed", len(removed), 0)
	wantText(t, strings.Join(added, ""), "info_player_start")
}
