package keep

import (
	"fmt"
	"os"
	"path/filepath"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/field"
	"fio-editor/internal/dev/artgen/highland"
	"fio-editor/internal/game/play/replay"
	"fio-editor/io/levelfile"
)

// metre is in units.
const metre = 32

// WriteOutpost puts outpost.fio and a run that finishes it in a folder that has
// the keep's art, and the tiles of [highland] in terrain. A key in a ruin opens
// the gate, and lighting the beacon ends the game.
func WriteOutpost(dir string) error {
	level, err := composeOutpost(document.PathOf(dir))
	if err != nil {
		return err
	}
	if err := levelfile.Save(level, filepath.Join(dir, "outpost.fio")); err != nil {
		return err
	}
	run, err := record(level, outpostRoute(), "Key", "Gate", "Hoard", "Beacon")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "outpost"+replay.Extension), run, 0o644)
}

func composeOutpost(dir document.Path) (*document.Level, error) {
	const haze = 0xa8c8ee
	settings := document.NewSettings(document.ID{}.Derive("example outpost.fio"))
	settings.Name = "Outpost"
	settings.Libraries = []document.Path{dir.Resolve("art/keep")}
	settings.Background = kit.RGB(haze)
	settings.Lighting = document.Lighting{
		Ambient: kit.RGB(0x8090b0), SunColor: kit.RGB(0xfff0d0), SunYaw: 226, SunPitch: 36, FogColor: kit.RGB(haze),
		FogDistance: 22000 * metre,
	}
	s := newCursor(settings, settings.Libraries[0])
	ground, err := addHighland(s, dir.Resolve("terrain"))
	if err != nil {
		return nil, err
	}
	s.ground = ground
	buildings := s.layer("Outpost")
	stockade(buildings)
	beaconTower(buildings.group("Beacon tower").at(0, beaconY, 0))
	lodge(buildings.group("Lodge").at(-236, -72, 0).turned(90))
	stores(buildings.group("Stores").at(232, -120, 0).turned(-90))
	cellar(buildings.group("Cellar"))
	ruin(buildings.group("Ruin").onTerrain(ruinAt))
	woods(s.layer("Woods"))
	outpostQuest(s.layer("Quest"))
	return s.builder.Level(), s.err
}

func outpostQuest(s cursor) {
	s.onTerrain(highland.Trail[0]).turned(114).entity("player_start", "Player")
	s.onTerrain(highland.Trail[0]).at(0, 0, 16).
		entity("trigger", "Errand", field.On("once"), field.Text("message", "Light the beacon. The gate's key is in the ruin."))
	coins := s.group("Coins")
	for _, at := range highland.Trail[1:9] {
		coins.onTerrain(at).turned(-60).entity("pickup", "Coin", s.model("coin.glb"))
	}
	s.onTerrain(ruinAt).at(0, -8, 8).turned(-60).entity("pickup", "Key", field.Text("item", "key"),
		field.Text("key", "gate"), s.model("key.glb"))

	guard, stops := s.group("Patrol"), []document.Vec2{{7, -6}, {7, 7}, {-7, 7}, {-7, -6}}
	name := func(i int) string { return fmt.Sprint("Stop ", i%len(stops)+1) }
	for i, p := range stops {
		guard.onTerrain(ruinAt.Add(p)).at(0, 0, 8).entity("path_node", name(i), s.reference("next", name(i+1)))
	}
	guard.onTerrain(ruinAt.Add(stops[3])).
		entity("monster", "Golem", s.reference("patrol", name(0)), field.Number("speed", 80), s.model("golem.glb"))

	_, leaf := s.at(0, -palisade, 0).entity("door", "Gate",
		travel(vec{0, 0, -hallDoor.height - 2}), field.Number("speed", 96), field.Number("wait", 0), field.On("locked"),
		field.Text("key", "gate"), field.On("auto_open"))
	leaf.box("Leaf", door, box(-hallDoor.width/2, -4, 0, hallDoor.width/2, 4, hallDoor.height))

	top := s.group("Beacon fire").at(0, beaconY, beaconHeight)
	button, bowl := top.entity("button", "Beacon", field.Number("wait", 0))
	bowl.round("Bowl", metal, 12, 12, 28, 26)
	flame, _ := top.at(0, 0, 24).entity("prop", "Flame", s.model("flame.glb"))
	flame.Hidden, flame.Scale = true, vec{2, 2, 2}
	top.at(0, 0, 104).light("Beacon light", firelight, 1.25, 384, document.Field{
		Name: "on", Value: document.Value{Kind: document.BoolValue},
	})
	_, around := top.entity("trigger", "Hint", field.On("once"), field.Text("message", "Use the bowl to light the beacon."))
	around.of(document.TriggerSurface, 255).box("Reach", trim, box(-72, -72, 0, 72, 72, 64))
	top.at(0, 0, 160).entity("level_changer", "Goal", field.Number("radius", 0))
	s.wire(button, "OnPressed", "Flame", "Show", 0)
	s.wire(button, "OnPressed", "Beacon light", "FadeIn", 0)
	s.wire(button, "OnPressed", "Goal", "ChangeLevel", 3)
}

func outpostRoute() (route []waypoint) {
	walk := func(places ...document.Vec2) {
		for _, at := range places {
			route = append(route, waypoint{x: at[0] * metre, y: at[1] * metre})
		}
	}
	walk(highland.Trail[1:4]...)
	walk(ruinAt.Add(document.Vec2{0, -5}), ruinAt.Add(document.Vec2{0, -1.1}), ruinAt.Add(document.Vec2{0, -5}))
	walk(highland.Trail[4:10]...)
	head, stair := waypoint{x: 0, y: stairwell.Min[1] - 40}, stairwell.Center()[0]
	top := waypoint{x: stair, y: head.y}
	route = append(route, head, top, waypoint{x: stair, y: hoard[1] - 16}, top, head)
	route = append(route, waypoint{x: 0, y: -240}, waypoint{x: -96, y: 0}, waypoint{x: -72, y: beaconY - 120})
	for step := range beaconSteps {
		middle := corner(step%sides, 120, 0).Add(corner((step+1)%sides, 120, 0)).Mul(0.5)
		route = append(route, waypoint{x: middle[0], y: beaconY + middle[1]})
	}
	before := corner(beaconSteps%sides, 56, 0).Add(corner((beaconSteps-1)%sides, 56, 0)).Mul(0.5)
	return append(route, waypoint{x: before[0], y: beaconY + before[1], use: true})
}
