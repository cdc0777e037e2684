package quake_test

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/quake"
)

var flavours = []string{"standard", "valve", "quake2", "quake2valve", "quake3", "mixed", "radiant", "jack", "quark", "hand"}

func fixture(t testing.TB, name string) string {
	return leveltest.ReadFile(t, filepath.Join("testdata", name+".map"))
}

func read(t testing.TB, text string) (*document.Level, []string) {
	t.Helper()
	level, warnings, err := quake.Read(leveltest.WriteFile(t, t.TempDir(), "a.map", text))
	if err != nil {
		t.Fatal(err)
	}
	return level, warnings
}

// write gives the map of a level that has been through a .fio file.
func write(t testing.TB, level *document.Level) string {
	t.Helper()
	var native, out bytes.Buffer
	err := fio.Encode(&native, level, "/maps")
	if err == nil {
		level, _, err = fio.Decode(native.Bytes(), "/maps/a.fio")
	}
	if err == nil {
		err = quake.Encode(&out, level, "/maps")
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// direct gives the map of a level as it stands.
func direct(t testing.TB, level *document.Level) string {
	t.Helper()
	var out bytes.Buffer
	if err := quake.Encode(&out, level, "/elsewhere"); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// wantUntouched fails unless a level is saved as text, directly and by way of a .fio file.
func wantUntouched(t testing.TB, level *document.Level, text string) {
	t.Helper()
	for way, out := range map[string]string{"directly": direct(t, level), "by way of .fio": write(t, level)} {
		if out != text {
			removed, added := changedLines(text, out)
			removed, added = removed[:min(len(removed), 5)], added[:min(len(added), 5)]
			t.Errorf("saved %s, the map loses the lines %.400q and gains %.400q", way, removed, added)
		}
	}
}

// changedLines returns what lies between the lines that two texts both start and end with.
func changedLines(before, after string) (removed, added []string) {
	removed, added = lineOfText.FindAllString(before, -1), lineOfText.FindAllString(after, -1)
	for len(removed) > 0 && len(added) > 0 && removed[0] == added[0] {
		removed, added = removed[1:], added[1:]
	}
	for len(removed) > 0 && len(added) > 0 && removed[len(removed)-1] == added[len(added)-1] {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	return removed, added
}

var lineOfText = regexp.MustCompile(`[^\r\n]*(\r*\n|\r)|[^\r\n]+`)

func again(t testing.TB, text string) string {
	t.Helper()
	level, _ := read(t, text)
	return write(t, level)
}

func all[T document.Object](level *document.Level) (list []T) {
	for o := range level.Walk(document.ID{}) {
		if o, ok := o.(T); ok {
			list = append(list, o)
		}
	}
	return list
}

func put(level *document.Level, o document.Object) {
	level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: o.Head().ID, New: o}}})
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// sameTexels fails unless every corner of every face shows the same texel in both levels.
func sameTexels(t testing.TB, want, got *document.Level) {
	t.Helper()
	after := all[*document.Brush](got)
	for i, b := range all[*document.Brush](want) {
		for j, f := range b.Solid.Faces() {
			for _, p := range b.Solid.Polygon(j) {
				if was, is := f.Mapping.Texel(p), after[i].Solid.Faces()[j].Mapping.Texel(p); was.Sub(is).Len() > 1e-6 {
					t.Fatalf("brush %d, face %d: the texel at %v was %v and is %v", i, j, p, was, is)
				}
			}
		}
	}
}
