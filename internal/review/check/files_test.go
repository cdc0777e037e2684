package check_test

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

func TestCellsOutsideAShrunkSheetAreAWarningUntilRepaintedOrItGrows(t *testing.T) {
	s := newSite(t)
	s.do(t, s.rock)
	var layer document.ID
	for _, l := range s.Level().Layers() {
		if l.Kind == document.TileLayer {
			layer = l.ID
		}
	}
	paint := func(x, y, column, row int) {
		key := s.Level().Cell(layer, image.Point{}).Sheet()
		s.do(t, func() { s.tx.SetCell(layer, image.Pt(x, y), document.TileCell(key, document.TileAt(column, row))) })
	}
	resize := func(w, h int) {
		s.assets.size = image.Pt(w, h)
		s.checker.AskAgain()
	}
	want := func(when string, list ...string) {
		t.Helper()
		leveltest.Same(t, when, lines(s.checker.Problems(), false), list)
	}
	paint(2, 1, 3, 0)
	paint(200, 1, 0, 3)
	resize(64, 64)
	want("at first")
	resize(48, 48)
	want("shrunk",
		`warning lost-tile tileset "rock": 2 cells name tiles outside rock.png, which holds 3×3 tiles; see cell 2,1 of layer "Tiles" []`)
	paint(2, 1, 2, 2)
	want("one repainted",
		`warning lost-tile tileset "rock": 1 cell names a tile outside rock.png, which holds 3×3 tiles; see cell 200,1 of layer "Tiles" []`)
	resize(48, 64)
	want("grown")
}

// onDisk returns the problems of a prop with a model.
func onDisk(t *testing.T, model document.Path, context check.Context) []check.Problem {
	s := newSite(t)
	s.do(t, func() { s.add("prop", with("model", file(model))) })
	problems := check.New(s.Level(), check.Files{Source: assets.New()}, context).Problems()
	if len(problems) != 1 {
		t.Fatalf("got %q, want one problem", lines(problems, false))
	}
	return problems
}

func TestAMissingMTLIsAWarningThatNamesIt(t *testing.T) {
	model := leveltest.WriteFile(t, t.TempDir(), "m.obj", "mtllib skin.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	got := lines(onDisk(t, document.PathOf(model), check.Context{}), false)[0]
	if !strings.HasPrefix(got, "warning missing-asset "+filepath.Join(filepath.Dir(model), "skin.mtl")) ||
		!strings.HasSuffix(got, "m.obj takes its materials from it []") {
		t.Errorf("got %q", got)
	}
}

func TestAModelsMissingTextureAndWhatItsReaderLeavesOutAreListed(t *testing.T) {
	dir, shape := t.TempDir(), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	leveltest.WriteFile(t, dir, "m.mtl", "newmtl skin\nmap_Kd skin.png\n")
	for text, want := range map[string]string{
		"mtllib m.mtl\nusemtl skin\n" + shape: "warning missing-asset skin.png: ",
		shape + "l 1 2\np 1\n":                `note reading m.obj:5: "l" statements are left out: only polygons are drawn (and 1 more) []`,
	} {
		model := document.PathOf(leveltest.WriteFile(t, dir, "m.obj", text))
		if got := lines(onDisk(t, model, check.Context{Folder: model.Dir(), ShortPaths: true}), false)[0]; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShortPathsAreRelativeToTheLevelsFolder(t *testing.T) {
	dir := t.TempDir()
	broken, root := document.PathOf(leveltest.WriteFile(t, dir, "art/m.glb", "half")), document.PathOf(dir)
	for _, c := range []struct {
		model, folder document.Path
		want          string
	}{
		{broken, root, "art/m.glb:"},
		{broken, root.Resolve("levels"), "../art/m.glb:"},
		{root.Resolve("art/gone.obj"), root, "the model gone.obj is missing from art;"},
		{root.Resolve("gone.obj"), root, "the model gone.obj is missing from the level's folder;"},
	} {
		if got := onDisk(t, c.model, check.Context{Folder: c.folder, ShortPaths: true})[0].Message; !strings.HasPrefix(got,
			filepath.FromSlash(c.want)) {
			t.Errorf("got %q, want it to start with %q", got, c.want)
		}
	}
}

func BenchmarkCellsOfAHugeMap(b *testing.B) {
	const side = 4096 / document.ChunkSide
	s := newSite(b)
	s.assets.size = image.Pt(64, 64)
	s.do(b, s.rock)
	painted := s.Level().Everything().Chunks[0]
	full, cell := &document.Chunk{}, painted.New.Cells[0]
	for i := range full.Cells {
		full.Cells[i] = cell
	}
	for i := range int32(side * side) {
		s.Level().Apply(document.ChangeSet{
			Chunks: []document.ChunkChange{{Layer: painted.Layer, At: document.ChunkPos{X: i % side, Y: i / side}, New: full}},
		})
	}
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			check.New(s.Level(), s.assets, check.Context{}).Problems()
		}
	})
	b.Run("one chunk", func(b *testing.B) {
		c := check.New(s.Level(), s.assets, check.Context{})
		c.Problems()
		for b.Loop() {
			c.Update(document.ChangeSet{Chunks: []document.ChunkChange{painted}})
			c.Problems()
		}
	})
}

func TestWhateverNamesALostTileIsAWarning(t *testing.T) {
	s, far := newSite(t), document.TileAt(3, 0)
	var things document.SheetKey
	s.assets.size = image.Pt(64, 16)
	s.do(t, func() {
		cell := document.TileCell(edit.AddSheet(s.tx, "rock", &document.Tileset{
			Image: "/rock.png", TileSize: image.Pt(16, 16), Tiles: []document.Tile{
				{Animation: document.Animation{Frames: []document.Frame{{Tile: far}}}, Side: far, HasSide: true},
			},
		}), far)
		s.add("sign", func(e *document.Entity) { e.Sprite.Tile = cell })
		s.tx.Add(&document.Stamp{
			Node: document.Node{ID: document.NewID(), Name: "wall"}, Slot: 1, Cells: []document.PlacedCell{{Cell: cell}},
		})
		s.tx.Add(&document.Catalog{Node: document.Node{ID: document.NewID(), Name: "key"}, Entries: []document.CatalogEntry{{Cell: cell}}})
		things = edit.AddSheet(s.tx, "things", &document.Tileset{Tiles: []document.Tile{{Image: "/a.png"}, {ID: 1, Image: "/b.png"}}})
		s.tx.SetCell(edit.AddLayer(s.tx, document.TileLayer, document.ID{}), image.Point{}, document.TileCell(things, 1))
	})
	leveltest.Same(t, "at first", lines(s.checker.Problems(), false), nil)
	s.assets.size = image.Pt(48, 16)
	s.do(t, func() {
		edit.ChangeTileset(s.tx, s.Level().Sheet(things).ID, func(set *document.Tileset) { set.Tiles = set.Tiles[:1] })
	})
	const outside = " names a tile outside rock.png, which holds 3×1 tiles []"
	leveltest.Same(t, "afterwards", lines(s.checker.Problems(), false), []string{
		`warning lost-tile catalog "key": it` + outside,
		`warning lost-tile sign: its sprite` + outside,
		`warning lost-tile stamp "wall": it` + outside,
		`warning lost-tile tileset "rock": an animation` + outside,
		`warning lost-tile tileset "rock": the side of a tile` + outside,
		`warning lost-tile tileset "things": 1 cell names a tile that the collection no longer has; see cell 0,0 of layer "Tiles" []`,
	})
}
