package fio_test

import (
	"fmt"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

// catalogWith returns a catalog as a person writes it, with its entries on line 5.
func catalogWith(entries string) string {
	return `{"format": "fio-catalog", "version": 1, "tilesets": [
		{"name": "art", "tileset": {"image": "art.png", "imageSize": [32, 16], "tileSize": [8, 8]}},
		{"name": "unsized", "tileset": {"image": "b.png", "tileSize": [8, 8]}}, {"name": "shared", "file": "s.fiotiles"}],
		"palettes": [{"name": "gold", "colors": ["#FFD700"]}], "entries": [
		` + entries + `]}`
}

func decodeEntries(t *testing.T, entries string) (*document.Level, []document.CatalogEntry) {
	t.Helper()
	level, warnings, err := fio.DecodeCatalog([]byte(catalogWith(entries)), home.Resolve("a.fiocat"))
	if err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	return level, level.Catalogs()[0].Entries
}

func TestCatalogNeedsNoIDsKeysOrOrder(t *testing.T) {
	level, entries := decodeEntries(t, `{"id": 9, "sheet": "art", "tile": 5, "palette": "gold"}, {"id": 2}`)
	fifth := document.TileCell(level.Sheets()[0].Key, document.TileAt(1, 1)).WithPalette(level.Palettes()[0].Key)
	leveltest.Same(t, "entries", entries, []document.CatalogEntry{{ID: 2}, {ID: 9, Cell: fifth}})
}

func TestCatalogTurnsClockwiseAndThenMirrors(t *testing.T) {
	for keys, want := range map[string]string{
		`"rotation": 0`: "AB/CD", `"rotation": 90`: "CA/DB", `"rotation": 180`: "DC/BA", `"rotation": 270`: "BD/AC",
		`"rotation": -90`: "BD/AC", `"flipX": true`: "BA/DC", `"flipY": true`: "CD/AB",
		`"rotation": 90, "flipX": true`: "AC/BD", `"rotation": 90, "flipY": true`: "DB/CA",
		`"rotation": 270, "flipX": true, "flipY": true`: "CA/DB",
	} {
		_, entries := decodeEntries(t, `{"id": 1, "sheet": "art", "tile": [0, 0], `+keys+`}`)
		var shown [2][2]byte
		for i, letter := range []byte("ABCD") {
			at := entries[0].Cell.Orient().Matrix(false).Mul2x1(document.Vec2{float64(i%2*2 - 1), float64(i/2*2 - 1)})
			shown[int(at[1]+1)/2][int(at[0]+1)/2] = letter
		}
		leveltest.Same(t, keys, fmt.Sprintf("%s/%s", shown[0], shown[1]), want)
	}
}

func TestBadCatalogEntriesAreRefusedWithTheirLine(t *testing.T) {
	for entries, want := range map[string]string{
		`{"id": 7}, {"id": 7}`:                                   "id 7 is listed twice",
		`{"id": 65536}`:                                          "65536 is not between 0 and 65535",
		`{"sheet": "art", "tile": 0}`:                            `"id" is missing`,
		`{"id": 1, "tile": 0}`:                                   `needs a "sheet"`,
		`{"id": 1, "sheet": "art"}`:                              `"tile" is missing`,
		`{"id": 1, "sheet": "font", "tile": 0}`:                  `no tileset is named "font"`,
		`{"id": 1, "sheet": "art", "tile": 0, "palette": "red"}`: `no palette is named "red"`,
		`{"id": 1, "sheet": "art", "tile": 0, "rotation": 45}`:   "45 is not 0, 90, 180 or 270",
		`{"id": 1, "sheet": "art", "tile": 8}`:                   "no tile 8 on a sheet of 4×2",
		`{"id": 1, "sheet": "unsized", "tile": 3}`:               `"imageSize"`,
		`{"id": 1, "sheet": "shared", "tile": 3}`:                "[column, row]",
	} {
		_, _, err := fio.DecodeCatalog([]byte(catalogWith(entries)), home.Resolve("a.fiocat"))
		leveltest.WantError(t, err, "a.fiocat:5: ", want)
	}
}
