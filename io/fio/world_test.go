package fio_test

import (
	"bytes"
	"image"
	"os"
	"strings"
	"testing"

	"fio-editor/internal/base/world"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func worldFixture(t testing.TB) []byte {
	data, err := os.ReadFile("../../testdata/v2/cavern.fioworld")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAWorldMeansWhatItDidAndIsWrittenBackByteForByte(t *testing.T) {
	want := string(worldFixture(t))
	for _, spelling := range []string{want, "\ufeff" + strings.ReplaceAll(want, "\n", " \r\n")} {
		w, warnings, err := fio.DecodeWorld([]byte(spelling), home.Resolve("cavern.fioworld"))
		if err != nil {
			t.Fatal(err)
		}
		start, _ := w.StartRoom()
		leveltest.Same(t, "world", []any{w.Layout, w.Cell, w.Camera, warnings},
			[]any{world.Grid, image.Pt(320, 160), world.FreeCamera, []string(nil)})
		leveltest.Same(t, "start", []any{start.File, start.Rect, start.Offset(), start.Depth},
			[]any{home + "/rooms/cellar.fio", image.Rect(-320, 160, 0, 320), image.Pt(-288, 160), -1})
		var got bytes.Buffer
		if err := fio.EncodeWorld(&got, w, home); err != nil {
			t.Fatal(err)
		}
		leveltest.Same(t, "text", got.String(), want)
	}
}

func TestAFaultyWorldIsRefusedWithItsLineAndCause(t *testing.T) {
	const a = `{"file": "a.fio", "size": [16, 16]}`
	for keys, want := range map[string]string{
		`"rooms": [{"file": "a.fio", "size": [0, 16]}]`:                     `:2: "rooms": the room "a" needs a width and a height`,
		`"rooms": [{"size": [16, 16]}]`:                                     `"file" is missing`,
		`"rooms": [` + a + `, ` + a + `]`:                                   `the room "a" has no ID of its own`,
		`"rooms": [{"file": "a.fio", "size": [9, 9], "at": [16777216, 0]}]`: "is not within 16777216 units",
		`"layout": "grid"`:                                                  `needs a "cell"`,
	} {
		_, _, err := fio.DecodeWorld([]byte("{\"format\": \"fio-world\", \"version\": 1,\n"+keys+"}"), home.Resolve("a.fioworld"))
		leveltest.WantError(t, err, want)
	}
}

func FuzzWorld(f *testing.F) {
	f.Add(worldFixture(f))
	f.Add([]byte(`{"format": "fio-world", "version": 1, "layout": "row", "rooms": [{"file": "a.fio", "size": [16, 16], "x": 1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := home.Resolve("a.fioworld")
		w, _, err := fio.DecodeWorld(data, file)
		if err != nil {
			leveltest.WantError(t, err, "a.fioworld:")
			return
		}
		var text bytes.Buffer
		if err := fio.EncodeWorld(&text, w, home); err != nil {
			t.Fatal(err)
		}
		if _, _, err := fio.DecodeWorld(text.Bytes(), file); err != nil {
			t.Fatal(err)
		}
	})
}
