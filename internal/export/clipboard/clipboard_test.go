package clipboard_test

import (
	"fmt"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/export/clipboard"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

// cube returns a brush of 64 units whose faces end in an alignment.
func cube(alignment string) string {
	text := "// brush 0\n{\n"
	for _, plane := range []string{
		"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
		"( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 )", "( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 )", "( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 )",
	} {
		text += plane + " stone " + alignment + "\n"
	}
	return text + "}\n"
}

var standard, valve = cube("0 0 0 1 1"), cube("[ 1 1 0 0 ] [ 0 1 -1 0 ] 0 1 1")

func copyText(t testing.TB, ed *tooltest.Editor) string {
	t.Helper()
	copied, err := command.CopySelection(ed.Session)
	ed.Must(err)
	text, err := clipboard.Encode(copied.Detached())
	ed.Must(err)
	return text
}

func paste(ed *tooltest.Editor, text string) ([]string, error) {
	excerpt, warnings, err := clipboard.Decode(text, nil)
	if err != nil {
		return nil, err
	}
	copied, err := command.CopyExcerpt(session.New(excerpt.Level, assets.New()), excerpt.Cells)
	if err != nil {
		return warnings, err
	}
	return warnings, tool.Paste(ed.Controller, copied, true)
}

func mustPaste(t *testing.T, ed *tooltest.Editor, text string) {
	t.Helper()
	warnings, err := paste(ed, text)
	ed.Must(err)
	leveltest.Same(t, "warnings", len(warnings), 0)
}

// spellings returns a text as it is, and as clipboards and text editors change it.
func spellings(text string) []string {
	return []string{
		text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " \t\n"),
		strings.TrimSpace(text), "\n\n" + text + "\n\n",
	}
}

func TestTextFromOtherEditorsIsPasted(t *testing.T) {
	for _, c := range []struct {
		text              string
		brushes, selected int
	}{
		{standard, 1, 1},
		{valve + standard, 2, 2},
		{"// entity 0\n{\n\"classname\" \"worldspawn\"\n\"wad\" \"gone.wad\"\n" + valve + "}\n", 1, 1},
		{"{\n\"classname\" \"func_door\"\n\"_tb_layer\" \"7\"\n" + standard + valve + "}\n{\n\"classname\" \"light\"\n}\n", 2, 2},
	} {
		for _, text := range spellings(c.text) {
			ed := tooltest.New(t)
			mustPaste(t, ed, text)
			ed.ExpectSolid(c.brushes, float64(c.brushes*64*64*64))
			ed.ExpectSelected(c.selected)
		}
	}
}

func TestTextThatIsNoMapSaysSoAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "holds no text",
		"Dear all,":                     `neither tiles nor the text of a map, but "Dear all,"`,
		`{"a": 1}`:                      "clipboard:1:",
		standard[:80]:                   "neither tiles",
		`{ "classname" "worldspawn" }`:  "no brush or entity",
		clipboard.StandIn():             "not ready",
		"// fio-editor clipboard 2 0\n": "version 2",
		"// fio-editor clipboard 1 0\n": "damaged",
		strings.Repeat(" ", 33<<20):     "32 MiB",
	} {
		ed := tooltest.New(t)
		steps := ed.History.Len()
		_, err := paste(ed, text)
		leveltest.WantError(t, err, want)
		leveltest.Same(t, "steps", ed.History.Len(), steps)
	}
}

func TestABrushThatIsNotValidIsLeftOutWithItsLine(t *testing.T) {
	ed := tooltest.New(t)
	warnings, err := paste(ed, standard+"{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) stone 0 0 0 1 1\n}\n")
	ed.Must(err)
	ed.ExpectSolid(1, 64*64*64)
	if said := fmt.Sprint(warnings); !strings.Contains(said, "clipboard:10:") || !strings.Contains(said, "left out") {
		t.Errorf("the warnings are %s", said)
	}
}

func copiedTiles(t testing.TB) string {
	ed := tooltest.New(t)
	ed.Paint(".bc a.a")
	ed.Must(command.SelectAll(ed.Session))
	return copyText(t, ed)
}

func TestTilesCrossWithTheirTileset(t *testing.T) {
	for _, text := range spellings(copiedTiles(t)) {
		to := tooltest.New(t)
		to.Must(to.Do("remove", func(tx *undo.Tx) { edit.RemoveSheet(tx, tooltest.SheetKey) }))
		mustPaste(t, to, text)
		mustPaste(t, to, text)
		to.Expect(".bc a.a", tooltest.TileLetters)
		leveltest.Same(t, "tilesets", len(to.Level().Sheets()), 1)
	}
}

func TestEntitiesCrossWholeUnlessTheirTextWasEdited(t *testing.T) {
	from, to := tooltest.New(t), tooltest.New(t)
	start, lamp := from.PlaceEntity("player_start", from.Cell(0, 0)), from.PlaceEntity("light", from.Cell(4, 0))
	from.Must(from.Do("set up", func(tx *undo.Tx) {
		edit.Connect(tx, start, lamp)
		edit.Change(tx, start, func(e *document.Entity) { e.Sprite.Image = "/art/hero.png" })
	}))
	from.Selection.Set(start, lamp)
	text := copyText(t, from)
	mustPaste(t, to, text)
	ids := to.Selection.IDs()
	e := to.Level().Entity(ids[0])
	leveltest.Same(t, "class, sprite and wire", []any{e.Class, e.Sprite.Image, e.Wires[0].Target},
		[]any{"player_start", document.Path("/art/hero.png"), ids[1]})

	warnings, err := paste(to, strings.Replace(text, "info_player_start", "info_player_coop", 1))
	to.Must(err)
	leveltest.Same(t, "the edited class", to.Level().Entity(to.Selection.IDs()[0]).Class, "info_player_coop")
	leveltest.Same(t, "warnings", len(warnings), 1)
}

func TestPartOfAQuakeMapIsCopiedAsPlainTextInItsFlavour(t *testing.T) {
	excerpt, _, err := clipboard.Decode(standard, nil)
	if err != nil {
		t.Fatal(err)
	}
	copied, _ := command.CopyExcerpt(session.New(excerpt.Level, assets.New()), nil)
	text, _ := clipboard.Encode(copied)
	leveltest.Same(t, "text", text, "// entity 0\n{\n\"classname\" \"worldspawn\"\n"+standard+"}\n")
}

func TestACopyInVersion1IsPasted(t *testing.T) {
	ed := tooltest.New(t)
	mustPaste(t, ed, leveltest.ReadFile(t, "testdata/tiles-v1.txt"))
	ed.Expect(".bc a.a", tooltest.TileLetters)
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{standard, valve, "{\n\"classname\" \"func_door\"\n" + valve + "}", copiedTiles(f)} {
		f.Add(seed)
	}
	art := assets.New()
	f.Fuzz(func(t *testing.T, text string) {
		excerpt, _, err := clipboard.Decode(text, nil)
		if err != nil {
			return
		}
		copied, err := command.CopyExcerpt(session.New(excerpt.Level, art), excerpt.Cells)
		if err != nil {
			return
		}
		if again, err := clipboard.Encode(copied); err == nil {
			if _, _, err := clipboard.Decode(again, nil); err != nil {
				t.Fatalf("what was pasted cannot be copied and pasted again: %v", err)
			}
		}
	})
}
