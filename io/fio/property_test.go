package fio_test

import (
	"encoding/json"
	"image"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

func checkRoundTrip(t rapid.TB, level *document.Level) {
	t.Helper()
	text := encode(t, level)
	if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
		t.Fatalf("not valid JSON in UTF-8:\n%s", text)
	}
	back, _ := decode(t, text)
	if diff := leveltest.Diff(level, back); diff != "" {
		t.Fatalf("the level changed:\n%s", diff)
	}
	if diff := cmp.Diff(text, encode(t, back)); diff != "" {
		t.Fatalf("the bytes changed:\n%s", diff)
	}
}

func TestRoundTripKeepsTheLevelAndTheBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		for range rapid.IntRange(0, 5).Draw(t, "edits") {
			leveltest.Edit(t, h)
		}
		checkRoundTrip(t, h.Level())
	})
}

// A new field of the document fails this test until leveltest draws it, and then
// until the format keeps it.
func TestEveryFieldOfTheDocumentIsKept(t *testing.T) {
	unused := map[string]bool{}
	for _, o := range []any{
		document.Settings{}, document.Layer{}, document.Group{}, document.Entity{}, document.Brush{}, document.Face{},
		document.Sheet{}, document.Palette{}, document.Catalog{}, document.Stamp{}, document.Class{}, document.Chunk{},
	} {
		listFields(reflect.TypeOf(o), unused)
	}
	levels := rapid.Custom(leveltest.Level)
	for seed := 0; len(unused) > 0 && seed < 2000; seed++ {
		level, before := levels.Example(seed), len(unused)
		all := level.Everything()
		for _, o := range all.Objects {
			strikeUsedFields(reflect.ValueOf(o.New), unused)
		}
		for _, k := range all.Chunks {
			strikeUsedFields(reflect.ValueOf(k.New), unused)
		}
		if len(unused) < before {
			checkRoundTrip(t, level)
		}
	}
	for name := range unused {
		t.Errorf("no generated level sets %s, so nothing shows that it is saved", name)
	}
}

var solidType = reflect.TypeFor[document.Solid]()

func listFields(typ reflect.Type, names map[string]bool) {
	switch typ.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		listFields(typ.Elem(), names)
	case reflect.Struct:
		for f := range typ.Fields() {
			if name := typ.Name() + "." + f.Name; typ != solidType && !names[name] {
				names[name] = true
				listFields(f.Type, names)
			}
		}
	}
}

func strikeUsedFields(v reflect.Value, names map[string]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		strikeUsedFields(v.Elem(), names)
	case reflect.Slice:
		for _, item := range v.Seq2() {
			strikeUsedFields(item, names)
		}
	case reflect.Struct:
		if solid, ok := reflect.TypeAssert[document.Solid](v); ok {
			strikeUsedFields(reflect.ValueOf(solid.Faces()), names)
			return
		}
		for f, value := range v.Fields() {
			if f.IsExported() && !value.IsZero() {
				delete(names, v.Type().Name()+"."+f.Name)
				strikeUsedFields(value, names)
			}
		}
	}
}

func TestUndoAndRedoGiveTheSameBytesAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		states := []string{encode(t, h.Level())}
		for range rapid.IntRange(1, 10).Draw(t, "edits") {
			leveltest.Edit(t, h)
			if h.Len() == len(states) {
				states = append(states, encode(t, h.Level()))
			}
		}
		check := func(doing string) {
			if diff := cmp.Diff(states[h.Position()], encode(t, h.Level())); diff != "" {
				t.Fatalf("after %s, at step %d:\n%s", doing, h.Position(), diff)
			}
		}
		for check("editing"); h.Position() > 0; check("undo") {
			h.Undo()
		}
		h.Jump(h.Len())
		check("redoing all")
	})
}

// edit returns the lines of the level's file that one edit changes.
func edit(t *rapid.T, h *undo.History, change func(*undo.Tx)) (removed, added []string) {
	before := encode(t, h.Level())
	if err := h.Do("", func(tx *undo.Tx) error { change(tx); return nil }); err != nil {
		t.Fatal(err)
	}
	return changedLines(before, encode(t, h.Level()))
}

// someLayer returns a layer of a kind, adding one if the level has none.
func someLayer(t *rapid.T, h *undo.History, kind document.LayerKind) *document.Layer {
	for _, l := range h.Level().Layers() {
		if l.Kind == kind {
			return l
		}
	}
	l := document.NewLayer(document.ID{}.Derive("layer"), kind, "", h.Level().Settings())
	edit(t, h, func(tx *undo.Tx) { tx.Add(l) })
	return l
}

func TestAddingOrMovingAnEntityChangesOneLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		layer := someLayer(t, h, document.ObjectLayer)
		removed, added := edit(t, h, func(tx *undo.Tx) {
			tx.Add(&document.Entity{Node: document.Node{ID: document.ID{}.Derive("entity"), Parent: layer.ID}})
		})
		if len(removed) != 0 || len(added) != 1 {
			t.Fatalf("adding replaced %q by %q", removed, added)
		}
		for o := range h.Level().Walk(document.ID{}) {
			if e, ok := o.Clone().(*document.Entity); ok {
				e.Pos[0] += 16
				if removed, added := edit(t, h, func(tx *undo.Tx) { tx.Put(e) }); len(removed) != 1 || len(added) != 1 {
					t.Fatalf("moving replaced %q by %q", removed, added)
				}
			}
		}
	})
}

func TestPaintingACellChangesOneShortLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := undo.New(leveltest.Level(t))
		layer := someLayer(t, h, document.TileLayer)
		area := layer.Bounds
		if area.Empty() {
			area = image.Rect(-100, -100, 100, 100)
		}
		p := image.Pt(rapid.IntRange(area.Min.X, area.Max.X-1).Draw(t, "x"), rapid.IntRange(area.Min.Y, area.Max.Y-1).Draw(t, "y"))
		removed, added := edit(t, h, func(tx *undo.Tx) { tx.SetCell(layer.ID, p, document.TileCell(5, document.TileAt(9, 9))) })
		if len(removed) > 1 || len(added) != 1 || len(added[0]) > 160 {
			t.Fatalf("painting replaced %q by %q", removed, added)
		}
	})
}

func TestEveryBitPatternOfACellIsKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level, _ := decode(t, cellsOf(""))
		h, layer := undo.New(level), level.Layers()[0].ID
		var chunk document.Chunk
		for i := range 20 {
			chunk.Cells[i] = document.Cell(rapid.Uint64().Draw(t, "bits"))
			if i%2 == 0 {
				key := document.SheetKey(rapid.IntRange(1, document.MaxSheetKey).Draw(t, "key"))
				chunk.Cells[i] = chunk.Cells[i].WithTile(key, chunk.Cells[i].Tile())
			}
		}
		far := rapid.Int32Range(-document.MaxCoordinate/document.ChunkSide, document.MaxCoordinate/document.ChunkSide)
		edit(t, h, func(tx *undo.Tx) {
			tx.SetChunk(layer, document.ChunkPos{X: far.Draw(t, "x"), Y: far.Draw(t, "y")}, &chunk)
		})
		checkRoundTrip(t, level)
	})
}

func TestAnyBytesOfTextAreKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings := document.NewSettings(document.ID{}.Derive("level"))
		settings.Name = string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text")
		settings.Fields = document.Fields{{Name: settings.Name}}
		checkRoundTrip(t, document.NewLevel(settings))
	})
}

func TestTilesetFilesKeepTheTileset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		for _, sheet := range level.Sheets() {
			want := level.Tileset(sheet.Key)
			if want == nil {
				continue
			}
			var b strings.Builder
			if err := fio.EncodeTileset(&b, sheet.Name, want, home); err != nil {
				t.Fatal(err)
			}
			name, got, warnings, err := fio.DecodeTileset([]byte(b.String()), home.Resolve("a.fiotiles"))
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" || name != sheet.Name || warnings != nil {
				t.Fatalf("got %q, %v, %v\n%s", name, warnings, err, diff)
			}
		}
	})
}

func TestCatalogFilesKeepTheEntriesAndTheArtThatTheyName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		for _, want := range level.Catalogs() {
			var b strings.Builder
			if err := fio.EncodeCatalog(&b, level, want, home); err != nil {
				t.Fatal(err)
			}
			got, _, err := fio.DecodeCatalog([]byte(b.String()), home.Resolve("a.fiocat"))
			if err != nil {
				t.Fatal(err)
			}
			wantAll, gotAll := []any{want}, []any{got.Catalogs()[0]}
			for _, e := range want.Entries {
				wantAll = append(wantAll, level.Sheet(e.Cell.Sheet()), level.Palette(e.Cell.Palette()))
				gotAll = append(gotAll, got.Sheet(e.Cell.Sheet()), got.Palette(e.Cell.Palette()))
			}
			if diff := cmp.Diff(wantAll, gotAll, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(document.Node{}, "Order")); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
