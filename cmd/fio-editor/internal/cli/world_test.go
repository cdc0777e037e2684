package cli

import (
	"os"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

// inWorld makes a world of a hall, whose lever is wired to a door in the cellar, and of a room whose file is missing.
func inWorld(t *testing.T) {
	t.Chdir(t.TempDir())
	const door = `"0b9c4e52-7a31-4d68-8f20-3c1e5a7d9b02"`
	room := func(entity string) string {
		return `{"format":"fio-level","version":1,"bounds":[0,0,4,4],
			"layers":[{"type":"objectLayer","name":"Things","children":[` + entity + `]}]}`
	}
	leveltest.WriteFile(t, ".", "hall.fio", room(`{"type":"entity","name":"lever","fields":{"opens":{"ref":`+door+`}}}`))
	leveltest.WriteFile(t, ".", "cellar.fio", room(`{"type":"entity","name":"door","id":`+door+`,"pos":[8,-8,0]}`))
	leveltest.WriteFile(t, ".", "a.fioworld", `{"format":"fio-world","version":1,"rooms":[{"file":"hall.fio","size":[64,64]},
		{"file":"cellar.fio","at":[64,32],"size":[64,64]}, {"file":"gone.fio","at":[0,32],"size":[16,16]}]}`)
}

func TestAWorldIsTakenAsOneLevelWithItsRoomsInPlace(t *testing.T) {
	inWorld(t)
	contains(t, succeed(t, "convert a.fioworld all.fio").stderr,
		`gone.fio: no such file or directory; the world is opened without the room "gone"`)
	opened, err := levelfile.Open("all.fio")
	if err != nil {
		t.Fatal(err)
	}
	level, layers := opened.Level, opened.Level.Layers()
	opens, _ := level.Entity(level.Children(layers[1].ID)[0]).Fields.Get("opens")
	leveltest.Same(t, "the door", []any{layers[2].Name, level.Entity(opens.Ref).Pos}, []any{"cellar", document.Vec3{72, -40, 0}})

	problems := run("check a.fioworld").stdout
	contains(t, problems, "the rooms hall and gone lie on each other")
	leveltest.Same(t, "dead ends", strings.Count(problems, "is gone"), 0)
	contains(t, run("convert a.fioworld cellar.fio").stderr, "cellar.fio")
	leveltest.Same(t, "the cellar", strings.Count(leveltest.ReadFile(t, "cellar.fio"), "lever"), 0)
}

func TestAWorldIsConvertedToAFileForEachRoom(t *testing.T) {
	inWorld(t)
	contains(t, succeed(t, "convert a.fioworld copy.fioworld").stderr, `the room "gone" still names that file`)
	contains(t, leveltest.ReadFile(t, "copy.fioworld"), `"file": "copy/cellar.fio", "at": [64, 32]`, `"file": "gone.fio"`)
	if _, err := os.Stat("copy/hall.fio"); err != nil {
		t.Error(err)
	}
	contains(t, run("convert hall.fio b.fioworld").stderr, "only a world can be written as one")
}

func TestAWorldIsCheckedRoomByRoomAndAsAWhole(t *testing.T) {
	inWorld(t)
	room := func(entities string) string {
		return `{"format":"fio-level","version":2,"bounds":[0,0,4,4],
			"classes":[{"name":"boss","limit":{"count":1,"per":"world"}}, {"name":"chest","limit":{"count":1}}],
			"layers":[{"type":"objectLayer","children":[{"type":"entity","class":"boss"},{"type":"entity","class":"chest"},` + entities + `]}]}`
	}
	leveltest.WriteFile(t, ".", "hall.fio", room(`{"type":"entity","name":"gate"}`))
	leveltest.WriteFile(t, ".", "cellar.fio", room(`{"type":"entity","class":"logic_spawner","pos":[8,-8,0],"fields":{"at":"gate"}},
		{"type":"entity","class":"level_changer","fields":{"level":{"file":"hall.fio"},"arrival":"porch"}}`))
	const lostArrival = "level_changer: its arrival is not in hall.fio"
	problems := run("check a.fioworld").stdout
	contains(t, problems, "boss: the world has 2", "error: the room gone cannot be read", "error: In cellar: "+lostArrival,
		`In cellar: logic_spawner: at leads to "gate" in hall, but a name reaches only within its own room (at 72, 40)`)
	contains(t, run("check cellar.fio").stdout, "(at 8, 8)")
	contains(t, strings.Join(strings.Fields(run("check cellar.fio --json").stdout), ""), `"position":[8,-8,0]`)
	leveltest.Same(t, "a chest in each room is too many", strings.Contains(problems, "chest"), false)
	contains(t, run("check cellar.fio").stdout, lostArrival)
}
