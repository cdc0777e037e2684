package tiled_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/io/tiled"
)

func lines(t *testing.T, file string) []string {
	t.Helper()
	return strings.Split(leveltest.ReadFile(t, file), "\n")
}

func convertTileset(t *testing.T, from, to string) {
	t.Helper()
	name, ts, _, err := levelfile.OpenTileset(from)
	if err == nil {
		outdate(t, to)
		err = levelfile.SaveTileset(name, ts, to)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryValueOfAMapComesBack(t *testing.T) {
	dir := copyOf(t, "testdata/every")
	file := filepath.Join(dir, "map.tmx")
	for _, way := range []string{"direct.tmx", "far/away.fio", "far/away.tmx", "far/away.tmj"} {
		write(t, dir, "far/.keep", "")
		middle, back := filepath.Join(dir, way), filepath.Join(dir, "back.tmx")
		equal(t, "losses", convert(t, file, middle), nil)
		convert(t, middle, back)
		want := lines(t, file)
		if way == "far/away.tmj" { // before Tiled 1.11.1, JSON lacks the size of an image layer's picture
			want = strings.Split(strings.Replace(leveltest.ReadFile(t, file), ` width="5" height="6"`, "", 1), "\n")
		}
		equal(t, "by way of "+way, lines(t, back), want)
	}
	holds(t, leveltest.ReadFile(t, filepath.Join(dir, "far/away.tmx")), `target="../../build/map.json"`, `source="../sheet.tsx"`,
		`"/srv/game/music.ogg"`, `"qrc:/a/b.png"`, `"https://example.invalid/tree.png"`, `source=":/automap-tiles.tsx"`)
}

func TestEveryValueOfATilesetComesBack(t *testing.T) {
	dir := copyOf(t, "testdata/every")
	file := filepath.Join(dir, "sheet.tsx")
	for _, way := range []string{"direct.tsx", "far/away.fiotiles", "far/away.tsx", "far/away.tsj"} {
		write(t, dir, "far/.keep", "")
		middle, back := filepath.Join(dir, way), filepath.Join(dir, filepath.Base(way)+".back.tsx")
		convertTileset(t, file, middle)
		convertTileset(t, middle, back)
		equal(t, "by way of "+way, lines(t, back), lines(t, file))
	}
	holds(t, leveltest.ReadFile(t, filepath.Join(dir, "far/away.tsx")), `target="../out/sheet.json"`)
}

func TestAnEditedValueReplacesTheOneThatWasKept(t *testing.T) {
	file := filepath.Join(copyOf(t, "testdata/every"), "map.tmx")
	level := open(t, file)
	change(level, level.Layers()[0], func(l *d.Layer) { l.Opacity = 0.5 })
	change(level, level.Settings(), func(s *d.Settings) {
		s.Fields = s.Fields.With("clear", d.Value{Kind: d.ColorValue, Color: d.Color{R: 255, A: 255}})
		s.Fields = s.Fields.With("gone", d.Value{Kind: d.RefValue, Ref: contentOf(level).Entities[0].ID})
	})
	holds(t, save(t, level, file), `locked="1" opacity="0.5"`, `"clear" type="color" value="#ffff0000"`, `"gone" type="object" value="1"`)
}

func TestAnInstancesRecordReplacesItsTemplatesWhole(t *testing.T) {
	entities := contentOf(open(t, "testdata/every/map.tmx")).Entities
	for i, want := range []map[string]int64{{"hp": 50, "speed": 9}, {"speed": 7}, {}} {
		stats, _ := entities[i].Fields.Get("stats")
		got := map[string]int64{}
		for _, f := range stats.Record {
			got[f.Name] = f.Value.Int
		}
		equal(t, "stats", got, want)
	}
}

func TestPropertiesAnimateATileUntilItsFramesAreEdited(t *testing.T) {
	file := filepath.Join(copyOf(t, "testdata/every"), "sheet.tsx")
	name, ts, _, err := tiled.ReadTileset(file)
	if err != nil {
		t.Fatal(err)
	}
	tile := ts.Tile(0)
	equal(t, "frames", tile.Animation.Frames, []d.Frame{{Tile: 1, Millis: 500}, {Tile: d.TileAt(2, 1), Millis: 250}})
	tile.Animation.Frames = []d.Frame{{Tile: 1, Millis: 40}}
	if err := levelfile.SaveTileset(name, ts.WithTile(tile), file); err != nil {
		t.Fatal(err)
	}
	holds(t, leveltest.ReadFile(t, file), `<frame tileid="1" duration="40"/>`)
	tile.Animation.Frames = nil
	holds(t, strings.Join(levelfile.TilesetLosses(name, ts.WithTile(tile), file), "\n"), "are animated again")
}

func TestACopyOfATilesetWithoutItsOrderStillRefersToItsFile(t *testing.T) {
	file := filepath.Join(copyOf(t, "testdata/every"), "map.tmx")
	level := open(t, file)
	change(level, level.Sheets()[0], func(s *d.Sheet) {
		old := *s.Tileset
		old.Extra = nil
		newer := strings.Fields("tiled:order tiled:export@output tiled:absolute tiled:version tiled:tiledversion")
		for _, x := range s.Tileset.Extra {
			if !slices.Contains(newer, x.Key) {
				old.Extra = append(old.Extra, x)
			}
		}
		s.Tileset = &old
	})
	holds(t, save(t, level, file), `<tileset firstgid="1" source="sheet.tsx"/>`)
}

func TestNumbersThatTiledCannotHoldAreNamed(t *testing.T) {
	const large = "Tiled cannot hold whole numbers outside"
	number := func(n int64) d.Value { return d.Value{Kind: d.IntValue, Int: n} }
	field := func(v d.Value) func(*d.Level) {
		return func(level *d.Level) {
			change(level, level.Settings(), func(s *d.Settings) { s.Fields = d.Fields{{Name: "seed", Value: v}} })
		}
	}
	for _, c := range []struct {
		edit func(*d.Level)
		want string
	}{
		{field(number(5000000000)), large},
		{field(d.Value{Kind: d.RecordValue, Record: d.Fields{{Name: "low", Value: number(-1<<31 - 1)}}}), large},
		{field(d.Value{Kind: d.ListValue, List: []d.Value{number(1 << 31)}}), large},
		{func(level *d.Level) { level.Sheets()[0].Tileset.Offset = d.Vec2{4.5, -8} }, "a tile offset that is not a whole number"},
		{func(level *d.Level) {
			add(level, &d.Entity{Node: d.Node{Parent: level.Layers()[0].ID}, Shape: d.Shape{Kind: d.TextShape, Text: &d.Text{Size: 9.5}}})
		}, "a text size that is not a whole number"},
	} {
		level := open(t, write(t, t.TempDir(), "a.tmx", xmlMap("<objectgroup/>")))
		c.edit(level)
		for _, name := range []string{"a.tmx", "a.tmj"} {
			holds(t, strings.Join(levelfile.Losses(level, filepath.Join(t.TempDir(), name)), "\n"), c.want)
		}
	}
	level := open(t, write(t, t.TempDir(), "a.tmx", property(`type="int" value="-9007199254740993"`)))
	equal(t, "a large number that is read", level.Settings().Fields[0].Value, number(-9007199254740993))
}

func TestWhatTiledOpensOpens(t *testing.T) {
	for body, cells := range map[string]int{
		`<layer><data/></layer>`:                                                               0,
		`<layer><data encoding="csv"/></layer>`:                                                0,
		`<layer><data encoding="base64" compression="zlib"> </data></layer>`:                   0,
		`<layer><data encoding="csv"><chunk width="2" height="2"/></data></layer>`:             0,
		`<layer><data><tile gid="1"/><tile/><tile gid="2"/></data></layer>`:                    2,
		`<layer/><objectgroup color="red"><object><text color="Navy"/></object></objectgroup>`: 0,
	} {
		level := open(t, write(t, t.TempDir(), "a.tmx", xmlMap(body)))
		equal(t, body, len(cellsOf(level, level.Layers()[0])), cells)
	}
}

func TestCompressionLevelZeroStillCompresses(t *testing.T) {
	for _, compression := range []string{"zlib", "gzip", "zstd"} {
		dir := t.TempDir()
		level := open(t, write(t, dir, "a.tmx", `<map compressionlevel="0" width="64" height="64" tilewidth="8" tileheight="8">`+tinySet+
			`<layer><data encoding="base64" compression="`+compression+`"/></layer></map>`))
		paint(level, level.Layers()[0], image.Pt(1, 1), d.TileCell(level.Sheets()[0].Key, 1))
		text := save(t, level, filepath.Join(dir, "b.tmx"))
		holds(t, text, `compressionlevel="0"`)
		if len(text) > 1000 {
			t.Errorf("%s: the map takes %d bytes", compression, len(text))
		}
	}
}

func TestAWorldKeepsItsProperties(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "m.tmx", xmlMap(""))
	for _, kind := range []string{`"type":"world",`, ""} {
		world := write(t, dir, "w.world", `{`+kind+`"maps":[{"fileName":"m.tmx"}], "onlyShowAdjacentMaps":true, "properties":[`+
			`{"name":"season", "type":"string", "value":"winter"}, {"name":"tune", "type":"file", "value":"a.ogg"}]}`)
		file := filepath.Join(t.TempDir(), "w.fio")
		convert(t, world, file)
		opened, err := levelfile.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		s := opened.Level.Settings()
		equal(t, "fields", s.Fields, d.Fields{
			{Name: "season", Value: d.Value{Text: "winter"}},
			{Name: "tune", Value: d.Value{Kind: d.FileValue, File: d.PathOf(dir).Resolve("a.ogg")}},
		})
		equal(t, "extra", s.Extra, d.Extras{{Key: "tiledworld:json:onlyShowAdjacentMaps", Value: "true"}})
	}
}

func TestAnUntouchedFileKeepsItsBytesInAnyLayout(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.tmx": "\xef\xbb\xbf" + xmlMap(`<layer opacity="1.00"><data encoding="csv">1,2,3,4</data></layer>`),
		"a.tmj": jsonMap(`{"type":"tilelayer", "data":[1,2,3,4]}`),
	} {
		file := write(t, dir, name, text)
		level := open(t, file)
		for _, edited := range []bool{false, true} {
			if edited {
				paint(level, level.Layers()[0], image.Pt(0, 0), 0)
			}
			if err := levelfile.Save(level, file); err != nil {
				t.Fatal(err)
			}
			equal(t, name+" differs", leveltest.ReadFile(t, file) != text, edited)
		}
	}
	file := write(t, dir, "a.tsx", tinySet)
	name, ts, _, err := levelfile.OpenTileset(file)
	if err == nil {
		err = levelfile.SaveTileset(name, ts, file)
	}
	if text, _ := os.ReadFile(file); err != nil || string(text) != tinySet {
		t.Errorf("the tileset became %s: %v", text, err)
	}
}
