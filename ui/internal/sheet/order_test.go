package sheet_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/sheet"
)

func TestThePaletteShowsTilesInTiledsOrder(t *testing.T) {
	const (
		cut     = `<image source="s.png" width="32" height="32"/>`
		picture = `><image source="s.png" width="32" height="32"/></tile>`
	)
	third, fourth := document.TileAt(0, 1), document.TileAt(1, 1)
	for tiles, want := range map[string][]document.TileID{
		cut + `<tile id="3"/><tile id="0"/><tile id="2"/><tile id="1"/>`:               {fourth, 0, third, 1},
		cut + `<tile id="3"/><tile id="9"/><tile id="1"/>`:                             {0, fourth, third, 1},
		`<tile id="5"` + picture + `<tile id="0"` + picture + `<tile id="2"` + picture: {5, 0, 2},
	} {
		dir := t.TempDir()
		leveltest.WriteFile(t, dir, "m.tmx", `<map width="1" height="1" tilewidth="16" tileheight="16">`+
			`<tileset firstgid="1" name="s" tilewidth="16" tileheight="16">`+tiles+`</tileset></map>`)
		opened, err := levelfile.Open(dir + "/m.tmx")
		if err == nil {
			err = levelfile.Save(opened.Level, dir+"/m.fio")
		}
		if err == nil {
			opened, err = levelfile.Open(dir + "/m.fio")
		}
		if err != nil {
			t.Fatal(err)
		}
		m := sheet.NewModel(assets.New(), opened.Level, opened.Level.Sheets()[0].Key, 0)
		var got []document.TileID
		for i := range want {
			slot := image.Pt(i%m.Span.X, i/m.Span.X)
			id, _ := m.Tile(slot)
			got = append(got, id)
			if back, _ := m.SlotOf(id); back != slot {
				t.Errorf("tile %d is shown at %v and found at %v", id, slot, back)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the palette shows %v, want %v", tiles, got, want)
		}
	}
}
