package bundle_test

import (
	"fmt"
	"image"
	_ "image/png"

	"fio-editor/io/bundle"
)

func Example() {
	game, err := bundle.Open("../../testdata/v1/mill.fiogame", bundle.Options{})
	if err != nil {
		panic(err)
	}
	defer func() { _ = game.Close() }()
	level, err := game.Level(game.Levels[0].File)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s starts in the %s, as a %s\n", game.Name, level.Name, level.Play.Controller)

	// A cell says which part of which picture to draw, and what to collide with.
	ground, cell := level.Layer("Ground"), image.Pt(1, 4)
	tile := ground.Cell(cell)
	fmt.Println("draw", tile.Sprite.Rect, "of", tile.Sprite.Image, "at", ground.Grid.Corner(cell))
	fmt.Println("solid:", tile.Collision[0].Contents.Solid, "grip:", tile.Fields["grip"].Float)

	// The bundle is a file system of its pictures, models and sounds.
	file, err := game.Open(tile.Sprite.Image)
	if err != nil {
		panic(err)
	}
	defer func() { _ = file.Close() }()
	sheet, _, err := image.Decode(file)
	if err != nil {
		panic(err)
	}
	fmt.Println("the sheet is", sheet.Bounds().Size())

	for e := range level.Entities() {
		for _, wire := range e.Wires {
			fmt.Printf("%s with %d coins: %s → %s.%s\n",
				e.Name, e.Fields["amount"].Int, wire.Output, level.Entity(wire.Targets[0]).Name, wire.Input)
		}
		if e.Behavior == "level_changer" {
			next, err := game.Level(e.Fields["level"].File)
			if err != nil {
				panic(err)
			}
			world := next.Layers[0]
			fmt.Printf("the %s leads to %d meshes and %d colliders\n", e.Name, len(world.Meshes), len(world.Colliders))
		}
	}
	// Output:
	// The Mill starts in the Yard, as a platformer
	// draw [0 0 16 16] of assets/art/ground.png at [16 64]
	// solid: true grip: 0.5
	// the sheet is (64,16)
	// chest with 7 coins: OnCollected → bell.PlaySound
	// chest with 7 coins: OnCollected → hole.Spawn
	// the hatch leads to 2 meshes and 3 colliders
}
