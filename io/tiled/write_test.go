package tiled_test

import (
	"bytes"
	"fmt"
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

func save(t testing.TB, level *d.Level, file string) string {
	t.Helper()
	outdate(t, file)
	if err := levelfile.Save(level, file); err != nil {
		t.Fatal(err)
	}
	return leveltest.ReadFile(t, file)
}

// outdate adds something to a Tiled file, if there is one. Saving over it then
// puts the writer to the test, where it would have kept a file that means the same.
func outdate(t testing.TB, file string) {
	t.Helper()
	text, err := os.ReadFile(file)
	switch {
	case err != nil || filepath.Ext(file) == ".fio":
	case bytes.HasPrefix(text, []byte("{")):
		write(t, "", file, `{"outdated":1,`+string(text[1:]))
	default:
		write(t, "", file, string(text)+"<!-- outdated -->")
	}
}

// change swaps in an edited copy of an object.
func change[T d.Object](level *d.Level, o T, edit func(T)) {
	o = d.Copy(o)
	edit(o)
	level.Apply(d.ChangeSet{Objects: []d.ObjectChange{{ID: o.Head().ID, New: o}}})
}

func add(level *d.Level, o d.Object) {
	o.Head().ID, o.Head().Order = d.NewID(), level.NextOrder(o.Head().Parent)
	level.Apply(d.ChangeSet{Objects: []d.ObjectChange{{ID: o.Head().ID, New: o}}})
}

func paint(level *d.Level, layer *d.Layer, p image.Point, c d.Cell, loose ...d.LooseTile) {
	at, i := d.Locate(p)
	var chunk d.Chunk
	if old := level.Chunk(layer.ID, at); old != nil {
		chunk = *old
	}
	chunk.Cells[i], chunk.Loose = c, slices.Concat(chunk.Loose, loose)
	level.Apply(d.ChangeSet{Chunks: []d.ChunkChange{{Layer: layer.ID, At: at, New: &chunk}}})
}

// newLines returns the lines of after that before lacks, without their indents.
func newLines(before, after string) (lines []string) {
	for line := range strings.Lines(after) {
		if !strings.Contains(before, line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestEverythingOfAMapSurvivesThroughFio(t *testing.T) {
	dir := copyOf(t, "testdata")
	for _, name := range []string{"harbour.tmx", "harbour.tmj"} {
		file, middle := filepath.Join(dir, name), filepath.Join(t.TempDir(), "elsewhere.fio")
		want := open(t, file)
		equal(t, "losses", slices.Concat(convert(t, file, middle), convert(t, middle, file)), nil)
		equal(t, name, leveltest.Diff(want, open(t, file)), "")
	}
}

func TestXMLAndJSONTurnIntoEachOther(t *testing.T) {
	dir := copyOf(t, "testdata")
	xml, json := filepath.Join(dir, "harbour.tmx"), filepath.Join(dir, "harbour.tmj")
	want := save(t, open(t, xml), xml)
	equal(t, "losses", slices.Concat(convert(t, xml, json), convert(t, json, xml)), nil)
	// Before Tiled 1.11.1, JSON lacks the size of an image layer's picture.
	equal(t, "changed lines", newLines(want, leveltest.ReadFile(t, xml)), []string{`<image source="sky.png" trans="ff00ff"/>`})
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	file := filepath.Join(copyOf(t, "testdata"), "harbour.tmx")
	level := open(t, file)
	before, c := save(t, level, file), contentOf(level)
	paint(level, c.Layers[2], image.Pt(2, 0), d.TileCell(c.Sheets[0].Key, d.TileAt(2, 1)))
	change(level, c.Entities[0], func(e *d.Entity) { e.Pos[0] += 0.1 })
	change(level, c.Entities[9], func(e *d.Entity) { e.Roll = 5 })
	equal(t, "changed lines", newLines(before, save(t, level, file)), []string{
		"1,10,11,", `<object id="10" name="zone" type="trigger" x="1.1" y="2" width="3" height="4" rotation="45" visible="0"/>`,
		`<object id="19" template="parts/buoy.tx" x="7" y="8" rotation="5"/>`,
	})
}

func TestNewObjectsKeepTheirIDsFromSaveToSave(t *testing.T) {
	file := filepath.Join(copyOf(t, "testdata"), "harbour.tmx")
	level := open(t, file)
	saveAgain := func() string {
		if remember := levelfile.Numbering(level, file); remember != nil {
			for _, c := range level.Everything().Objects {
				level.Apply(d.ChangeSet{Objects: []d.ObjectChange{{ID: c.ID, New: remember(c.New)}}})
			}
		}
		return save(t, level, file)
	}
	first, second := &d.Entity{Node: d.Node{Name: "first", Parent: level.Layers()[3].ID}}, &d.Entity{
		Node: d.Node{Name: "second", Parent: level.Layers()[3].ID},
	}
	add(level, first)
	add(level, second)
	holds(t, saveAgain(), `id="30" name="first"`, `id="31" name="second"`, `nextobjectid="32"`)
	level.Apply(d.ChangeSet{Objects: []d.ObjectChange{{ID: first.ID}}})
	add(level, &d.Entity{Node: d.Node{Name: "third", Parent: first.Parent}})
	holds(t, saveAgain(), `id="31" name="second"`, `id="32" name="third"`, `nextobjectid="33"`)
}

func TestSavingWithoutTheTilesetsAndTemplatesKeepsEveryID(t *testing.T) {
	const body = `<tileset firstgid="17" source="lost/walls.tsx"/><tileset firstgid="9500" source="lost/trees.tsj"/>` +
		`<layer><data encoding="csv">17,9017,2147483666,9503</data></layer>` +
		`<objectgroup><object id="1" gid="9501" x="0" y="0"/><object id="2" template="lost/door.tx" x="1" y="2" rotation="0"/></objectgroup>`
	dir := t.TempDir()
	file, middle := write(t, dir, "a.tmx", xmlMap(body)), filepath.Join(t.TempDir(), "a.fio")
	for _, via := range []string{file, middle} {
		equal(t, "losses", slices.Concat(convert(t, file, via), convert(t, via, file)), nil)
		holds(t, leveltest.ReadFile(t, file), `<tileset firstgid="17" source="lost/walls.tsx"/>`,
			`<tileset firstgid="9500" source="lost/trees.tsj"/>`,
			"17,9017,\n2147483666,9503\n", `<object id="1" gid="9501" x="0" y="0"/>`,
			`<object id="2" template="lost/door.tx" x="1" y="2" rotation="0"/>`)
	}
}

func TestATilesetThatGoesMissingLaterKeepsEveryID(t *testing.T) {
	for _, link := range []bool{false, true} {
		dir := copyOf(t, "testdata")
		file, middle := filepath.Join(dir, "harbour.tmx"), filepath.Join(dir, "harbour.fio")
		opened, err := levelfile.OpenWith(file, levelfile.OpenOptions{LinkTilesets: link})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "shared", opened.Level.Sheets()[0].File != "", link)
		want := save(t, opened.Level, file)
		save(t, opened.Level, middle)
		if err := os.Remove(filepath.Join(dir, "parts/shore.tsx")); err != nil {
			t.Fatal(err)
		}
		convert(t, middle, file)
		equal(t, "map", leveltest.ReadFile(t, file), want)
	}
}

func TestASheetThatDiffersFromItsFileIsEmbeddedAndTheFileLeftAlone(t *testing.T) {
	dir := copyOf(t, "testdata")
	file, shore := filepath.Join(dir, "harbour.tmx"), filepath.Join(dir, "parts/shore.tsx")
	level, before := open(t, file), leveltest.ReadFile(t, shore)
	change(level, level.Sheets()[0], func(s *d.Sheet) { s.Tileset = s.Tileset.WithTile(d.Tile{ID: 1, Class: "rock", Weight: 1}) })
	holds(t, strings.Join(levelfile.Losses(level, file), "\n"),
		`differ from their files are copied into the map, and the files stay as they are: tileset "shore"`)
	holds(t, save(t, level, file), `<tileset firstgid="1" name="shore"`, `<tile id="1" type="rock"/>`)
	equal(t, "tileset file", leveltest.ReadFile(t, shore), before)
}

func TestFirstGIDsMoveOnlyWhenATileNeedsTheRoom(t *testing.T) {
	dir := t.TempDir()
	file := write(t, dir, "a.tmx", xmlMap(strings.Replace(tinySet, `"1"`, `"17"`, 1)+`<layer><data encoding="csv">1,17,0,0</data></layer>`))
	level := open(t, file)
	writeImage(t, dir, "tiny.png", 32, 64)
	holds(t, save(t, level, file), `firstgid="17"`, "1,17,\n0,0")
	paint(level, level.Layers()[0], image.Pt(0, 1), d.TileCell(level.Sheets()[0].Key, d.TileAt(0, 5)))
	holds(t, save(t, level, file), `firstgid="33"`, "1,33,\n21,0")
}

func TestEveryEncodingIsKept(t *testing.T) {
	for _, format := range formats {
		for _, areas := range [][]image.Rectangle{{image.Rect(0, 0, 2, 2)}, {image.Rect(-33, -1, -31, 1), image.Rect(15, 40, 17, 42)}} {
			for _, name := range []string{"a.tmx", "a.tmj"} {
				file := write(t, t.TempDir(), name, mapOf(t, name == "a.tmj", format, []uint32{1, 0, 0xa0000003, 16}, areas...))
				want := open(t, file)
				save(t, want, file)
				got := open(t, file)
				equal(t, name+" in "+format, cellsOf(got, got.Layers()[0]), cellsOf(want, want.Layers()[0]))
				was, _ := want.Settings().Extra.Get("tiled:encoding")
				is, _ := got.Settings().Extra.Get("tiled:encoding")
				equal(t, "encoding", is, was)
			}
		}
	}
}

func TestPackedDataAndLineEndsStayAsTheFileHadThem(t *testing.T) {
	data := packed(t, "gzip", 1, 2, 3, 4)
	layer := `<layer name="a"><data encoding="base64" compression="gzip">` + data + `</data></layer>`
	file := write(t, t.TempDir(), "a.tmx", strings.ReplaceAll(xmlMap(layer+layer), "\n", "\r\n"))
	level := open(t, file)
	paint(level, level.Layers()[0], image.Pt(1, 1), 0)
	text := save(t, level, file)
	equal(t, "layers with the old data", strings.Count(text, data), 1)
	equal(t, "line ends", strings.Count(text, "\r\n"), strings.Count(text, "\n"))
	equal(t, "cells", contentOf(open(t, file)).CellSums, contentOf(level).CellSums)
}

func TestWhatIsUnknownIsWrittenBackOrNamed(t *testing.T) {
	dir := t.TempDir()
	xml := write(t, dir, "a.tmx",
		xmlMap(`<group rule="a&lt;b"><script lang="lua">go("x")</script><meta><by n="1"/></meta><!-- a & b --></group>`))
	json := write(t, dir, "b.json", jsonMap(`{"type":"group", "rule":{"if":[1]}, "new":true, "code":"007", "n":"12", "size":2.5}`))
	holds(t, strings.Join(convert(t, xml, filepath.Join(dir, "a.tmj")), "\n"), "the element <script> has no form in JSON")
	holds(t, strings.Join(convert(t, json, filepath.Join(dir, "b.tmx")), "\n"), `the member "rule" of a group has no form in XML`)
	equal(t, "losses in place", slices.Concat(convert(t, xml, xml), convert(t, json, json)), nil)
	holds(t, leveltest.ReadFile(t, xml), "<!-- a & b -->", `rule="a&lt;b"`, `<script lang="lua">go(&quot;x&quot;)</script>`,
		"<meta>\n   <by n=\"1\"/>\n  </meta>")
	holds(t, leveltest.ReadFile(t, json), `"rule":{"if":[1]}`, `"new":true`, `"code":"007"`, `"n":"12"`, `"size":2.5`)
}

func TestABackupOfAMapOpens(t *testing.T) {
	copied := write(t, t.TempDir(), "1-harbour.tmx", leveltest.ReadFile(t, "testdata/harbour.tmx"))
	opened, err := levelfile.OpenCopy(copied, "testdata/harbour.tmx")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "level", leveltest.Diff(open(t, "testdata/harbour.tmx"), opened.Level), "")
}

// FuzzWriteMap checks that whatever can be read can be written, and read again.
func FuzzWriteMap(f *testing.F) {
	f.Add(xmlMap(`<layer><data encoding="csv">1,2,3,4</data></layer><a b="c">d</a>`))
	f.Add(leveltest.ReadFile(f, "testdata/every/map.tmx"))
	fuzz(f, "testdata/*.tm?", func(file string) error {
		level, _, err := tiled.ReadMap(file)
		large := func(l *d.Layer) bool { return l.Bounds.Dx()*l.Bounds.Dy() > 1<<16 }
		if err != nil || slices.ContainsFunc(level.Layers(), large) {
			return err
		}
		for _, name := range []string{"out.tmx", "out.tmj"} {
			var text bytes.Buffer
			out := filepath.Join(filepath.Dir(file), name)
			if tiled.WriteMap(&text, level, d.PathOf(out)) != nil {
				continue // a refusal is no fault
			}
			if _, _, err := tiled.DecodeMap(text.Bytes(), out, tiled.ReadOptions{}); err != nil {
				return fmt.Errorf("what was written cannot be read: %w\n%s", err, &text)
			}
		}
		return nil
	})
}
