package fio_test

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func TestBadLevelsAreRefusedWithLineAndCause(t *testing.T) {
	var scattered strings.Builder
	for i := range 1<<18 + 1 {
		fmt.Fprintf(&scattered, `"%d 0: 1",`, i*document.ChunkSide)
	}
	for _, c := range []struct {
		name, text string
		line       int
		want       string
	}{
		{"empty", " \n", 1, "the file is empty"},
		{"not JSON", "<map/>", 1, "not valid JSON"},
		{"cut short", "{\n\"format\": \"fio-level\",\n\"vers", 3, "ends too early"},
		{"merge conflict", levelWith("<<<<<<< HEAD\n"), 2, "merge conflict"},
		{"trailing comma", levelWith("\"name\": \"a\",\n"), 2, "no comma before '}'"},
		{"comment", levelWith("// note\n"), 2, "no comments"},
		{"LFS pointer", "version https://git-lfs.github.com/spec/v1\n", 1, "git lfs pull"},
		{"a list", "[]", 1, "not a fio-editor level"},
		{"other JSON", `{"version": 1}`, 1, "not a fio-editor level"},
		{"a tileset", `{"format": "fio-tileset", "version": 1}`, 1, "a fio-editor tileset, not a level"},
		{"newer", `{"layers": 5, "format": "fio-level", "version": 3}`, 1, "version 3 of the format"},
		{"no version", `{"format": "fio-level"}`, 1, `"version" is missing`},
		{"wrong type", levelWith(`"name": 5`), 2, `"name": expected text, found a number`},
		{"key twice", levelWith("\"name\": \"a\",\n\"name\": \"b\""), 3, "given twice"},
		{"bad ID", levelWith(`"id": "7"`), 2, "not a UUID"},
		{"bad colour", levelWith(`"background": "red"`), 2, "not a colour"},
		{"bad word", levelWith(`"plane": "roof"`), 2, "not one of: floor, wall"},
		{"no cell size", levelWith(`"grid": {"cell": [0, 16]}`), 1, "a cell of 0×16"},
		{"fraction", levelWith(`"grid": {"cell": [1.5, 16]}`), 2, "1.5 is not a whole number"},
		{"huge bounds", levelWith(`"bounds": [0, 0, 1e12, 1]`), 2, "is not between"},
		{"short vector", entityWith(`"pos": [1, 2]`), 2, "expected a list of 3"},
		{"null in a vector", entityWith(`"pos": [1, null, 2]`), 2, "found null"},
		{"overflow", entityWith(`"yaw": 1e999`), 2, "too large"},
		{"value of two kinds", entityWith(`"fields": {"a": {"int": 1, "text": ""}}`), 2, "exactly one of"},
		{"deep", entityWith(`"fields": {"a": ` + strings.Repeat("[", 600) + strings.Repeat("]", 600) + `}`), 2, "nested more than"},
		{"unknown type", levelWith(`"layers": [{"type": "portal"}]`), 2, `"portal" is not one of`},
		{"entity at the top", levelWith(`"layers": [{"type": "entity"}]`), 2, "cannot go there"},
		{"sheet with no tileset", levelWith(`"tilesets": [{"name": "a"}]`), 2, "embedded or name a file"},
		{"key used twice", levelWith(`"palettes": [{"key": 1}, {"key": 1}]`), 2, "key is not free"},
		{"no row", cellsOf(`"ab1"`), 2, "row column:"},
		{"far row", cellsOf(`"99999999999999999999 0: ab1"`), 2, "row column:"},
		{"bad token", cellsOf("\"0 0: ab1\",\n\"1 0: ab1 a2 ab1\""), 3, `"a2" is not a cell`},
		{"column past the sheet", cellsOf(`"0 0: ab4096.1"`), 2, "is not a cell"},
		{"height too great", cellsOf(`"0 0: ab1^32768"`), 2, "is not a cell"},
		{"long run", cellsOf(`"0 8: ab1*9"`), 2, "too many cells"},
		{"gigabytes of chunks", cellsOf(scattered.String() + "null"), 2, "spread over more than"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := fio.Decode([]byte(c.text), home.Resolve("a.fio"))
			leveltest.WantError(t, err, fmt.Sprintf("a.fio:%d: ", c.line), c.want)
		})
	}
}

func TestOtherSpellingsGiveTheSameLevel(t *testing.T) {
	plain := string(fixture(t, "keep.fio"))
	want, _ := decode(t, plain)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + replace("\n", "\r\n"),
		"UTF-16":       wide,
		"no end marks": strings.ReplaceAll(replace("\t", "", "\n", ""), ",null]", "]"),
		"numbers":      replace("[16, 16]", "[1.6e1, 16.0]", `"version": 1`, `"version": 1.0`, " 0.5", " 5E-1"),
		"backslashes":  replace("art/", `art\\`),
		"escapes":      replace("sound/", `sound\/`, "☕", `\u2615`, `"name"`, `"n\u0061me"`),
		"raw bytes":    replace(`\udce9`, "\xe9"),
		"letter case":  replace(`"wall"`, `"Wall"`, "#ff00ff", "#FF00FF"),
		"nulls":        replace(`"slot": 1`, `"slot": 1, "name": null`),
		"cells":        replace("0 0: ab0 ab1*3 . cv2.1", " 0  0:ab0.0  ab1 ab1 ab1 . cv4098 . ", ".*15", ".*14 ."),
	} {
		got, warnings := decode(t, text)
		if diff := leveltest.Diff(want, got); diff != "" || warnings != nil {
			t.Errorf("%s: %v\n%s", name, warnings, diff)
		}
	}
}

func TestDoubtfulLevelsOpenWithAWarning(t *testing.T) {
	const id = `"id": "00000000-0000-4000-8000-000000000001"`
	for _, c := range []struct{ name, text, warning, saved string }{
		{
			"unknown key of a level", levelWith(`"weather": {"rain": [1, 2]}`), `"weather" is unknown here; it is kept`,
			`"weather": {"rain":[1,2]}`,
		},
		{"unknown key of an entity", entityWith(`"mass": 1.50`), `"mass" is unknown here; it is kept`, `"mass": 1.50}`},
		{
			"unknown key of a part", entityWith(`"sprite": {"glow": 1, "image": "a.png"}`),
			`"glow" is unknown here; it is ignored`, `"a.png"`,
		},
		{"missing sheet", cellsOf(`"0 0: zz1 zz2"`), `the tileset "zz", which the level lacks`, `"0 0: zz1 zz2"`},
		{"cell twice", cellsOf(`"0 0: 1 2", "0 0: . 3 4"`), "1, 0 is given twice", `"0 0: 1 3 4"`},
		{"copied line", levelWith(`"stamps": [{` + id + `}, {` + id + `, "slot": 2}]`), "used twice", `"slot": 2`},
		{"flat brush", entityWith(`"name": "kept", "children": [{"type": "brush"}]`), "is left out", `"kept"`},
		{
			"unknown terrain",
			levelWith(
				`"tilesets": [{"tileset": {"terrainSets": [{"terrains": [{}], "marks": [{"tile": 1, "wang": [0,1,0,2,0,0,0,0]}]}]}}]`),
			"has no type 2", "[0, 1, 0, 0, 0, 0, 0, 0]",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			level, warnings := decode(t, c.text)
			if len(warnings) != 1 || !strings.Contains(warnings[0], "a.fio:2: ") || !strings.Contains(warnings[0], c.warning) {
				t.Errorf("got the warnings %q, want one on line 2 with %q", warnings, c.warning)
			}
			if text := encode(t, level); !strings.Contains(text, c.saved) {
				t.Errorf("the saved level lacks %s:\n%s", c.saved, text)
			}
		})
	}
}

func TestUnknownKeysOfAProjectSurviveASave(t *testing.T) {
	text := `{"format": "fio-project", "version": 1, "play": {"gravity": 800}, "classes": [{"name": "a", "model": "a.obj"}]}`
	p, _, err := fio.DecodeProject([]byte(text), home.Resolve(fio.ProjectFileName))
	if err != nil {
		t.Fatal(err)
	}
	p.Name = "Renamed"
	var saved strings.Builder
	if err := fio.EncodeProject(&saved, p); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"Renamed"`, `"play": {"gravity":800}`, `"model": "a.obj"`} {
		if !strings.Contains(saved.String(), want) {
			t.Errorf("the saved project lacks %s:\n%s", want, &saved)
		}
	}
}

func TestNumbersThatAreNotFiniteAreNeverWritten(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		level, _ := decode(t, entityWith(`"name": "Lever"`))
		level.Entity(level.Children(level.Layers()[0].ID)[0]).Pos[1] = bad
		leveltest.WantError(t, fio.Encode(io.Discard, level, home), `entity "Lever": "pos": `, "not a finite number")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsReported(t *testing.T) {
	if err := fio.Encode(fullDisk{}, bigLevel(t, 256), home); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

// bigLevel returns three full layers of tiles that seldom repeat.
func bigLevel(t testing.TB, side int) *document.Level {
	settings := document.NewSettings(document.ID{}.Derive("big"))
	b, err := document.NewBuilder(settings)
	for n := range 3 {
		layer := document.NewLayer(settings.ID.Derive(fmt.Sprint(n)), document.TileLayer, "", settings)
		err = errors.Join(err, b.Add(layer))
		for i := range side * side {
			noise := int(uint32(i+n) * 2654435761 >> 20)
			b.SetCell(layer.ID, image.Pt(i%side, i/side), document.TileCell(1, document.TileAt(noise%16, noise/16%16)))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.Level()
}

func BenchmarkEncode2048(b *testing.B) {
	level := bigLevel(b, 2048)
	for b.Loop() {
		if err := fio.Encode(io.Discard, level, home); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDecode2048(b *testing.B) {
	data := []byte(encode(b, bigLevel(b, 2048)))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, _, err := fio.Decode(data, home.Resolve("a.fio")); err != nil {
			b.Fatal(err)
		}
	}
}
