package savefile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/internal/game/play"
	"fio-editor/internal/game/savefile"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
)

const fixture = "../../../testdata/v2/halls.fiosave"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestTheFrozenSaveContinuesHoweverItIsSpelled(t *testing.T) {
	bundled := must(unpack.Open("../../../testdata/v2/halls.fiogame"))
	defer func() { _ = bundled.Close() }()
	text := leveltest.ReadFile(t, fixture)
	for _, spelling := range []string{text, "\ufeff" + strings.ReplaceAll(text, `,"`, ", \r\n\"") + "  \r\n"} {
		slot := &savefile.Slot{File: leveltest.WriteFile(t, t.TempDir(), "a.fiosave", spelling)}
		save := must(slot.Read(bundled.Digest()))
		game := must(play.Restore(save.State, play.Options{Source: bundled.Source(bundled.First())}))
		leveltest.Same(t, "the room", game.Here().Place().Name, "east")
		leveltest.Same(t, "coins", game.Player(0).Coins, 7)
	}
}

func TestASaveThatCannotBeUsedIsExplainedAndKept(t *testing.T) {
	text := leveltest.ReadFile(t, fixture)
	good := must(savefile.Decode([]byte(text)))
	for cause, content := range map[string]string{
		"it is damaged":           text[:len(text)/2],
		"match its checksum":      strings.Replace(text, `"coins":7`, `"coins":8`, 1),
		"it is not a saved game":  `{"format": "fio-level", "version": 1}`,
		"it has version 2":        strings.Replace(text, `"version":1`, `"version":2`, 1),
		"another version of this": strings.Replace(text, good.Game, "0", 1),
	} {
		dir := t.TempDir()
		earlier := leveltest.WriteFile(t, dir, "a.old-1.fiosave", "earlier")
		slot := &savefile.Slot{File: leveltest.WriteFile(t, dir, "a.fiosave", content)}
		_, err := slot.Read(good.Game)
		leveltest.WantError(t, err, cause)
		leveltest.WantError(t, err, "a.fiosave")
		leveltest.Same(t, "the kept file", leveltest.ReadFile(t, must(slot.Write(good))), content)
		leveltest.Same(t, "one that was kept before", leveltest.ReadFile(t, earlier), "earlier")
		leveltest.Same(t, "the new file", leveltest.ReadFile(t, slot.File), text)
		leveltest.Same(t, "kept by the next write", must(slot.Write(good)), "")
	}
}

func TestAGamesNameCannotLeaveTheFolder(t *testing.T) {
	leveltest.Same(t, "file", savefile.SlotIn("saves", "../A: b/c", "0123456789", 2).File,
		filepath.Join("saves", "A-b-c-01234567-2-players.fiosave"))
}

func FuzzDecode(f *testing.F) {
	f.Add(must(os.ReadFile(fixture)))
	f.Fuzz(func(t *testing.T, data []byte) {
		save, err := savefile.Decode(data)
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := save.Encode(&again); err != nil {
			t.Fatal(err)
		}
		if _, err := savefile.Decode(again.Bytes()); err != nil {
			t.Fatal(err)
		}
	})
}
