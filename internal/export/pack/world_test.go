package pack_test

import (
	"errors"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/disk"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/play/replay"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

const undercroft = "../../../examples/undercroft.fioworld"

func hashAfter(t *testing.T, run *replay.Replay, source play.Source) string {
	t.Helper()
	options := run.Options
	options.Source = source
	game := must(play.Open(options))
	playback := run.Play(game)
	for playback.Step() {
		game.Changes()
	}
	leveltest.Same(t, "failures", playback.Failures(), nil)
	return game.Hash()
}

func TestAReplayGivesTheSameHashFromAWorldAndFromItsBundle(t *testing.T) {
	run, file := must(replay.Read("../../../examples/undercroft.fioreplay")), document.PathOf(undercroft)
	game := export(t, build(t, file))
	fromWorld := hashAfter(t, run, disk.WorldSource(must(levelfile.OpenWorld(undercroft, levelfile.OpenOptions{})), file))
	leveltest.Same(t, "hash", hashAfter(t, run, game.Source(game.First())), fromWorld)

	hatch, lever := named(must(game.Level("levels/Hall.json")), "Hatch"), named(must(game.Level("levels/Shaft.json")), "Lever")
	leveltest.Same(t, "the wire into another room", lever.Wires[0].Targets, []string{hatch.ID})
}

func TestTheFrozenBundleOfAWorldStillPlays(t *testing.T) {
	game := must(unpack.Open("../../../testdata/v2/halls.fiogame"))
	defer func() { _ = game.Close() }()
	leveltest.Same(t, "the rooms", len(game.World.Rooms), 2)
	hashAfter(t, must(replay.Read("../../../testdata/v2/halls.fioreplay")), game.Source(game.First()))
}

const arrivalID = "5d0c7a52-8f1e-4b6a-9c3d-2e4f6a8b0c1d"

func TestAnArrivalMakesABundleOfVersion2(t *testing.T) {
	for fields, version := range map[string]int{``: 1, `, "arrival": {"ref": "` + arrivalID + `"}`: 2} {
		dir := t.TempDir()
		leveltest.WriteFile(t, dir, "b.fio", `{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer", "children": [
			{"type": "entity", "id": "`+arrivalID+`", "class": "prop"}]}]}`)
		game := export(t, build(t, document.PathOf(leveltest.WriteFile(t, dir, "a.fio",
			`{"format": "fio-level", "version": 1, "layers": [{"type": "objectLayer", "children": [
			{"type": "entity", "name": "exit", "class": "level_changer", "fields": {"level": {"file": "b.fio"}`+fields+`}}]}]}`))))
		leveltest.Same(t, "version", game.Version, version)
		leveltest.Same(t, "has the arrival", named(must(game.Level("levels/a.json")), "exit").Fields["arrival"].Ref == arrivalID, version == 2)
	}
}

func TestAMissingRoomStopsAnExport(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "a.fio", `{"format": "fio-level", "version": 1}`)
	_, err := pack.Build(document.PathOf(leveltest.WriteFile(t, dir, "w.fioworld", `{"format": "fio-world", "version": 1, "layout": "row",
		"rooms": [{"file": "a.fio", "size": [64, 64]}, {"file": "gone.fio", "size": [64, 64]}]}`)), pack.Options{})
	missing, _ := errors.AsType[pack.MissingError](err)
	leveltest.Same(t, "missing", len(missing), 1)
	leveltest.WantError(t, err, `the room "gone"`)
}
