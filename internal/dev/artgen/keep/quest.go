package keep

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/dev/artgen/field"
)

const (
	keyName     = "gold"
	portalLight = 0xb070ff
)

func quest(s cursor) {
	s.at(0, -800, 1).turned(90).entity("player_start", "Player")
	portal(s.at(-272, 272, 0), "Courtyard portal", "Islet portal")
	portal(s.at(islet.Elem()).at(0, 56, 4), "Islet portal", "Courtyard portal")

	altar := s.group("Altar").at(islet.Elem()).at(0, -56, 4)
	altar.round("Altar stone", footing, 24, 0, 24, 12)
	key, _ := altar.at(0, 0, 12).turned(-90).entity("pickup", "Key", field.Text("item", "key"), field.Text("key", keyName), s.model("key.glb"))
	altar.at(0, -16, 72).light("Key light", 0xffd860, 0.75, 128)
	s.wire(key, "OnCollected", "Key light", "TurnOff", 0)

	_, leaf := s.at(0, donjonY-donjonFace+12, 0).entity("door", "Hall door",
		travel(vec{0, 0, hallDoor.height - 4}), field.Number("speed", 96), field.Number("wait", 0), field.On("locked"),
		field.Text("key", keyName), field.On("auto_open"))
	leaf.box("Leaf", door, box(-hallDoor.width/2, -4, 0, hallDoor.width/2, 4, hallDoor.height))

	lift(s.at(0, donjonY, 0))

	shrine := s.group("Shrine").at(0, donjonY-72, roof)
	shrine.round("Dais", footing, 48, 0, 48, 8)
	shrine.round("Dais", trim, 32, 8, 32, 16)
	shrine.at(0, 0, 16).prop("Crystal", "crystal.glb", 1.25)
	shrine.at(0, 0, 128).light("Crystal light", 0x50f0e0, 1.25, 256)
	shrine.at(0, 0, 40).entity("level_changer", "Goal", field.Number("radius", 32))
	shrine.at(-104, 120, 0).turned(-60).prop("Chest", "chest.glb", 1, field.On("solid"))

	patrol(s.group("Patrol").at(0, fountainY, 0))
	coins := s.group("Coins")
	for _, y := range []float64{-64, 32, 128} {
		coins.at(yard+28, y, wallWalk).turned(-90).entity("pickup", "Coin", s.model("coin.glb"))
	}
	coins.at(yard+28, 256, wallWalk).turned(-90).entity("pickup", "Treasure", s.model("chest.glb"), field.Whole("amount", 25))
}

// portal stands one that looks south in an arch of its own.
func portal(s cursor, name, target string) {
	const step = 8
	frame := opening{width: 64, height: 104, depth: 8, frame: 16}
	s = s.group(name + " arch")
	s.box("Threshold", footing, box(-56, -32, 0, 56, 32, step))
	s = s.at(0, 0, step)
	s.arch(frame, false)
	s.at(0, 0, frame.height/2).turned(-90).entity("portal", name, s.reference("target", target),
		field.Number("width", frame.width), field.Number("height", frame.height), colour("color", portalLight), field.Number("fade", 0.15))
	s.at(0, -48, 64).light(name+" light", portalLight, 1.2, 208, field.On("shadows"))
}

// lift rides on a column, so that nobody can stand under it.
func lift(s cursor) {
	const deck = 8
	middle := shaft.Center()
	mover, car := s.at(0, middle[1], 0).entity("mover", "Lift", travel(vec{0, 0, roof - deck}), field.Number("speed", 96))
	s.wire(mover, "OnFullyOpen", "Lift", "Close", 4) // or a player who fell off the roof could not get back
	half := shaft.Size()[0]/2 - 1
	car.box("Deck", material{sides: metal.sides, top: planks.sides}, box(-half, -half, 0, half, half, deck))
	car.box("Column", metal, box(4-half, 4-half, deck-roof, half-4, half-4, 0))

	for _, stop := range []struct {
		name string
		at   vec
	}{{"Lift button", vec{0, hall, 56}}, {"Roof button", vec{72, middle[1], roof + 40}}} {
		post := s.group(stop.name + " plate").at(stop.at.Elem())
		if stop.at[2] > roof {
			post.box("Post", trim, box(-12, 0, -40, 12, 16, 16))
		}
		post.box("Plate", metal, box(-10, -1, -10, 10, 0, 10))
		button, knob := post.entity("button", stop.name, travel(vec{0, 2, 0}))
		knob.of(document.GlowSurface, 255).box("Knob", embers, box(-6, -4, -6, 6, -1, 6))
		s.wire(button, "OnPressed", "Lift", "Open", 0.5)
	}
}

func patrol(s cursor) {
	stops := []vec{{120, -120, 0}, {120, 120, 0}, {-120, 120, 0}, {-120, -120, 0}}
	name := func(i int) string { return fmt.Sprint("Stop ", i%len(stops)+1) }
	for i, p := range stops {
		s.at(p[0], p[1], 8).entity("path_node", name(i), s.reference("next", name(i+1)), field.Number("wait", 0.5))
	}
	s.at(120, 40, 0).turned(-90).entity("monster", "Golem",
		s.reference("patrol", name(0)), field.Number("speed", 64), field.Number("sight", 192), s.model("golem.glb"))
}
