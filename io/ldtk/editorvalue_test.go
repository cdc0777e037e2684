package ldtk_test

import (
	"fmt"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestATextThatLooksLikeAFloatStaysText(t *testing.T) {
	level, warnings := read(t, "testdata/text-as-number.ldtk")
	sign := level.Entity(idOf(t, "0000abc0-0000-0000-0000-000000000010"))
	leveltest.Same(t, "fields", sign.Fields, d.Fields{{Name: "label", Value: d.Value{Text: "2f"}}})
	leveltest.Same(t, "warnings", len(warnings), 0)

	level, _ = read(t, changed(t, `"slippery"`, "0.5"))
	data, _ := level.Sheets()[0].Tileset.Tile(d.TileAt(0, 1)).Fields.Get("data")
	leveltest.Same(t, "a tile's custom data", data.Text, "0.5f")
}

// oneField reads a project whose level has one field. The members in def join its definition.
func oneField(t *testing.T, kind, def, written, own string) (d.Value, *d.Level, []string) {
	t.Helper()
	level, warnings := read(t, leveltest.WriteFile(t, t.TempDir(), "a.ldtk", fmt.Sprintf(`{"jsonVersion": "1.5.3", "defs": {
		"tilesets": [{"uid": 1, "identifier": "Art", "relPath": "a.png", "pxWid": 32, "pxHei": 32, "tileGridSize": 8}],
		"entities": [{"identifier": "Sign", "doc": 1.5, "fieldDefs": [{"uid": 6, "identifier": "f", "__type": %[1]q %[2]s}]}],
		"levelFields": [{"uid": 5, "identifier": "f", "__type": %[1]q %[2]s}]},
		"levels": [{"identifier": "A", "fieldInstances": [
			{"__identifier": "stale", "__type": "Bool", "defUid": 5, "__value": %[3]s, "realEditorValues": [%[4]s]}]}]}`,
		kind, def, written, own)))
	v, _ := level.Layers()[0].Fields.Get("f")
	return v, level, warnings
}

func own(value string) string { return `{"params": [` + value + `]}` }

func defaultOf(value string) string { return `, "defaultOverride": ` + own(value) }

func TestFieldsHaveTheValuesThatLDtkShows(t *testing.T) {
	whole := func(n int64) d.Value { return d.Value{Kind: d.IntValue, Int: n} }
	float := func(n float64) d.Value { return d.Value{Kind: d.FloatValue, Float: n} }
	list := func(items ...d.Value) d.Value { return d.Value{Kind: d.ListValue, List: items} }
	for name, c := range map[string]struct {
		kind, def, written, own string
		want                    d.Value
	}{
		"a rounded float":   {"Float", "", "0", own("0.0001234"), float(0.0001234)},
		"a rounded default": {"Float", defaultOf("0.12345"), "0.123", "null", float(0.12345)},
		"a narrowed range":  {"Int", `, "max": 9.5`, "9", own("500"), whole(9)},
		"a raised minimum":  {"Float", `, "min": 2`, "2", own("-1"), float(2)},
		"a stale value":     {"Int", "", "1", own("2"), whole(2)},
		"a stale null":      {"LocalEnum.E", "", "null", own(`"A"`), d.Value{Text: "A", Type: "E"}},
		"only __value":      {"Int", "", "4", "", whole(4)},
		"a number in both":  {"String", "", "-1.5", own("-1.5"), d.Value{Text: "-1.5f"}},
		"a backslash":       {"String", "", `""`, own(`"C:\\new"`), d.Value{Text: `C:\new`}},
		"escaped lines":     {"Multilines", "", `""`, own(`"a\\nb\nc"`), d.Value{Text: "a\nb\nc"}},
		"a colour":          {"Color", "", `"#000000"`, own("258"), d.Value{Kind: d.ColorValue, Color: d.Color{G: 1, B: 2, A: 255}}},
		"a reference": {"EntityRef", "", "null", own(`"` + numbered(t, 7).String() + `"`),
			d.Value{Kind: d.RefValue, Ref: numbered(t, 7)}},
		"texts": {"Array<String>", "", `[2.0, "x"]`, own(`"2.0f"`) + "," + own(`"x"`),
			list(d.Value{Text: "2.0f"}, d.Value{Text: "x"})},
		"a default in lists": {"Array<Int>", defaultOf("3"), "[1]", own("1") + ", null", list(whole(1), whole(3))},
		"a point": {"Point", "", "null", own(`"3,-4"`),
			d.Value{Kind: d.RecordValue, Type: "Point", Record: d.Fields{{Name: "cx", Value: whole(3)}, {Name: "cy", Value: whole(-4)}}}},
	} {
		got, _, warnings := oneField(t, c.kind, c.def, c.written, c.own)
		leveltest.Same(t, name, got, c.want)
		leveltest.Same(t, name+": warnings", strings.Join(warnings, "\n"), "")
	}
}

func TestADefaultTileIsRead(t *testing.T) {
	got, level, warnings := oneField(t, "Tile", `, "tilesetUid": 1`+defaultOf(`"8,16,8,8"`), "null", "")
	def, _ := level.Class("Sign").Def("f")
	leveltest.Same(t, "the class's default", def.Default, got)
	set, _ := got.Record.Get("tileset")
	y, _ := got.Record.Get("y")
	leveltest.Same(t, "tile and warnings", fmt.Sprint(set.Text, " ", y.Int, warnings), "Art 16 []")
}

func TestAValueThatOnlyGamesWouldSeeIsNamed(t *testing.T) {
	got, _, warnings := oneField(t, "Int", defaultOf("3"), "8", "null")
	if got.Int != 3 || len(warnings) != 1 || !strings.Contains(warnings[0], `its "__value" is 8`) {
		t.Errorf("got %d and %q", got.Int, warnings)
	}
}
