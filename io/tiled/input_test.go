package tiled_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fio-editor/io/tiled"
)

func csvLayer(cells string) string {
	return xmlMap(`<layer name="floor"><data encoding="csv">` + cells + `</data></layer>`)
}

func packedLayer(compression, text string) string {
	return xmlMap(`<layer><data encoding="base64" compression="` + compression + `">` + text + `</data></layer>`)
}

func property(attributes string) string {
	return xmlMap(`<properties><property name="p" ` + attributes + `/></properties>`)
}

// badMaps gives, for each map, the start of the error after the file's name.
func badMaps(t testing.TB) [][2]string {
	zlib := packed(t, "zlib", 1, 2, 3, 4)
	tileset := func(body string) string { return xmlMap(`<tileset firstgid="20">` + body + `</tileset>`) }
	return [][2]string{
		{" \n", "1: the file is empty"},
		{"\x89PNG", "1: this is not a Tiled map"},
		{"\n<tileset/>", `2: this is not a Tiled map: its content is "tileset"`},
		{`{"name":"a package"}`, "1: this is not a Tiled map"},
		{"<map>\n<layer>\n", "3: the file ends inside <layer>"},
		{"<map>\n<layer></map>", "2: bad XML"},
		{"<map a=1/>", "1: bad XML"},
		{"<map/>\n<map/>", "2: <map> comes after the end"},
		{"{\n\"layers\":[1,]}", "2: bad JSON"},
		{"{\n\"layers\":[], \"a\":\"\xe9\"}", "2: the text is not in UTF-8"},
		{`<?xml version="1.0" encoding="runes"?><map/>`, `1: the text encoding "runes" is not known`},
		{`<map orientation="polar"/>`, "1: polar maps are not supported"},
		{`<map width="1" height="1"/>`, "1: a map needs a tilewidth"},
		{`<map tilewidth="8" tileheight="8"/>`, "1: a map that is not infinite needs a width"},
		{`<map tilewidth="8" tileheight="8" width="-1"/>`, "1: map width is -1, which is not a whole number from 0"},
		{`<map tilewidth="99999" tileheight="8" width="1" height="1"/>`, `1: level "bad": a cell of 99999×8`},
		{csvLayer("1,2,3"), `2: layer "floor": the data holds 3 cells, but its size calls for 4`},
		{csvLayer("1,2,3,4,5"), `2: layer "floor": the data holds more than the 4 cells`},
		{csvLayer("1,,3,4"), `2: layer "floor": the data has a comma with no tile id`},
		{csvLayer("1,2,3,x"), `2: layer "floor": cell 1, 1: "x" is not a tile id`},
		{csvLayer("1,2,3,4294967296"), `2: layer "floor": cell 1, 1: "4294967296" is not a tile id`},
		{csvLayer("1,2,3,99999"), `2: layer "floor": cell 1, 1: tile 99998 lies far past the end of tileset "tiny"`},
		{strings.Replace(csvLayer("1,2,3,4"), tinySet, "", 1), `2: layer "floor": cell 0, 0: tile id 1 belongs to no tileset`},
		{packedLayer("", "AQAA*"), `2: layer "": the data is damaged`},
		{packedLayer("", "AQAA"), `2: layer "": the data ends in the middle of a cell`},
		{packedLayer("lzma", zlib), `2: layer "": the lzma data cannot be unpacked`},
		{packedLayer("gzip", zlib), `2: layer "": the gzip data cannot be unpacked`},
		{packedLayer("zlib", zlib[:len(zlib)-4]), `2: layer "": the zlib data cannot be unpacked`},
		{packedLayer("zstd", packed(t, "zstd", make([]uint32, 1<<16)...)), `2: layer "": the data holds more than the 4 cells`},
		{xmlMap(`<layer><data encoding="hex"/></layer>`), `2: layer "": the encoding "hex" is not known`},
		{
			xmlMap(`<layer width="100000" height="100000"><data/></layer>`),
			`2: layer "": with its 100000×100000 cells the map has more than the limit`,
		},
		{xmlMap(`<layer width="16000" height="16000"><data encoding="csv">1</data></layer>`), `2: layer "": the data holds 1 cells`},
		{
			xmlMap(`<layer><data><chunk x="16777216" width="2" height="1">1,1</chunk></data></layer>`),
			`2: layer "": its cells lie more than`,
		},
		{xmlMap(strings.Repeat("<group>", 5000)), "2: elements are nested more than 200 deep"},
		{
			jsonMap(strings.Repeat(`{"type":"group","layers":[`, 300) + strings.Repeat("]}", 300)),
			"2: elements are nested more than 200 deep",
		},
		{jsonMap(`{"type":"sound"}`), `2: the layer type "sound" is not known`},
		{jsonMap(`{"type":"objectgroup", "objects":3}`), "2: objects must be a JSON array"},
		{jsonMap(`{"type":"objectgroup", "objects":[3]}`), "2: each object must be a JSON object"},
		{jsonMap("{\"type\":\"tilelayer\",\n\"data\":[1,2,null,4]}"), `3: layer "": cell 0, 1: "null" is not a tile id`},
		{xmlMap(`<group opacity="NaN"/>`), `2: group opacity is "NaN", which is not a number`},
		{xmlMap(`<group offsetx="1,5"/>`), `2: group offsetx is "1,5", which is not a number`},
		{xmlMap(`<group offsetx="1e300"/>`), `2: group offsetx, offsety is 1e+300`},
		{xmlMap(`<group visible="maybe"/>`), `2: group visible is "maybe"`},
		{xmlMap(`<objectgroup><object><polygon points="1,2 3"/></object></objectgroup>`), `2: polygon has the point "3"`},
		{xmlMap(`<objectgroup><object gid="1.5"/></objectgroup>`), `2: object gid: "1.5" is not a tile id`},
		{xmlMap(`<objectgroup color="#12345"/>`), `2: objectgroup color is "#12345", which is not a colour`},
		{tileset(`<image source="a.png"/>`), `2: tileset "" needs a tilewidth`},
		{tileset(`<wangsets><wangset><wangtile wangid="0,1,0,0,0,0,0,0"/></wangset></wangsets>`), "2: wangtile wangid is"},
		{
			tileset(`<wangsets><wangset><wangtile wangid="0x10"/></wangset></wangsets>`),
			"2: wangtile wangid names colour 1, and the set has 0",
		},
		{xmlMap(strings.Repeat(`<tileset firstgid="20"/>`, 700)), "2: the tileset: its key is not free"},
	}
}

func TestBadMapsAreRefusedWithLineAndCause(t *testing.T) {
	dir := t.TempDir()
	for _, c := range badMaps(t) {
		file := write(t, dir, "bad.tmx", c[0])
		level, _, err := tiled.ReadMap(file)
		if level != nil || err == nil || !strings.HasPrefix(err.Error(), file+":"+c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
	for _, file := range []string{dir, filepath.Join(dir, "none.tmx")} {
		if _, _, err := tiled.ReadMap(file); err == nil || !strings.HasPrefix(err.Error(), file+": ") {
			t.Errorf("%s gave %v", file, err)
		}
	}
}

func TestASizeThatTheDataDoesNotBearOutTakesNoMemory(t *testing.T) {
	file := write(t, t.TempDir(), "a.tmx", mapOf(t, false, "base64 zlib", []uint32{1}, image.Rect(0, 0, 16000, 16000)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := tiled.ReadMap(file)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 8<<20 {
		t.Errorf("took %d bytes and gave %v", used, err)
	}
}

func TestWhatCannotBeShownIsNamedInOneWarning(t *testing.T) {
	for text, want := range map[string]string{
		xmlMap(`<group mode="dodge"/>`):                                                `group mode "dodge" is kept`,
		xmlMap(`<objectgroup><object id="1"/><object id="1"/></objectgroup>`):          "the object id 1 is used twice",
		xmlMap(`<objectgroup><object template="gone.tx"/></objectgroup>`):              "a template cannot be read",
		xmlMap(`<objectgroup><object template="a.tmx"/></objectgroup>`):                "a template cannot be read",
		xmlMap(`<tileset firstgid="20" source="a.tmx"/>`):                              "a tileset cannot be read",
		xmlMap(`<tileset><tile id="1" type="a"/><tile id="1" type="b"/></tileset>`):    "this tileset lists a tile more than once",
		xmlMap(`<imagelayer><image format="png"><data>AA</data></image></imagelayer>`): "an image embedded in the file is kept",
		csvLayer("17,18,0,0"):                `tile 16 of tileset "tiny" is used`,
		property(`type="object" value="5"`):  "a property names object 5",
		property(`type="date" value="1999"`): `the property type "date" is not known`,
		property(`unit="m"`):                 "the unit of a property is not understood",
	} {
		file := write(t, t.TempDir(), "a.tmx", text)
		if _, warnings, err := tiled.ReadMap(file); err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], file+":2: "+want) {
			t.Errorf("got %q and %v, want %s", warnings, err, want)
		}
	}
}

func TestUnknownContentIsKept(t *testing.T) {
	for text, want := range map[string][]string{
		xmlMap(`<group mode="dodge" my:note="a"><rule if="a&lt;b">go<then/></rule></group>`): {
			"element", `<rule if="a&lt;b">go<then/></rule>`, "mode", "dodge", "my:note", "a",
		},
		xmlMap(`<imagelayer><image source="a.png" dpi="3"/></imagelayer>`):          {"image.dpi", "3"},
		jsonMap(`{"type":"group", "x":0.0, "rule": {"if": [1, "]"]}, "new": true}`): {"json:new", "true", "json:rule", `{"if":[1,"]"]}`},
	} {
		equal(t, text, open(t, write(t, t.TempDir(), "a", text)).Layers()[0].Extra, extras(want...))
	}
}

func TestOtherSpellingsGiveTheSameLevel(t *testing.T) {
	dir := t.TempDir()
	plain := xmlMap("<layer name=\"café\"><properties><property name=\"a\">b\nc</property></properties>" +
		"<data encoding=\"csv\">\n10,2,\n3,2147483649\n</data></layer>")
	utf16 := func(order unicode.Endianness, text string) string {
		out, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	declare := func(encoding string) string { return fmt.Sprintf("<?xml version='1.0' encoding='%s'?>\n", encoding) }
	json := jsonMap(
		`{"type":"tilelayer", "name":"caf\u00e9", "class":null, "x":0.0, ` +
			`"properties":[{"name":"a", "value":"b\nc"}], "data":[1e1,2.0,"3",2147483649]}`)
	want := contentOf(open(t, write(t, dir, "a.tmx", plain)))
	for name, text := range map[string]string{
		"BOM":     "\ufeff" + declare("UTF-8") + plain,
		"CRLF":    strings.ReplaceAll(plain, "\n", "\r\n"),
		"Latin-1": declare("ISO-8859-1") + strings.ReplaceAll(plain, "é", "\xe9"),
		"UTF-16":  utf16(unicode.BigEndian, declare("UTF-16")+plain),
		"DOCTYPE": `<!DOCTYPE map SYSTEM "map.dtd">` + plain,
		"numbers": strings.NewReplacer(`"2"`, `" 2.0 "`, `"8"`, `"+8e0"`, "10,2,", "1E1, +2 ,", "2147483649", "-2147483647,").
			Replace(plain),
		"CDATA":            strings.Replace(plain, "2,\n3", "2,<![CDATA[3]]>", 1),
		"a comment in CSV": strings.Replace(plain, "2,\n3", "2,<!-- row -->&#10;3", 1),
		"JSON with a BOM":  "\ufeff" + json,
		"JSON in UTF-16":   utf16(unicode.LittleEndian, json),
	} {
		equal(t, name, contentOf(open(t, write(t, dir, "a.TMX", text))), want)
	}
}

// fuzz feeds a reader files that lie alone in a folder, starting from the fixtures.
func fuzz(f *testing.F, fixtures string, read func(file string) error) {
	files, _ := filepath.Glob(fixtures)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if err := read(write(t, dir, "fuzz", text)); err != nil && !strings.HasPrefix(err.Error(), dir) {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func FuzzReadMap(f *testing.F) {
	for _, c := range badMaps(f) {
		f.Add(c[0][:min(len(c[0]), 2000)])
	}
	for i, format := range formats {
		f.Add(mapOf(f, i%2 == 1, format, []uint32{1, 0}, image.Rect(0, 0, 2, 1), image.Rect(-2, 0, 0, 1)))
	}
	fuzz(f, "testdata/*.tm?", func(file string) error {
		_, _, err := tiled.ReadMap(file)
		return err
	})
}

func FuzzReadTileset(f *testing.F) {
	fuzz(f, "testdata/parts/*.ts?", func(file string) error {
		_, _, _, err := tiled.ReadTileset(file)
		return err
	})
}

func TestAFileThatIsUsedPastTheLimitIsRefusedUnread(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "big", strings.Repeat(" ", 1<<20))
	for _, body := range []string{
		"<objectgroup>" + strings.Repeat(`<object template="big"/>`, 513) + "</objectgroup>",
		strings.Repeat(`<tileset firstgid="20" source="big"/>`, 513),
	} {
		file := write(t, dir, "a.tmx", xmlMap(body))
		if _, _, err := tiled.ReadMap(file); err == nil || !strings.HasPrefix(err.Error(), file+":2: the map's templates and tilesets") {
			t.Errorf("%.40s gave %v", body, err)
		}
	}
}

func TestASheetIsMeasuredInAnySpellingAndFormat(t *testing.T) {
	dir := t.TempDir()
	writeImage(t, dir, "cafe\u0301.png", 32, 8)
	write(t, dir, "old.tga", "\x00\x00\x02"+strings.Repeat("\x00", 9)+"\x20\x00\x08\x00\x18\x00")
	for _, source := range []string{".\\CAF\u00c9.png", "Old.TGA"} {
		_, ts, warnings, err := tiled.ReadTileset(write(t, dir, "a.tsx",
			`<tileset tilewidth="8" tileheight="8"><image source="`+source+`"/></tileset>`))
		if err != nil || len(warnings) > 0 || ts.ImageSize != image.Pt(32, 8) {
			t.Errorf("%s gave %+v, %q, %v", source, ts, warnings, err)
		}
	}
}

func TestAnObjectMayOverrideThousandsOfProperties(t *testing.T) {
	const count = 20000
	properties := func(from int, value string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, `<property name="%d" value="%s"/>`, from+i, value)
		}
		return "<properties>" + text.String() + "</properties>"
	}
	dir := t.TempDir()
	write(t, dir, "a.tx", "<template><object>"+properties(0, "old")+"</object></template>")
	level := open(t, write(t, dir, "a.tmx", xmlMap(`<objectgroup><object template="a.tx">`+properties(1, "new")+"</object></objectgroup>")))
	fields := level.Entity(level.Children(level.Layers()[0].ID)[0]).Fields
	equal(t, "count", len(fields), count+1)
	equal(t, "values", []string{fields[0].Value.Text, fields[1].Value.Text, fields[count].Value.Text}, []string{"old", "new", "new"})
}
