package undercroft

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/field"
)

// The entities that a run must reach.
const (
	keyName   = "Ember key"
	leverName = "Lever"
	hatchName = "Hatch"
	sealName  = "Sealed door"
	prizeName = "Treasure"
)

func file(name string, v document.Path) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.FileValue, File: v}}
}

func travel(right, up float64) document.Field {
	return document.Field{Name: "travel", Value: document.Value{Kind: document.VectorValue, Vector: document.Vec3{right, 0, up}}}
}

func wire(from *document.Entity, output string, to document.ID, input string) *document.Wire {
	from.Wires = append(from.Wires, document.Wire{ID: from.ID.Derive(output + to.String() + input), Output: output, Target: to, Input: input})
	return &from.Wires[len(from.Wires)-1]
}

func (r *room) tile(id document.TileID) document.Sprite {
	return document.Sprite{Tile: document.TileCell(r.sprites.Key, id), Anchor: document.Vec2{0.5, 1}}
}

func (r *room) picture(name string, w, h float64) document.Sprite {
	return document.Sprite{Image: r.art().Resolve(name), Size: document.Vec2{w, h}, Anchor: document.Vec2{0.5, 1}}
}

// stand stands an entity on a cell. One without a name is known by its cell.
func (r *room) stand(class, name string, c image.Point, look document.Sprite, fields ...document.Field) *document.Entity {
	e := &document.Entity{Class: class, Sprite: look, Pos: document.Wall.ToWorld(r.shape.Grid.Center(c).Add(document.Vec2{0, unit / 2}))}
	e.Node = document.Node{ID: r.id(name), Parent: r.things.ID, Name: name, Fields: fields}
	if name == "" {
		e.ID = r.id(fmt.Sprint(class, c))
	}
	r.add(e)
	return e
}

// hint adds words that show within a cell of a place.
func (r *room) hint(c image.Point, words string) *document.Entity {
	e := r.stand("trigger", "", c, document.Sprite{}, field.Text("message", words))
	e.Pos = document.Wall.ToWorld(r.shape.Grid.Corner(c.Sub(image.Pt(1, 1))))
	e.Shape = document.Shape{Kind: document.RectShape, Size: document.Vec2{3 * unit, 2 * unit}}
	return e
}

// place adds the entities that a letter of the plan stands for.
func (r *room) place(c image.Point, letter byte) {
	switch letter {
	case '@':
		r.stand("player_start", "Player", c, r.tile(kit.Hero), kit.Looks(r.art().Dir().Resolve(kit.HeroImage))...)
	case '*':
		r.stand("pickup", "", c, r.tile(kit.Coin))
	case '+':
		r.stand("pickup", "", c, r.tile(kit.Heart), field.Text("item", "health"), field.Whole("amount", 50))
	case 'K':
		r.stand("pickup", keyName, c, r.tile(kit.Key), field.Text("item", "key"), field.Text("key", "ember"))
	case 'C':
		r.stand("player_checkpoint", r.name+" shrine", c, r.picture(shrineImage, unit, 28),
			file("reached_sprite", r.art().Resolve(litShrineImage)))
	case 's':
		r.stand("monster", "", c, r.tile(kit.Slime), append(kit.Looks(r.art().Dir().Resolve(kit.SlimeImage)), field.On("reset_on_return"))...)
	case 'M':
		r.stand("mover", "Lift", c, r.picture(hatchImage, 3*unit, unit), travel(3*unit, 0), field.Number("speed", 24), field.On("start_on"))
	case 'D':
		r.stand("door", sealName, c, r.picture(sealImage, unit, 3*unit),
			travel(0, 3*unit), field.Number("wait", 0), field.Text("key", "ember"), field.On("auto_open"))
	case 'G':
		hatch := r.stand("door", hatchName, c.Add(image.Pt(0, 1)), r.picture(hatchImage, 3*unit, unit), travel(3*unit, 0),
			field.Number("wait", 0))
		wire(hatch, "OnOpen", r.hint(c, "It is barred from below").ID, "Kill")
	case 'L':
		r.placeLever(c)
	case 'T':
		r.placeTreasure(c.Add(image.Pt(0, 1)))
	}
}

// placeLever wires a lever to the hatch, which is in another room.
func (r *room) placeLever(c image.Point) {
	lever := r.stand("button", leverName, c, r.picture(leverImage, unit, unit), field.Number("wait", 0))
	pulled := r.stand("prop", "Pulled lever", c, r.picture(pulledImage, unit, unit))
	pulled.Hidden = true
	wire(lever, "OnPressed", roomID("Hall").Derive(hatchName), "Open")
	wire(lever, "OnPressed", pulled.ID, "Show")
	wire(lever, "OnPressed", lever.ID, "Hide")
	wire(lever, "OnPressed", r.hint(c, "E pulls the lever").ID, "Kill")
}

func (r *room) placeTreasure(c image.Point) {
	treasure := r.stand("pickup", prizeName, c, r.tile(kit.Chest), field.Whole("amount", 100))
	opened := r.stand("prop", "Open chest", c, r.tile(kit.OpenChest))
	opened.Hidden = true
	end := r.stand("level_changer", "The end", c.Sub(image.Pt(0, 2)), document.Sprite{}, field.Number("radius", 0))
	wire(treasure, "OnCollected", opened.ID, "Show")
	wire(treasure, "OnCollected", end.ID, "ChangeLevel").Delay = 0.5
}
