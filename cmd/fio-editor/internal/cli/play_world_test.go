package cli

import (
	"encoding/json"
	"fmt"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func outcomeOf(t *testing.T, file, replay string) (o outcome) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "play "+file+" --headless --json --replay "+replay).stdout), &o); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestPlaySpansAWorld(t *testing.T) {
	o := outcomeOf(t, "../../../../examples/undercroft.fioworld", "../../../../examples/undercroft.fioreplay")
	leveltest.Same(t, "the end", fmt.Sprint(o.Room, " ", o.Finished, o.Keys), "Sanctum true [ember]")
}

func TestAReplayOfVersion1PlaysATiledWorldAsOneLevel(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"west", "east"} {
		leveltest.WriteFile(t, dir, name+".tmx", `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
			<objectgroup><object id="1" name="`+name+`" class="player_start" x="32" y="32"/></objectgroup></map>`)
	}
	file := leveltest.WriteFile(t, dir, "a.world", `{"type": "world", "maps": [
		{"fileName": "west.tmx", "x": 0, "y": 0, "width": 64, "height": 64},
		{"fileName": "east.tmx", "x": 64, "y": 0, "width": 64, "height": 64}]}`)
	for version, room := range map[int]string{1: "", 2: "east"} {
		replay := leveltest.WriteFile(t, dir, "a.fioreplay",
			fmt.Sprintf(`{"format": "fio-replay", "version": %d}`+"\n"+`{"ticks": 40, "inputs": [{"move": [1, 0]}]}`, version))
		leveltest.Same(t, "the room", outcomeOf(t, file, replay).Room, room)
	}
}

func TestAReplayOfVersion1IgnoresTheDefaultsOfATiledProject(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "g.tiled-project", `{"folders": ["."], "propertyTypes": [{"id": 1, "name": "pickup", "type": "class",
		"useAs": ["object"], "members": [{"name": "amount", "type": "int", "value": 7}]}]}`)
	level := leveltest.WriteFile(t, dir, "m.tmx", `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
		<objectgroup id="1" name="o"><object id="1" type="player_start" x="40" y="40"><point/></object>
		<object id="2" type="pickup" x="40" y="40"><point/></object></objectgroup></map>`)
	for version, coins := range map[int]string{1: "1", 2: "7"} {
		text := fmt.Sprintf(`{"format":"fio-replay","version":%d,"expect":{"alive":true}}`, version) + "\n{\"ticks\":30}\n"
		o := outcomeOf(t, level, leveltest.WriteFile(t, dir, "run.fioreplay", text))
		leveltest.Same(t, fmt.Sprint("coins in version ", version), fmt.Sprint(o.Coins), coins)
	}
}
