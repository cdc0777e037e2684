// Package levels composes the example levels.
package levels

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/content/starter/scene"
)

// All builds the examples, by file name, with their art in the given folder.
// Their IDs come from their names, so they are the same each time.
func All(art document.Path) (map[string]*document.Level, error) {
	all := map[string]*document.Level{}
	for _, example := range []struct {
		file, name string
		build      func(scene.Source) *scene.Scene
	}{
		{"village.fio", "Village", village},
		{"cliffs.fio", "Cliffs", cliffs},
		{"orchard.fio", "Orchard", orchard},
		{"hills.fio", "Hills", hills},
	} {
		src := scene.Source{ID: document.ID{}.Derive("example " + example.file), Name: example.name, Art: art}
		level, err := example.build(src).Level()
		if err != nil {
			return nil, err
		}
		all[example.file] = level
	}
	return all, nil
}

func coins(s *scene.Scene, cells ...image.Point) {
	for _, c := range cells {
		s.Place("pickup", "Coin", kit.Coin, c)
	}
}

func heart(s *scene.Scene, c image.Point) {
	s.Place("pickup", "Heart", kit.Heart, c).Fields = item("health", 25)
}

func item(name string, amount int64) document.Fields {
	return document.Fields{
		{Name: "item", Value: document.Value{Text: name}},
		{Name: "amount", Value: document.Value{Kind: document.IntValue, Int: amount}},
	}
}

// quest is the game in each example: a key that opens a gate before a treasure,
// which ends the game. The gate slides away by travel.
func quest(s *scene.Scene, keyAt, treasureAt image.Point, travel document.Vec3, gateAt ...image.Point) {
	s.Place("pickup", "Key", kit.Key, keyAt).Fields = item("key", 1)
	for _, c := range gateAt {
		gate := s.Place("door", "Gate", kit.Gate, c)
		gate.Fields = document.Fields{
			{Name: "travel", Value: document.Value{Kind: document.VectorValue, Vector: travel}},
			{Name: "wait", Value: document.Value{Kind: document.FloatValue}},
			{Name: "key", Value: document.Value{Text: "key"}},
			{Name: "auto_open", Value: document.Value{Kind: document.BoolValue, Bool: true}},
		}
		s.Wire(gate, "OnFullyOpen", gate.Name, "Hide")
	}
	treasure := s.Place("pickup", "Treasure", kit.Chest, treasureAt)
	treasure.Fields = item("coin", 100)
	s.Mark("level_changer", "The end", treasure.Pos.Add(s.Actors.Plane.ToWorld(document.Vec2{0, -2 * kit.Unit}))).Fields = document.Fields{
		{Name: "radius", Value: document.Value{Kind: document.FloatValue}},
	}
	s.Wire(treasure, "OnCollected", "The end", "ChangeLevel")
	treasure.Wires[0].Delay = 0.5
}
