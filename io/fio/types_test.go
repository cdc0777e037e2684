package fio_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestTypesOfVersion2MeanWhatTheyDid(t *testing.T) {
	text := leveltest.ReadFile(t, "../../testdata/v2/vault.fio")
	level, warnings := decode(t, text)
	leveltest.Same(t, "warnings", len(warnings), 0)
	leveltest.Same(t, "text", encode(t, level), text)

	chest := level.Class("chest")
	leveltest.Same(t, "limit", chest.Limit, document.Limit{Count: 2, Scope: document.PerWorld, Action: document.MoveNewest})
	leveltest.Same(t, "an enum is no class of entities", level.Class("Loot") == nil, true)
	floor, things := level.Layers()[0], level.Children(level.Layers()[1].ID)
	leveltest.Same(t, "cell", floor.FieldsAt(image.Pt(1, 0)), document.Fields{{Name: "hides", Value: level.Type("Loot").EnumValue(1)}})
	strongbox := level.Entity(things[0])
	leveltest.Same(t, "look", level.SpriteOf(strongbox).Rect, image.Rect(16, 0, 32, 16))
	lock, _ := strongbox.Fields.Get("lock")
	traps, _ := level.Type("Traps").Enum.Chosen(lock.Record[0].Value)
	leveltest.Same(t, "flags", traps, []int{1})
	pool := level.SpriteOf(level.Entity(things[1]))
	leveltest.Same(t, "a resized nine-slice", []any{pool.Size, pool.Border.Left, pool.Frames}, []any{document.Vec2{64, 48}, 16, 2})
}

func TestOnlyALevelWithNewTypesIsWrittenInVersion2(t *testing.T) {
	for keys, version := range map[string]string{
		`"fields": {"a": {"text": "x", "type": "Kind"}}`:                                        "1",
		`"fields": {"a": [{"point": [1, 2, 3]}]}`:                                               "2",
		`"classes": [{"name": "Kind", "kind": "enum"}]`:                                         "2",
		`"layers": [{"type": "tileLayer", "cellFields": [{"at": [0, 0], "fields": {"a": 1}}]}]`: "2",
	} {
		level, _ := decode(t, levelWith(keys))
		if text := encode(t, level); !strings.Contains(text, `"version": `+version) {
			t.Errorf("%s is not written in version %s:\n%s", keys, version, text)
		}
	}
}
