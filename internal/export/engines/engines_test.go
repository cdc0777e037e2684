package engines_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"image"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

var update = flag.Bool("update", false, "write testdata/nodes.json")

type vec = document.Vec3

func open(t *testing.T, file string) *document.Level {
	t.Helper()
	opened, err := levelfile.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return opened.Level
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func extensions() []string {
	all := formats.Builtin().Writable(format.Export)
	return format.Extensions(slices.DeleteFunc(all, func(f *format.Format) bool { return f.ChosenByName }))
}

func write(w io.Writer, job format.Job) ([]string, error) {
	return formats.Export(w, formats.Builtin().ForWriting(job.File), job)
}

func export(t *testing.T, e format.Job, dir, name string) (file, warnings string) {
	t.Helper()
	e.File = filepath.Join(dir, name)
	if err := atomicfile.Write(e.File, func(w io.Writer) error {
		list, err := write(w, e)
		warnings = strings.Join(list, "\n")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return e.File, warnings
}

func staged(s *drawtest.Stage) format.Job { return format.Job{Level: s.Level, Assets: s} }

// tree returns the content of every file under a folder.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name] = string(read(t, filepath.Join(dir, name)))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func decode[T any](t *testing.T, glb string) (document T) {
	t.Helper()
	data := read(t, glb)
	if err := json.Unmarshal(data[20:][:binary.LittleEndian.Uint32(data[12:])], &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// The fixture is what games parse, so a key of it may be added but never changed.
func TestEntitiesAreNodesWithTheirFieldsWiresAndLights(t *testing.T) {
	s, dir := drawtest.New(t), t.TempDir()
	layer := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name, l.Parallax = "Things", document.Vec2{0.5, 1} }).ID
	lamp := drawtest.Add(s, layer, &document.Entity{Node: document.Node{Name: "Lamp"}, Class: "light", Pos: vec{32, 64, 96}})
	trigger := drawtest.Add(s, layer, &document.Entity{Class: "trigger", Wires: []document.Wire{
		{ID: s.NewID(), Output: "OnTrigger", Target: lamp.ID, Input: "Toggle", Delay: 0.5, Once: true},
	}})
	s.Box(trigger.ID, "red", vec{0, 0, 0}, vec{64, 32, 32})
	group := drawtest.Add(s, layer, &document.Group{Node: document.Node{Name: "Camp"}})
	drawtest.Add(s, group.ID, &document.Entity{
		Class: "chest", Pos: vec{64, 0, 0}, Yaw: 90, Scale: vec{1, 2, 3}, Node: document.Node{Fields: document.Fields{
			{Name: "model", Value: document.Value{Kind: document.FileValue, File: "red.obj"}},
			{Name: "note", Value: document.Value{Kind: document.FileValue, File: document.PathOf(filepath.Join(dir, "notes", "a.txt"))}},
			{Name: "guard", Value: document.Value{Kind: document.RefValue, Ref: lamp.ID}},
			{Name: "loot", Value: document.Value{Kind: document.ListValue, List: []document.Value{
				{Kind: document.RecordValue, Record: document.Fields{
					{Name: "gold", Value: document.Value{Kind: document.IntValue, Int: 7}},
				}},
			}}},
		}},
	})
	drawtest.Add(s, layer, &document.Entity{
		Node: document.Node{Name: "Zone"}, Shape: document.Shape{Kind: document.RectShape, Size: document.Vec2{32, 16}},
	})
	s.Sprite(layer, "blue", vec{0, 32, 0})
	file, _ := export(t, staged(s), dir, "camp.glb")

	got, _ := json.MarshalIndent(decode[struct {
		Extensions json.RawMessage   `json:"extensions"`
		Nodes      []json.RawMessage `json:"nodes"`
	}](t, file), "", " ")
	if *update {
		_ = os.WriteFile("testdata/nodes.json", got, 0o666)
	}
	if diff := cmp.Diff(string(read(t, "testdata/nodes.json")), string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestTheSunShinesFromWhereItStands(t *testing.T) {
	s := drawtest.New(t)
	s.Box(s.Layer(document.ObjectLayer).ID, "red", vec{}, vec{32, 32, 32})
	file, _ := export(t, staged(s), t.TempDir(), "a.glb")
	nodes := decode[struct {
		Nodes []struct{ Rotation [4]float64 }
	}](t, file).Nodes
	q, toSun := nodes[len(nodes)-1].Rotation, document.Lighting{}.ToSun()
	if got, want := (mgl64.Quat{W: q[3], V: vec(q[:3])}).Rotate(vec{0, 0, 1}),
		(vec{toSun[0], toSun[2], -toSun[1]}); got.Sub(want).Len() > 1e-5 {
		t.Errorf("its back is to %v, want %v", got, want)
	}
}

func TestTheSameLevelGivesTheSameFilesWhereverTheyGo(t *testing.T) {
	for _, example := range []string{"keep.fio", "village.fio"} {
		var results [2]map[string]string
		for i := range results {
			source, dir := filepath.Join("../../../examples", example), t.TempDir()
			for _, extension := range extensions() {
				export(t, format.Job{Level: open(t, source), Assets: assets.New(), Source: source}, dir, "out"+extension)
			}
			results[i] = tree(t, dir)
		}
		if !maps.Equal(results[0], results[1]) || len(results[0]) < 5 {
			t.Errorf("%s gives different files, or only %d", example, len(results[0]))
		}
	}
}

func TestNamesStayTextAndChooseNoPath(t *testing.T) {
	const name = "=../../up\nmtllib /etc/x\"\\:*"
	s, root := drawtest.New(t), t.TempDir()
	for _, name := range []string{name, name, "CON", "", strings.Repeat("é", 500)} {
		s.Paint(s.Layer(document.TileLayer, func(l *document.Layer) { l.Name = name }), 0, 0, drawtest.RedTile)
	}
	s.Box(s.Layer(document.ObjectLayer).ID, document.NamedMaterial(name), vec{}, vec{32, 32, 32})
	dir := filepath.Join(root, "a", "b")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, extension := range extensions() {
		export(t, staged(s), dir, "my map"+extension)
	}
	files := tree(t, root)
	want := []string{
		"my map.csv", "my map.glb", "my map.lua", "my map.lua.art/sheet.png", "my map.obj", "my map.tscn", "my map.tscn.art/sheet.png",
		"my map_CON_2.csv", "my map_unnamed.csv", "my map_up_mtllib_etc_x.csv",
		"my map_up_mtllib_etc_x_2.csv",
		"my map_" + strings.Repeat("é", 40) + ".csv", "my_map.mtl", "my_map_textures/atlas_1.png", "my_map_textures/up_mtllib_etc_x.png",
	}
	for i := range want {
		want[i] = "a/b/" + want[i]
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(files))); diff != "" {
		t.Error(diff)
	}
	if strings.Contains(files["a/b/my map.obj"]+files["a/b/my_map.mtl"], "/etc") {
		t.Error("a name has become a statement")
	}
	contains(t, files["a/b/my map.csv"], `"'=../../up`)
	if got := decode[struct{ Nodes []struct{ Name string } }](t, filepath.Join(dir, "my map.glb")).Nodes[1].Name; got != name {
		t.Errorf("the layer's node is named %q", got)
	}
}

func TestWhatIsMissingOrLeftOutIsNamed(t *testing.T) {
	s := drawtest.New(t)
	things := s.Layer(document.ObjectLayer).ID
	s.Box(things, "gone.png", vec{}, vec{32, 32, 32})
	s.Box(things, "name:slate", vec{64, 0, 0}, vec{96, 32, 32})
	s.Thing(things, "prop", vec{}, "model", "lost.obj")
	named := func(name string) func(*document.Layer) { return func(l *document.Layer) { l.Name = name } }
	s.Paint(s.Layer(document.TileLayer, named("Odd")), 0, 0, document.TileCell(1, 99))
	s.Paint(s.Layer(document.TileLayer, named("Secret"), func(l *document.Layer) { l.Hidden = true }), 0, 0, drawtest.RedTile)
	s.Layer(document.ImageLayer, named("Glow"), func(l *document.Layer) { l.Image, l.Blend = "red", document.BlendAdd })
	s.Layer(document.TerrainLayer, named("Alps"))
	s.Thing(things, "portal", vec{0, 64, 48})
	for _, name := range []string{"a.glb", "a.obj"} {
		_, warnings := export(t, staged(s), t.TempDir(), name)
		contains(t, warnings, name+": exported with a placeholder: gone.png", "slate", "lost.obj", `placeholder: "Odd"`,
			`hidden has no mesh: "Secret"`, `normal: "Glow"`, `no mesh: "Alps"`,
			`no view through them: "portal"`)
	}
}

func TestAPortalIsAPaneOfItsSize(t *testing.T) {
	s := drawtest.New(t)
	s.Thing(s.Layer(document.ObjectLayer).ID, "portal", vec{32, 0, 48}, "width", "64", "height", "96")
	file, _ := export(t, staged(s), t.TempDir(), "a.obj")
	contains(t, leveltest.ReadFile(t, file), "v 1 3 1\n", "v 1 3 -1\n", "v 1 0 -1\n", "v 1 0 1\n", "usemtl portal")
}

type refusing struct{ error }

func (r refusing) Write([]byte) (int, error) { return 0, r.error }

func TestAWriterThatRefusesEndsTheWorkBeforeAnyFileIsMade(t *testing.T) {
	stop, dir := errors.New("stop"), t.TempDir()
	for _, extension := range extensions() {
		_, err := write(refusing{stop}, format.Job{
			Level: open(t, "../../../examples/village.fio"), Assets: assets.New(), File: filepath.Join(dir, "a"+extension),
		})
		if !errors.Is(err, stop) || len(tree(t, dir)) > 0 {
			t.Errorf("%s ends with %v and leaves %d files", extension, err, len(tree(t, dir)))
		}
	}
}

func TestTablesHoldSheetsValuesAndHeights(t *testing.T) {
	s, dir := drawtest.New(t), t.TempDir()
	if _, err := write(io.Discard, format.Job{Level: s.Level, Assets: s, File: "a.csv"}); err == nil {
		t.Error("a level without cells was written")
	}
	ground := s.Layer(document.TileLayer, func(l *document.Layer) { l.Name = "Ground" })
	s.Paint(ground, -1, 0, drawtest.BlueTile.WithOrient(document.FlipY).WithHeight(3))
	s.Paint(ground, 0, 1, s.Lone(drawtest.Plain(16, 16, drawtest.Red)))
	s.Paint(s.Layer(document.ValueLayer, func(l *document.Layer) { l.Name = "Walls" }), 1, 1, document.ValueCell(0))
	export(t, staged(s), dir, "a.csv")
	if diff := cmp.Diff(map[string]string{
		"a.csv": "file,layer,holds,first_column,first_row,columns,rows,sheets\n" +
			"a_Ground.csv,Ground,tiles,-1,0,3,2,0=; 5=\na_Ground_heights.csv,Ground,heights,-1,0,3,2,\n" +
			"a_Walls.csv,Walls,values,-1,0,3,2,\n",
		"a_Ground.csv": "1073741826,-1,-1\n-1,5,-1\n", "a_Ground_heights.csv": "3,0,0\n0,0,0\n", "a_Walls.csv": "-1,-1,-1\n-1,-1,0\n",
	}, tree(t, dir)); diff != "" {
		t.Error(diff)
	}
	s.Fill(ground, document.CellRect(image.Pt(1<<20, 1<<20)), drawtest.RedTile)
	if _, err := write(new(bytes.Buffer),
		format.Job{Level: s.Level, Assets: s, File: filepath.Join(dir, "b.csv")}); err == nil ||
		!strings.Contains(err.Error(), `"Ground" would be a table of`) {
		t.Errorf("a vast table ends with %v", err)
	}
}

func TestNoTexturedMaterialOfAnOBJNeedsItsColour(t *testing.T) {
	dir := t.TempDir()
	export(t, format.Job{Level: open(t, "../../../examples/keep.fio"), Assets: assets.New()}, dir, "keep.obj")
	files := tree(t, dir)
	for material := range strings.SplitSeq(string(read(t, filepath.Join(dir, "keep.mtl"))), "newmtl ") {
		if strings.Contains(material, "map_Kd") && !strings.Contains(material, "Kd 1 1 1\n") {
			t.Errorf("Blender would show this without its colour:\n%s", material)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "keep_textures", "leaves_2.png")); err != nil {
		t.Errorf("trees of two colours share a texture: %v", slices.Sorted(maps.Keys(files)))
	}
}
