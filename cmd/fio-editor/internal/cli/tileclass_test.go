package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/bundle"
)

// inTiledMap moves into a copy of a folder that holds m.tmx.
func inTiledMap(t *testing.T, folder string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/"+folder)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

// startsAt checks that check finds a start, and that play starts there.
func startsAt(t *testing.T, file string, x float64) {
	t.Helper()
	if said := succeed(t, "check "+file).stdout; strings.Contains(said, "no player start") {
		t.Errorf("check %s says: %s", file, said)
	}
	var o outcome
	if err := json.Unmarshal([]byte(succeed(t, "play "+file+" --headless --json --ticks 0").stdout), &o); err != nil {
		t.Fatal(err)
	}
	if o.Player.X != x || len(o.Warnings) > 0 {
		t.Errorf("%s starts at %+v, want x %g; warnings: %q", file, o.Player, x, o.Warnings)
	}
}

func firstLevel(t *testing.T, file string) *bundle.Level {
	t.Helper()
	game, err := bundle.Open(file, bundle.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = game.Close() }()
	level, err := game.Level(game.Levels[0].File)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestCheckAndPlayAgreeOnTheStart(t *testing.T) {
	inTiledMap(t, "start-check-vs-play")
	text := leveltest.ReadFile(t, "m.tmx")
	for _, start := range []string{`type="Player"`, `name="Hero"`, `type="player start"`, `type="team_CTF_redspawn"`} {
		leveltest.WriteFile(t, ".", "m.tmx", strings.Replace(text, `type="Player"`, start, 1))
		startsAt(t, "m.tmx", 8)
	}
	leveltest.WriteFile(t, ".", "m.tmx", strings.Replace(text, `type="Player"`, `name="Player" type="light"`, 1))
	contains(t, succeed(t, "check m.tmx").stdout, "no player start")
	contains(t, succeed(t, "play m.tmx --headless --json --ticks 0").stdout, "no player start")
}

func TestATileObjectHasItsTilesClassAndFieldsWithoutStatingThem(t *testing.T) {
	inTiledMap(t, "tile-class")
	succeed(t, "convert m.tmx m.fio")
	succeed(t, "export m.tmx -o m.fiogame")
	for _, file := range []string{"m.tmx", "m.fio", "m.fiogame"} {
		startsAt(t, file, 24)
	}
	succeed(t, "convert m.fio back.tmx")
	leveltest.Same(t, "the map", leveltest.ReadFile(t, "back.tmx"), leveltest.ReadFile(t, "m.tmx"))
	succeed(t, "convert m.tmx m.glb")
	contains(t, leveltest.ReadFile(t, "m.glb"), `"class":"player_start"`, `"class":"chest"`, `"gold":9,"locked":true`)

	chest := firstLevel(t, "m.fiogame").Layers[1].Entities[1]
	if chest.Class != "chest" || chest.Fields["gold"].Int != 9 || !chest.Fields["locked"].Bool {
		t.Errorf("the bundle has %+v", chest.Node)
	}
}

func TestAFileThatATileNamesForItsObjectsIsPacked(t *testing.T) {
	inTiledMap(t, "tile-class")
	text := leveltest.ReadFile(t, "m.tmx")
	leveltest.WriteFile(t, ".", "next.tmx", text)
	text = strings.NewReplacer(`"chest"`, `"level_changer"`, `"locked" type="bool" value="true"`, `"level" value="next.tmx"`).Replace(text)
	leveltest.WriteFile(t, ".", "m.tmx", text)
	contains(t, succeed(t, "export m.tmx -o m.fiogame").stdout, "2 levels")
}

func TestABundleHasTheClassThatATileNamesAndLeavesURLsAlone(t *testing.T) {
	inTiledMap(t, "tile-class")
	const url = "https://example.invalid/a.ogg"
	leveltest.WriteFile(t, ".", "l.fio", `{"format": "fio-level", "version": 1, "id": "00000000-0000-4000-8000-000000000001",
		"grid": {"cell": [16, 16]}, "fields": {"tune": {"file": "`+url+`"}},
		"classes": [{"id": "00000000-0000-4000-8000-000000000002", "name": "door_mat", "behavesAs": "player_start"}],
		"tilesets": [{"id": "00000000-0000-4000-8000-000000000003", "key": "aa",
			"tileset": {"image": "s.png", "tileSize": [16, 16], "tiles": [{"tile": [0, 0], "class": "door_mat"}]}}],
		"layers": [{"type": "objectLayer", "id": "00000000-0000-4000-8000-000000000004", "children": [{"type": "entity",
			"id": "00000000-0000-4000-8000-000000000005", "pos": [40, 0, 0], "sprite": {"tile": "aa0", "anchor": [0.5, 1]}}]}]}`)
	succeed(t, "export l.fio -o l.fiogame")
	startsAt(t, "l.fiogame", 40)
	leveltest.Same(t, "tune", firstLevel(t, "l.fiogame").Fields["tune"].File, url)
}

func TestAReplayFromBeforeTileClassesStillPasses(t *testing.T) {
	inTiledMap(t, "tile-class")
	succeed(t, "play m.tmx --headless --replay before-v1.fioreplay")
	newer := strings.Replace(leveltest.ReadFile(t, "before-v1.fioreplay"), `"version":1`, `"version":2`, 1)
	leveltest.WriteFile(t, ".", "newer.fioreplay", newer)
	contains(t, run("play m.tmx --headless --replay newer.fioreplay").stderr, "the state hash is")
	succeed(t, "play m.tmx --headless --replay inherited-v2.fioreplay")
}
