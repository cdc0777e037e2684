package quake_test

import (
	"encoding/binary"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/quake"
)

func TestEveryFlavourComesBackByteForByte(t *testing.T) {
	for _, name := range flavours {
		text := fixture(t, name)
		level, warnings := read(t, text)
		wantUntouched(t, level, text)
		leveltest.Same(t, name+": losses", quake.Losses(level), nil)
		if name != "hand" { // it has bad brushes
			leveltest.Same(t, name+": warnings", warnings, nil)
		}
		if other, _ := read(t, text); leveltest.Diff(level, other) != "" {
			t.Errorf("%s: two reads differ", name)
		}
	}
}

func TestTextMayComeInAnyDress(t *testing.T) {
	text := fixture(t, "valve")
	clean, _ := read(t, text)
	for name, variant := range map[string]string{
		"BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"numbers":  strings.NewReplacer(" 64 ", " +6.4E1 ", " 0.5\n", " .50\n", "( 0 ", "( -0.0 ").Replace(text),
		"tight":    strings.NewReplacer("( ", "(", " )", ")", "[ ", "[", " ]", "]").Replace(text),
		"comments": strings.ReplaceAll(text, "}\n", "} ; done\n"), "end mark": text + "\x1a",
		"no last line end": strings.TrimSuffix(text, "\n"), "doubled returns": strings.ReplaceAll(text, "\n", "\r\r\n"),
		"mixed line ends": strings.ReplaceAll(text, " 0.5\n", " 0.5\r\n"), "blank lines": strings.ReplaceAll(text, "\n", "\n\n"),
		"one line": strings.ReplaceAll(regexp.MustCompile("//.*").ReplaceAllString(text, ""), "\n", " "),
		"UTF-16LE": utf16Of(text, binary.LittleEndian), "UTF-16BE": utf16Of(text, binary.BigEndian),
	} {
		t.Run(name, func(t *testing.T) {
			level, warnings := read(t, variant)
			leveltest.Same(t, "warnings", warnings, nil)
			leveltest.Same(t, "entities", len(all[*document.Entity](level)), len(all[*document.Entity](clean)))
			sameTexels(t, clean, level)
			wantUntouched(t, level, variant)
		})
	}
	latin := strings.Replace(text, "Table", "Caf\xe9", 1)
	leveltest.Same(t, "bytes that are not UTF-8", again(t, latin), latin)
}

func utf16Of(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestKeysBecomePartsOfEntities(t *testing.T) {
	level, _ := read(t, fixture(t, "standard"))
	type summary struct {
		Class, Name string
		Pos         document.Vec3
		Yaw         float64
		Fields      string
	}
	var got []summary
	for _, e := range all[*document.Entity](level) {
		s := summary{e.Class, e.Name, e.Pos, e.Yaw, ""}
		for _, f := range e.Fields {
			s.Fields += f.Name + "=" + f.Value.Text + " "
		}
		got = append(got, s)
	}
	leveltest.Same(t, "entities", got, []summary{
		{"info_player_start", "", document.Vec3{32, 32, 40}, 90, ""},
		{"monster_dog", "rex", document.Vec3{8.5, 8, 40}, 0, "spawnflags=1 note=a note=b "},
		{"light", "", document.Vec3{32, 32, 96}, 0, "angle=40 "},
		{"func_door", "gate", document.Vec3{160, 32, 8}, 0, "angle=-1 "},
	})
	path, _ := level.Settings().Fields.Get("path")
	leveltest.Same(t, "backslashes", path.Text, `c:\new\`)
}

func TestValuesThatEndInABackslashMayShareALine(t *testing.T) {
	level, _ := read(t, `{ "classname" "worldspawn" "a" "c:\" "b" "d:\" "c" "say \"" "d" "e" }`)
	var got []string
	for _, f := range level.Settings().Fields {
		got = append(got, f.Value.Text)
	}
	leveltest.Same(t, "values", got, []string{`c:\`, `d:\`, `say \"`, "e"})
}

func TestLayersAndGroupsNest(t *testing.T) {
	level, _ := read(t, fixture(t, "valve"))
	var chain []string
	light := all[*document.Entity](level)[0]
	for o := range level.Ancestry(light.Parent) {
		chain = append(chain, document.Describe(o))
	}
	leveltest.Same(t, "above the light", chain, []string{`group "Candle"`, `group "Table"`, `layer "Upstairs"`})
	leveltest.Same(t, "hidden with its layer", level.Hidden(light.ID), true)
}

func TestMappingsLayTheGamesTexels(t *testing.T) {
	// Face 3 is the top, and face 5 looks east. No image is found, so a brushDef takes 128×128.
	for _, c := range []struct {
		flavour string
		face    int
		at      document.Vec3
		want    document.Vec2
	}{
		{"standard", 3, document.Vec3{10, 20, 16}, document.Vec2{20/2 + 8, 10/0.5 + 4}},
		{"standard", 0, document.Vec3{0, 20, 10}, document.Vec2{20, -10}},
		{"valve", 3, document.Vec3{10, 20, 16}, document.Vec2{6 + 16 + 4.5, (8-12)/0.5 - 2}},
		{"quake3", 3, document.Vec3{10, 20, 16}, document.Vec2{128 * (20.0/64 + 0.25), 128 * (10.0/32 - 0.1)}},
		{"quake3", 5, document.Vec3{64, 20, 10}, document.Vec2{128 * (20.0/64 + 0.25), 128 * (-10.0/32 - 0.1)}},
	} {
		level, _ := read(t, fixture(t, c.flavour))
		if got := all[*document.Brush](level)[0].Solid.Faces()[c.face].Mapping.Texel(c.at); got.Sub(c.want).Len() > 1e-9 {
			t.Errorf("%s, face %d: got the texel %v, want %v", c.flavour, c.face, got, c.want)
		}
	}
}

func TestLibrariesAreFoundNearTheMap(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"game/maps/Near.WAD", "game/wads/far.wad"} {
		leveltest.WriteFile(t, dir, name, "")
	}
	leveltest.WriteFile(t, dir, "game/textures/base/wall.tga", strings.Repeat("\x00", 12)+"\x40\x00\x20\x00\x18\x00") // 64×32
	text := strings.Replace(fixture(t, "quake3"), "\"worldspawn\"\n",
		`"worldspawn"`+"\n"+`"wad" "near.wad; C:\quake\far.wad;gone.wad;"`+"\n", 1)
	level, warnings, err := quake.Read(leveltest.WriteFile(t, dir, "game/maps/a.map", text))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range level.Settings().Libraries {
		got = append(got, strings.ToLower(p.RelativeTo(document.PathOf(filepath.Join(dir, "game")))))
	}
	leveltest.Same(t, "libraries", got, []string{"maps/gone.wad", "wads/far.wad", "maps/near.wad", "textures"})
	wantText(t, strings.Join(warnings, "\n"), `a.map:2: the WAD file "gone.wad" is not found`)
	leveltest.Same(t, "units a texel", all[*document.Brush](level)[0].Solid.Faces()[0].Mapping.Scale, document.Vec2{1, 1})
	leveltest.Same(t, "written", write(t, level), text)
}

func TestBadBrushIsReportedAndWrittenBack(t *testing.T) {
	for _, c := range []struct{ flavour, old, new, warning string }{
		{"quake2", "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 )", "( 0 0 -16 ) ( 0 1 -16 ) ( 1 0 -16 )", ":6: the brush is not valid"},
		{"quake2", "( 0 1 16 )", "( 0 0 16 )", ":6: the brush is not valid"},
		{"quake2", "( 0 1 16 )", "( 0 nan 16 )", ":6: the brush is not valid"},
		{"quake2", "( 0 1 16 )", "( 0 one 16 )", `:10: the brush cannot be read: expected a number, found "one"`},
		{"quake3", "patchDef2", "patchDef3", `"patchDef3" is not a kind of brush`},
		{"quake3", "( 3 3 0", "( 999999999 3 0", "the patch has 3 rows"},
		{"quake3", "( 64 64 32 1 1 )", "( 1e9 64 32 1 1 )", "the patch is not valid"},
	} {
		text := strings.Replace(fixture(t, c.flavour), c.old, c.new, 1)
		level, warnings := read(t, text)
		wantText(t, strings.Join(warnings, "\n"), c.warning)
		leveltest.Same(t, c.new+": bodies shown", len(all[*document.Brush](level))+len(all[*document.Patch](level)), 1)
		wantUntouched(t, level, text)
	}
}

func TestDegenerateAxesGetTheDefaultProjection(t *testing.T) {
	for _, axis := range []string{"[ 0 0 0 8 ]", "[ -nan 1.#QNAN 0 8 ]", "[ 0 0 1 8 ]"} {
		text := strings.Replace(fixture(t, "valve"), "[ 0 1 0 8 ]", axis, 1)
		level, warnings := read(t, text)
		wantText(t, strings.Join(warnings, "\n"), ":8: face 1 of the brush has degenerate texture axes")
		face := all[*document.Brush](level)[0].Solid.Faces()[0]
		leveltest.Same(t, "mapping", face.Mapping, document.DefaultMapping(document.Vec3{1, 0, 0}))
		wantUntouched(t, level, text)
	}
}

func TestBadMapIsRefusedWithItsLine(t *testing.T) {
	const world = "{\n\"classname\" \"worldspawn\"\n"
	for text, want := range map[string]string{
		"":                                     ":1: it holds no entity",
		"\n\x89PNG":                            ":2: expected the { that starts an entity",
		world:                                  ":1: the entity that starts here is not closed",
		world + "\"a\"\n\"b\" \"c\"\n}":        `:3: the key "a" has no value`,
		world + "\"a\" \"b\n\"c\" \"d\"\n}":    `:3: the value of "a" has no closing quote`,
		world + "\"a\" \"b\n}":                 ":3: a quote is not closed",
		"\xff\xfe{\x00\x00\xd8}\x00":           "it is marked as UTF-16, but is not valid",
		world + "light 5\n}":                   `:3: expected a key in quotes, a brush or }, found "light"`,
		world + "{\n( 0 0 0 ) ( 0":             ":4: expected a number, found the end of the file",
		world + strings.Repeat("{\n", 100_000): `:4: expected (, found "{"`,
		strings.Replace(fixture(t, "quake2"), "}\n", "", 1):                           `:14: expected (, found "{"`,
		strings.Replace(fixture(t, "valve"), `"_tb_layer" "7"`, `"_tb_group" "9"`, 1): "its groups contain each other",
	} {
		_, _, err := quake.Read(leveltest.WriteFile(t, t.TempDir(), "a.map", text))
		leveltest.WantError(t, err, "a.map:", want)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range flavours {
		f.Add(fixture(f, name))
	}
	f.Add("{\n\"classname\" \"worldspawn\"\n{\n( 0 0\r\r\r\n}\n}\n") // a bad brush is kept as text
	f.Add(utf16Of("{\"a\" \"é\"}", binary.BigEndian))
	// At the root, there are no folders above it to search for WAD files.
	decode := func(text string) (*document.Level, []string, error) { return quake.Decode([]byte(text), "/a.map") }
	f.Fuzz(func(t *testing.T, text string) {
		level, _, err := decode(text)
		if err != nil {
			leveltest.WantError(t, err, "a.map:")
			return
		}
		wantUntouched(t, level, text)
	})
}
