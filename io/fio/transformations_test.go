package fio_test

import (
	"bytes"
	"testing"

	"fio-editor/document"
	"fio-editor/io/fio"
)

func TestTransformationsAreReadFromTheirKeyOrFromAKeptTiledElement(t *testing.T) {
	want := document.Transformations{FlipX: true, PreferUntransformed: true}
	for _, member := range []string{
		`"transformations": {"flipX": true, "preferUntransformed": true}`,
		`"extra": {"tiled:element": "<transformations hflip=\"1\" preferuntransformed=\"1\" rotate=\"0\" vflip=\"0\"/>"}`,
	} {
		_, ts, warnings, err := fio.DecodeTileset([]byte(`{"format": "fio-tileset", "version": 1, `+member+`}`), "/a.fiotiles")
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		var written bytes.Buffer
		if err := fio.EncodeTileset(&written, "", ts, "/"); err != nil {
			t.Fatal(err)
		}
		if ts.Transformations != want || len(ts.Extra) > 0 || !bytes.Contains(written.Bytes(), []byte(`"flipX": true`)) {
			t.Errorf("%s gives %+v, which is written as %s", member, ts, &written)
		}
	}
}
