package mapimage

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

var grass, rock = document.TileCell(1, 0), document.TileCell(2, 5).WithOrient(document.FlipX).WithPalette(3)

func catalogOf(entries ...document.CatalogEntry) *document.Catalog {
	return &document.Catalog{Node: document.Node{Name: "set"}, Entries: entries}
}

// layerOf builds an infinite layer with cells in rows of a width, from corner on.
func layerOf(
	t *testing.T, kind document.LayerKind, corner image.Point, width int, cells ...document.Cell,
) (*document.Builder, document.ID) {
	settings := document.NewSettings(document.NewID())
	layer := document.NewLayer(document.NewID(), kind, "ground", settings)
	b, err := document.NewBuilder(settings)
	if err != nil || b.Add(layer) != nil {
		t.Fatal("the level cannot be built")
	}
	for i, c := range cells {
		b.SetCell(layer.ID, corner.Add(image.Pt(i%width, i/width)), c)
	}
	return b, layer.ID
}

func TestCellsComeFromTheCatalogOrAreValues(t *testing.T) {
	g := &Grid{image.Pt(2, 2), []uint16{65535, 0, 0, 7}}
	catalog := catalogOf(document.CatalogEntry{}, document.CatalogEntry{ID: 7, Cell: rock}, document.CatalogEntry{ID: 65535, Cell: grass})
	cells, err := g.Cells(catalog)
	leveltest.Same(t, "tiles", []any{cells, err}, []any{[]document.Cell{grass, 0, 0, rock}, nil})
	cells, _ = g.Cells(nil)
	leveltest.Same(t, "values", cells[2:], []document.Cell{document.ValueCell(0), document.ValueCell(7)})

	_, err = g.Cells(catalogOf(catalog.Entries[0], catalog.Entries[2]))
	leveltest.WantError(t, err, `id 7 at column 1, row 1 is not in catalog "set"`)
	_, err = g.Cells(catalogOf(catalog.Entries[1], catalog.Entries[1]))
	leveltest.WantError(t, err, "lists id 7 twice")
}

func TestFromLayerKeepsIDsAddsNewOnesAndSaysWhatIsLost(t *testing.T) {
	b, layer := layerOf(t, document.TileLayer, image.Pt(-1, 31), 2, rock, 0, grass.WithHeight(2), rock)
	b.AddLoose(layer, image.Pt(0, 32), document.Vec2{}, grass)
	given := catalogOf(document.CatalogEntry{ID: 1, Cell: grass.WithPalette(9)}, document.CatalogEntry{ID: 900, Cell: rock})
	g, catalog, notes, err := FromLayer(b.Level(), layer, given)
	leveltest.Same(t, "grid", []any{g, err}, []any{&Grid{image.Pt(2, 2), []uint16{900, 0, 2, 900}}, nil})
	leveltest.Same(t, "catalog", catalog,
		catalogOf(document.CatalogEntry{}, given.Entries[0], document.CatalogEntry{ID: 2, Cell: grass}, given.Entries[1]))
	leveltest.Same(t, "entries of the given catalog", len(given.Entries), 2)
	leveltest.Same(t, "notes", notes, []string{
		"heights are left out (1 in all)", "stacked and off-grid tiles are left out (1 in all)",
		"the image's top left pixel is the cell at column -1, row 31",
	})
}

func TestValueLayerWritesItsValues(t *testing.T) {
	b, layer := layerOf(t, document.ValueLayer, image.Point{}, 3, document.ValueCell(9), 0, document.ValueCell(65535))
	g, catalog, notes, err := FromLayer(b.Level(), layer, catalogOf())
	leveltest.Same(t, "result", []any{g.IDs, catalog == nil, notes, err},
		[]any{[]uint16{9, 0, 65535}, true, []string{"empty cells are written as the value 0 (1 in all)"}, nil})
}

func TestLayersThatNoImageHoldsAreRefused(t *testing.T) {
	different := make([]document.Cell, idCount+1)
	for i := range different {
		different[i] = document.TileCell(1, document.TileID(i))
	}
	wide := make([]document.Cell, 70000)
	wide[0], wide[len(wide)-1] = grass, grass
	for _, c := range []struct {
		kind  document.LayerKind
		width int
		cells []document.Cell
		want  string
	}{
		{document.ObjectLayer, 1, nil, "only a tile or value layer"},
		{document.TileLayer, 1, nil, "is empty"},
		{document.TileLayer, len(wide), wide, "cannot be 70000×1"},
		{document.TileLayer, 256, different, "column 0, row 256: the catalog is full"},
		{document.ValueLayer, 1, []document.Cell{document.ValueCell(65536)}, "the value 65536 is past 65535"},
	} {
		b, layer := layerOf(t, c.kind, image.Point{}, c.width, c.cells...)
		_, _, _, err := FromLayer(b.Level(), layer, nil)
		leveltest.WantError(t, err, c.want)
	}
}

func TestMapImageAndCatalogGiveTheTilesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		level := leveltest.Level(t)
		given := rapid.SampledFrom(append([]*document.Catalog{nil}, level.Catalogs()...)).Draw(t, "catalog")
		for _, l := range level.Layers() {
			area := l.Bounds.Union(level.UsedBounds(l.ID))
			if l.Kind != document.TileLayer || area.Empty() {
				continue
			}
			g, catalog, _, err := FromLayer(level, l.ID, given)
			if err != nil {
				t.Fatal(err)
			}
			cells, err := g.Cells(catalog)
			if err != nil || g.Size != area.Size() {
				t.Fatal(g.Size, err)
			}
			for i, got := range cells {
				want := level.Cell(l.ID, area.Min.Add(image.Pt(i%g.Size.X, i/g.Size.X)))
				if got != want && got != want.WithHeight(0) {
					t.Fatalf("cell %d is %x, want %x", i, got, want)
				}
			}
		}
	})
}
