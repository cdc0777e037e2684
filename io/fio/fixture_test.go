package fio_test

import (
	"bytes"
	"image"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func rewriteLevel(w io.Writer, data []byte, file document.Path) (bool, error) {
	level, _, err := fio.Decode(data, file)
	if err != nil {
		return false, err
	}
	return true, fio.Encode(w, level, file.Dir())
}

// rewriters decode a file of each kind and encode it again; read says whether
// an error came after the decoding.
var rewriters = map[string]func(w io.Writer, data []byte, file document.Path) (read bool, _ error){
	"keep.fio":   rewriteLevel,
	"canyon.fio": rewriteLevel,
	"porch.fioprefab": func(w io.Writer, data []byte, file document.Path) (bool, error) {
		level, _, err := fio.DecodePrefab(data, file)
		if err != nil {
			return false, err
		}
		return true, fio.EncodePrefab(w, level, file.Dir())
	},
	"cave.fiotiles": func(w io.Writer, data []byte, file document.Path) (bool, error) {
		name, ts, _, err := fio.DecodeTileset(data, file)
		if err != nil {
			return false, err
		}
		return true, fio.EncodeTileset(w, name, ts, file.Dir())
	},
	"menu.fiocat": func(w io.Writer, data []byte, file document.Path) (bool, error) {
		level, _, err := fio.DecodeCatalog(data, file)
		if err != nil {
			return false, err
		}
		return true, fio.EncodeCatalog(w, level, level.Catalogs()[0], file.Dir())
	},
	"project.fioproj": func(w io.Writer, data []byte, file document.Path) (bool, error) {
		project, _, err := fio.DecodeProject(data, file)
		if err != nil {
			return false, err
		}
		return true, fio.EncodeProject(w, project)
	},
}

func TestFilesOfVersion1AreWrittenBackByteForByte(t *testing.T) {
	for name, rewrite := range rewriters {
		want := fixture(t, name)
		var got bytes.Buffer
		if _, err := rewrite(&got, want, home.Resolve(name)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got.String()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestLevelOfVersion1MeansWhatItDid(t *testing.T) {
	level, warnings := decode(t, string(fixture(t, "keep.fio")))
	leveltest.Same(t, "warnings", warnings, nil)
	settings, layers := level.Settings(), level.Layers()
	leveltest.Same(t, "bounds", settings.Bounds, image.Rect(0, 0, 40, 20))
	leveltest.Same(t, "plane", settings.Plane, document.Wall)
	for name, want := range map[string]document.Value{
		"title":   {Text: "Caf\xe9 ☕"},
		"lives":   {Kind: document.IntValue, Int: 3},
		"gravity": {Kind: document.FloatValue, Float: 800},
		"fog":     {Kind: document.ColorValue, Color: document.Color{R: 0x80, G: 0x90, B: 0xa0, A: 0x40}},
		"music":   {Kind: document.FileValue, File: home + "/sound/theme.ogg"},
		"mood":    {Text: "grim", Type: "Mood"},
	} {
		got, _ := settings.Fields.Get(name)
		leveltest.Same(t, name, got, want)
	}

	sky := layers[1]
	walls := layers[2]
	danger := layers[3]
	things := layers[4]
	leveltest.Same(t, "sky", []any{sky.Parent, sky.Image, sky.Blend, sky.WrapX, sky.WrapY},
		[]any{layers[0].ID, home.Dir() + "/sky.png", document.BlendAdd, document.WrapRepeat, document.WrapClamp})
	leveltest.Same(t, "hexagons", danger.Grid, document.Grid{
		Kind: document.Hexagonal, Cell: image.Pt(14, 12), HexSide: 6, StaggerX: true, StaggerEven: true,
	})
	const stone, cave, props = 2, 74, 408
	for p, want := range map[image.Point]document.Cell{
		{-1, -1}: document.TileCell(stone, document.TileAt(3, 2)).
			WithOrient(document.FlipX | document.FlipDiagonal).WithPalette(7).WithHeight(-4),
		{3, 0}: document.TileCell(stone, 1), {4, 0}: 0, {5, 0}: document.TileCell(cave, document.TileAt(2, 1)),
		{16, 0}: document.TileCell(props, 17),
	} {
		leveltest.Same(t, p.String(), level.Cell(walls.ID, p), want)
	}
	leveltest.Same(t, "stacked", level.Chunk(walls.ID, document.ChunkPos{}).Loose,
		[]document.LooseTile{{Index: 1, Offset: document.Vec2{2, -3.5}, Cell: document.TileCell(props, 17)}})
	leveltest.Same(t, "value 0", level.Cell(danger.ID, image.Pt(0, 3)), document.ValueCell(0))
	leveltest.Same(t, "barrel", level.Tileset(props).Tile(17).Rect, image.Rect(0, 8, 16, 32))

	lever := level.Entity(level.Children(things.ID)[0])
	leveltest.Same(t, "position", lever.Pos, document.Vec3{24, 0, -40.5})
	gate := level.Entity(lever.Wires[0].Target)
	leveltest.Same(t, "brush", level.Brush(level.Children(gate.ID)[0]).Solid.Bounds(), document.Box{Max: document.Vec3{32, 32, 32}})
	speed, _ := level.FieldOf(gate, "speed")
	leveltest.Same(t, "class default", speed.Float, 64)
}

func TestTilesetOfVersion1MeansWhatItDid(t *testing.T) {
	name, ts, warnings, err := fio.DecodeTileset(fixture(t, "cave.fiotiles"), home.Resolve("cave.fiotiles"))
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "head", []any{name, ts.Image, warnings}, []any{"cave", home + "/art/cave.png", []string(nil)})
	leveltest.Same(t, "animation", ts.Tile(1).Animation, document.Animation{Frames: []document.Frame{{Tile: 1}, {Tile: 2}}, FrameTicks: 6})
	leveltest.Same(t, "collision", ts.Tile(document.TileAt(2, 1)).Collision, document.ShapedSolid)
	leveltest.Same(t, "marks", ts.Terrains[0].Marks, []document.AutotileMark{{Wang: document.Wang{0, 1, 0, 1, 0, 2, 0, 2}}})
}

func TestCatalogOfVersion1MeansWhatItDid(t *testing.T) {
	level, _, err := fio.DecodeCatalog(fixture(t, "menu.fiocat"), home.Resolve("menu.fiocat"))
	if err != nil {
		t.Fatal(err)
	}
	corner := document.TileCell(level.Sheets()[0].Key, 0).WithPalette(1)
	leveltest.Same(t, "entries", level.Catalogs()[0].Entries, []document.CatalogEntry{
		{ID: 0}, {ID: 4369, Cell: corner},
		{ID: 4371, Cell: corner.WithTile(corner.Sheet(), 1).WithOrient(document.FlipDiagonal | document.FlipX)},
		{ID: 8738, Cell: corner.WithOrient(document.FlipX)},
		{ID: 65535, Cell: document.TileCell(level.Sheets()[1].Key, document.TileAt(2, 1)).WithOrient(document.FlipY)},
	})
}

func TestProjectOfVersion1MeansWhatItDid(t *testing.T) {
	p, _, err := fio.DecodeProject(fixture(t, "project.fioproj"), home.Resolve("project.fioproj"))
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "name", p.Name, "Castle")
	leveltest.Same(t, "commands", p.Commands, []fio.Command{
		{Name: "Compile", Folder: "${build}", Steps: [][]string{{"qbsp", "${export.map}"}, {"tools/light it", "${name}.bsp"}}},
	})
	leveltest.Same(t, "folders", p.AssetFolders, []document.Path{home + "/art", home.Dir() + "/sound"})
	leveltest.Same(t, "defs", p.Classes[0].Defs, []document.FieldDef{
		{Name: "holds", Default: document.Value{Text: "gold"}, Choices: []string{"gold", "key"}},
	})
}

// fuzz checks that whatever is read can be written, and that this can be read again.
func fuzz(f *testing.F, name string, seeds ...string) {
	f.Add(fixture(f, name))
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var first bytes.Buffer
		read, err := rewriters[name](&first, data, home.Resolve(name))
		if !read {
			leveltest.WantError(t, err, name+":")
			return
		}
		if err == nil {
			_, err = rewriters[name](io.Discard, first.Bytes(), home.Resolve(name))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzLevel(f *testing.F) {
	fuzz(f, "keep.fio", cellsOf(`"-3 16: ab1.2/xt@3^-4*2 . 7 #1f"`),
		scatteredOf(`"-1 2 7: AAAAAAA _______@-3.5"`),
		groundOf(`"offsets": ["-1 -32: .*29 -7 1536*2"], "paint": ["0 0: c9 a200h55*3"], "holes": ["0 3: . o*2"]`),
		entityWith(`"fields": {"a": [{"record": {"\ud83d\uddfa": 1e3}}]}, "x": [1]`))
}
func FuzzTileset(f *testing.F) { fuzz(f, "cave.fiotiles") }
func FuzzCatalog(f *testing.F) {
	fuzz(f, "menu.fiocat", catalogWith(`{"id": 1, "sheet": "art", "tile": 5, "rotation": -90}`))
}
func FuzzPrefab(f *testing.F) { fuzz(f, "porch.fioprefab", string(fixture(f, "hut.fioprefab"))) }
func FuzzProject(f *testing.F) {
	fuzz(f, "project.fioproj", `{"format": "fio-project", "version": 1, "exports": [{"name": "A", "format": "glb", "folder": "out",
		"levels": ["*.fio"], "onSave": true, "options": {"scale": 0.5, "up": "z", "collision": true}}]}`)
}

func TestExamplesOfTheManualAreRead(t *testing.T) {
	for _, c := range []struct{ page, heading, kind string }{
		{"reference/formats.md", "# Native file formats\n", "keep.fio"},
		{"reference/formats.md", "## Tileset\n", "cave.fiotiles"},
		{"reference/formats.md", "## Project\n", "project.fioproj"},
		{"guides/map-images.md", "", "menu.fiocat"},
	} {
		_, section, _ := strings.Cut(leveltest.ReadFile(t, filepath.Join("..", "..", "docs", c.page)), c.heading)
		_, example, _ := strings.Cut(section, "```json")
		example, _, _ = strings.Cut(example, "```")
		if _, err := rewriters[c.kind](io.Discard, []byte(example), home.Resolve(c.kind)); err != nil {
			t.Errorf("%s: %v", c.page, err)
		}
	}
}
