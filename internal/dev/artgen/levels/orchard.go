package levels

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/content/starter/scene"
)

// BootsImage is the picture of the orchard's boots, among the examples' art.
const BootsImage = "boots.png"

// orchardPlan has a cliff that takes a double jump, and a rock over the gate that none clears.
const orchardPlan = `
	................................................
	................................................
	................................................
	................................................
	................................................
	................................................
	................................................
	..................P.............................
	................####............................
	................####.......................A.*.A
	................####.....................#######
	.................###.....................#######
	.................###.....................#######
	.........................................#######
	.A..!..A.*....w......b..A...m.A..*...A...#######
	################################################
	################################################
	################################################`

// orchard is the example of scripts, whose files lie in the folder scripts beside the art.
func orchard(src scene.Source) *scene.Scene {
	s := scene.SideScroller(src, scene.ParsePlan(orchardPlan))
	addOrchardClasses(s, src.Art)
	s.Start(image.Pt(2, 14))
	sign := s.Mark("game_dialogue", "Sign", s.Stand(image.Pt(4, 14)).Add(document.Vec3{0, 0, kit.Unit / 2}))
	sign.Fields = sign.Fields.With("text", text("The orchard. Everybody here runs a Lua script: see Level → Entity Classes.|"+
		"This sign needs none. It is the built-in class game_dialogue."))

	farmer := s.Mark("villager", "Farmer", s.Stand(image.Pt(11, 14)))
	for _, c := range []image.Point{{18, 13}, {18, 14}} {
		gate := s.Place("door", "Gate", kit.Gate, c)
		gate.Fields = document.Fields{
			{Name: "travel", Value: document.Value{Kind: document.VectorValue, Vector: document.Vec3{0, 0, 2 * kit.Unit}}},
			{Name: "wait", Value: document.Value{Kind: document.FloatValue}},
			{Name: "locked", Value: document.Value{Kind: document.BoolValue, Bool: true}},
		}
		s.Wire(gate, "OnFullyOpen", gate.Name, "Hide")
		s.Wire(farmer, "OnAgreed", gate.Name, "Unlock")
		s.Wire(farmer, "OnAgreed", gate.Name, "Open")
	}
	s.Mark("level_changer", "The end", farmer.Pos.Add(document.Vec3{0, 0, 3 * kit.Unit})).Fields = document.Fields{
		{Name: "radius", Value: document.Value{Kind: document.FloatValue}},
	}
	s.Wire(farmer, "OnDone", "The end", "ChangeLevel")

	slime := s.Mark("walker", "Slime", s.Stand(image.Pt(27, 14)))
	slime.Fields = slime.Fields.With("path", list(fieldtype.Point(document.Vec3{-3 * kit.Unit}), fieldtype.Point(document.Vec3{4 * kit.Unit})))
	s.Mark("boots", "Boots", s.Stand(image.Pt(35, 14)))
	chest := s.Mark("chest", "Chest", s.Stand(image.Pt(44, 9)))
	chest.Fields = chest.Fields.With("loot", list(text("apple"), text("apple"), text("apple"), text("old map")))

	view := s.Mark("game_camera_zone", "Cliff top", s.Stand(image.Pt(41, 5)).Sub(document.Vec3{kit.Unit / 2}))
	view.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{7 * kit.Unit, 4 * kit.Unit}}
	view.Fields = document.Fields{
		{Name: "confine", Value: document.Value{Kind: document.BoolValue}},
		{Name: "zoom", Value: document.Value{Kind: document.FloatValue, Float: 2}},
	}
	return s
}

func addOrchardClasses(s *scene.Scene, art document.Path) {
	add := func(name, description string, color uint32, sprite document.Sprite, defs ...document.FieldDef) *document.Class {
		c := s.Class(name)
		c.Description = description
		c.Color = behavior.RGB(color)
		c.Sprite = sprite
		c.Defs = defs
		c.Script = art.Dir().Resolve("scripts/" + name + ".lua")
		return c
	}
	open := image.Rectangle{Max: image.Pt(kit.Unit, kit.Unit)}.Add(kit.OpenChest.Place().Mul(kit.Unit))
	add("chest", "Gives its loot.", 0xd9a441, s.Sprite(kit.Chest),
		document.FieldDef{Name: "loot", Help: "The names of the items in it", Default: list(), Item: new(text("apple"))},
		document.FieldDef{
			Name: "open_sprite", Help: "Its picture once opened",
			Default: document.Value{Kind: document.TileValue, File: kit.Sprites(art).Image, Rect: open},
		},
	).Outputs = []string{"OnOpened"}
	add("villager", "Asks for some of an item.", 0x8fe0a8, s.Sprite(kit.Elder),
		behavior.TextField("wants", "The item that it asks for", "apple"), behavior.IntField("count", "How many", 3, 1, 99),
	).Outputs = []string{"OnAgreed", "OnDone"}
	add("walker", "An enemy that walks to and fro along its path.", 0xff6b6b, s.Sprite(kit.Slime),
		document.FieldDef{Name: "path", Help: "The points that it walks between", Default: list(), Item: new(fieldtype.Point(document.Vec3{}))},
		behavior.FloatField("speed", "Units a second", 30, 1, 500), behavior.IntField("damage", "Damage of a touch", 20, 0, 100),
	)
	add("boots", "A pickup that gives a double jump.", 0x5cc8ff,
		document.Sprite{Image: art.Resolve(BootsImage), Anchor: document.Vec2{0.5, 1}},
	).BehavesAs = "pickup"
}

func text(s string) document.Value { return document.Value{Text: s} }

func list(items ...document.Value) document.Value {
	return document.Value{Kind: document.ListValue, List: items}
}
