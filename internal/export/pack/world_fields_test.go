package pack_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

// saga is a world whose own fields name a file, a level, an entity and the types of a room.
const saga = "../../../testdata/v2/saga.fioworld"

func TestABundleHasTheWorldsOwnFields(t *testing.T) {
	packed := build(t, document.PathOf(saga))
	leveltest.Same(t, "warnings", packed.Warnings, nil)
	frozen := must(unpack.Open("../../../testdata/v2/saga.fiogame"))
	defer func() { _ = frozen.Close() }()
	for _, game := range []*unpack.Game{export(t, packed), frozen} {
		fields := game.World.Fields
		leveltest.Same(t, "a number", fields["chapter"].Int, 2)
		leveltest.Same(t, "an entity", fields["prize"].Ref, named(must(game.Level("levels/Vault.json")), "strongbox").ID)
		leveltest.Same(t, "a level", must(game.Level(fields["after"].File)).Name, "Knoll")
		must(game.ReadFile(fields["notes"].File))
		leveltest.Same(t, "a record's default", fields["gate"].Record["pins"].Int, 3)
		leveltest.Same(t, "the enum of its member", game.World.Enums[fields["gate"].Record["traps"].Type].Values[1].Name, "Darts")
		leveltest.Same(t, "the enums", len(game.World.Enums), 1)
	}
}

func TestAMissingFileOfAWorldsFieldStopsAnExport(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "a.fio", `{"format": "fio-level", "version": 1}`)
	_, err := pack.Build(document.PathOf(leveltest.WriteFile(t, dir, "w.fioworld", `{"format": "fio-world", "version": 1, "layout": "row",
		"fields": {"music": {"file": "gone.ogg"}}, "rooms": [{"file": "a.fio", "size": [64, 64]}]}`)), pack.Options{})
	leveltest.WantError(t, err, "w.fioworld", "gone.ogg")
}

func TestAWorldsFieldWithAMergeConflictIsExportedAsOurs(t *testing.T) {
	opened := must(levelfile.OpenWorld(saga, levelfile.OpenOptions{}))
	withChapter := func(number int64) *world.World {
		w := opened.World.Clone()
		w.Fields = w.Fields.With("chapter", document.Value{Kind: document.IntValue, Int: number})
		return w
	}
	merged, _ := merge.Worlds(opened.World, withChapter(3), withChapter(4))
	packed := must(pack.Build(document.PathOf(saga), pack.Options{World: &pack.OpenWorld{
		World: merged, File: document.PathOf(saga),
		Read: func(room world.Room) (*document.Level, error) { return must(opened.OpenRoom(room)).Level, nil },
	}}))
	leveltest.Same(t, "warnings", packed.Warnings,
		[]string{"saga.fioworld has a merge conflict, and is exported as ours: both changed the field chapter of the world"})
	fields := export(t, packed).World.Fields
	leveltest.Same(t, "our value", fields["chapter"].Int, 3)
	leveltest.Same(t, "the fields, without one for theirs", len(fields), len(opened.World.Fields))
}
