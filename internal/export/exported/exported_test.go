package exported_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/export/formats"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/bundle"
	"fio-editor/io/levelfile"
)

type vec = document.Vec3

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// sample writes a map of testdata beside its textures, with old texts replaced by new ones in turn.
func sample(t *testing.T, name string, replacements ...string) string {
	t.Helper()
	dir := t.TempDir()
	must(0, os.CopyFS(filepath.Join(dir, "textures"), os.DirFS("testdata/textures")))
	return leveltest.WriteFile(t, dir, "q.map",
		strings.NewReplacer(replacements...).Replace(leveltest.ReadFile(t, "testdata/"+name+".map")))
}

func open(file string) *document.Level { return must(levelfile.Open(file)).Level }

func savedAs(file, extension string) string {
	must(0, levelfile.Save(open(file), file+extension))
	return file + extension
}

func write(t *testing.T, level *document.Level, extension string) (content, warnings string) {
	t.Helper()
	var data bytes.Buffer
	job := format.Job{Level: level, Assets: assets.New(), File: filepath.Join(t.TempDir(), "a"+extension)}
	list := must(formats.Export(&data, formats.Builtin().ForWriting(job.File), job))
	return data.String(), strings.Join(list, "\n")
}

type node struct {
	Name   string
	Mesh   *int
	Extras struct {
		Hidden bool
		Fields map[string]json.RawMessage
	}
}

// outcome is a level as each export has it.
type outcome struct {
	nodes     []node
	triangles int // of the OBJ
	level     *bundle.Level
	native    string
}

func exportAll(t *testing.T, file string) (o outcome) {
	t.Helper()
	glb, _ := write(t, open(file), ".glb")
	var root struct{ Nodes []node }
	must(0, json.Unmarshal([]byte(glb[20:][:binary.LittleEndian.Uint32([]byte(glb[12:]))]), &root))
	o.nodes = root.Nodes
	obj, _ := write(t, open(file), ".obj")
	o.triangles = strings.Count(obj, "\nf ")
	var data bytes.Buffer
	must(0, must(pack.Build(document.PathOf(file), pack.Options{})).Write(&data))
	game := must(bundle.Read(bytes.NewReader(data.Bytes()), int64(data.Len()), "a", bundle.Options{}))
	o.level = must(game.Level(game.Levels[0].File))
	o.native = string(must(game.ReadFile(game.Levels[0].Native)))
	return o
}

func (o outcome) node(name string) *node {
	if i := slices.IndexFunc(o.nodes, func(n node) bool { return n.Name == name }); i >= 0 {
		return &o.nodes[i]
	}
	return nil
}

func TestAnOmittedLayerIsInNoExport(t *testing.T) {
	// The layer's brush and its light lie past 500, and so does a group's light that has lost its model.
	file := sample(t, "omit-layer", "// entity 3", `{
"classname" "func_group"
"_tb_type" "_tb_group"
"_tb_name" "Scratch group"
"_tb_id" "2"
"_tb_layer" "1"
}
{
"classname" "light"
"origin" "540 8 40"
"model" "lost.obj"
"_tb_group" "2"
}`)
	for _, file := range []string{file, savedAs(file, ".fio"), savedAs(file, ".map")} {
		o := exportAll(t, file)
		leveltest.Same(t, "triangles of the OBJ", o.triangles, 12)
		if o.node("Scratch") != nil || o.node("Scratch group") != nil || o.node("light") != nil || o.node("info_player_start") == nil {
			t.Errorf("%s: the nodes are %+v", file, o.nodes)
		}
		leveltest.Same(t, "layers of the bundle", len(o.level.Layers), 1)
		leveltest.Same(t, "entities of the bundle", len(slices.Collect(o.level.Entities())), 1)
		if strings.Contains(o.native, "Scratch") || strings.Contains(o.native, "540, 8") {
			t.Errorf("%s: the player's level is %s", file, o.native)
		}
		level, _ := exported.WithoutOmitted(open(file))
		must(0, levelfile.Save(level, file+".copy.map"))
		if text := leveltest.ReadFile(t, file+".copy.map"); strings.Contains(text, "512") || strings.Contains(text, "540") {
			t.Errorf("%s: the compiler's map is %s", file, text)
		}
	}
}

func TestTheSwitchOfWorldspawnOmitsTheDefaultLayer(t *testing.T) {
	o := exportAll(t, sample(t, "omit-layer",
		`"worldspawn"`, "\"worldspawn\"\n\"message\" \"Hall\"\n\"_tb_layer_omit_from_export\" \"1\"",
		`"_tb_layer_omit_from_export" "1"`, `"_tb_layer_omit_from_export" "0"`))
	if o.node("Default Layer") != nil || o.node("info_player_start") != nil || o.node("light") == nil {
		t.Errorf("the nodes are %+v", o.nodes)
	}
	leveltest.Same(t, "triangles", o.triangles, 12)
	leveltest.Same(t, "the keys of worldspawn", o.level.Fields, bundle.Fields{"message": {Kind: bundle.TextValue, Text: "Hall"}})
}

func omit(l *document.Layer) {
	l.Fields = document.Fields{{Name: "_tb_layer_omit_from_export", Value: document.Value{Kind: document.BoolValue, Bool: true}}}
}

func TestAnOmittedFolderTakesItsLayersAndTheLinksToThem(t *testing.T) {
	s := drawtest.New(t)
	folder := s.Layer(document.FolderLayer, omit)
	things := s.Layer(document.ObjectLayer)
	ground := s.Layer(document.ValueLayer)
	notes, marks := s.Layer(document.ObjectLayer), s.Layer(document.ValueLayer)
	s.Paint(ground, 0, 0, document.ValueCell(3))
	s.Paint(marks, 0, 0, document.ValueCell(7))
	for _, l := range []*document.Layer{notes, marks} {
		drawtest.Change(s, l, func(l *document.Layer) { l.Parent = folder.ID })
	}
	light := func(layer *document.Layer, name string) document.ID {
		return drawtest.Add(s, layer.ID, &document.Entity{Node: document.Node{Name: name}, Class: "light"}).ID
	}
	gone, kept := light(notes, "gone"), light(things, "both")
	light(notes, "both")
	refs := func(ids ...document.ID) document.Fields {
		list := document.Value{Kind: document.ListValue}
		for _, id := range ids {
			list.List = append(list.List, document.Value{Kind: document.RefValue, Ref: id})
		}
		return document.Fields{{Name: "lamps", Value: list}}
	}
	wires := []document.Wire{{Target: gone}, {TargetName: "gone"}, {Target: kept}, {TargetName: "both"}}
	relay := drawtest.Add(s, things.ID, &document.Entity{Node: document.Node{Name: "switch", Fields: refs(gone, kept)}, Wires: wires})
	before := s.Level.Snapshot()

	level, _ := exported.Level(s.Level)
	leveltest.Same(t, "layers", level.Layers(), []*document.Layer{things, ground})
	leveltest.Same(t, "chunks", len(level.ChunkPositions(marks.ID)), 0)
	leveltest.Same(t, "wires", level.Entity(relay.ID).Wires, wires[2:])
	leveltest.Same(t, "references", level.Entity(relay.ID).Fields, refs(document.ID{}, kept))
	leveltest.Same(t, "changes to the level itself", leveltest.Diff(before, s.Level), "")
	table, warnings := write(t, s.Level, ".csv")
	if !strings.HasPrefix(table, "3") || !strings.Contains(warnings, `omitted from export lead nowhere: those of entity "switch"`) {
		t.Errorf("the table is %.80q, with the warnings %s", table, warnings)
	}
}

func TestWhatAQuakeMapHidesIsExportedAsIfItShowed(t *testing.T) {
	const hidden = "\"_tb_layer_hidden\" \"1\"\n"
	onLayer := []string{`"origin" "32 32 40"`, "\"origin\" \"32 32 40\"\n\"_tb_layer\" \"1\"", "info_player_start", "light"}
	want := exportAll(t, sample(t, "hidden-layer", append(onLayer, hidden, "")...))
	leveltest.Same(t, "triangles", want.triangles, 24)
	file := sample(t, "hidden-layer", append(onLayer, "\"worldspawn\"\n", "\"worldspawn\"\n"+hidden)...)
	level := open(file)
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok {
			b.Hidden = true
		}
	}
	must(0, levelfile.Save(level, file+".fio"))
	for _, file := range []string{file, file + ".fio"} {
		got := exportAll(t, file)
		leveltest.Same(t, "nodes", got.nodes[1:], want.nodes[1:])
		leveltest.Same(t, "triangles", got.triangles, want.triangles)
		leveltest.Same(t, "layers of the bundle", got.level.Layers, want.level.Layers)
	}
}

func TestElsewhereHiddenBrushesHaveMeshesIfTheyAreSolid(t *testing.T) {
	s := drawtest.New(t)
	shown := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name = "Stairs" }).ID
	hidden := s.Layer(document.ObjectLayer, func(l *document.Layer) { l.Name, l.Hidden = "Ramp", true }).ID
	s.Box(shown, "", vec{8, 8, 8}, vec{24, 24, 24})
	s.Box(hidden, "", vec{}, vec{32, 32, 32})
	s.Box(drawtest.Add(s, shown, &document.Group{Node: document.Node{Hidden: true}}).ID, "", vec{64, 0, 0}, vec{96, 32, 32})
	drawtest.Change(s, s.Box(shown, "", vec{128, 0, 0}, vec{160, 32, 32}), func(b *document.Brush) { b.Hidden = true })
	door := drawtest.Add(s, shown, &document.Entity{Node: document.Node{Hidden: true}, Class: "door"})
	s.Box(door.ID, "", vec{192, 0, 0}, vec{224, 32, 32})
	file := filepath.Join(t.TempDir(), "a.fio")
	must(0, levelfile.Save(s.Level, file))

	o := exportAll(t, file)
	leveltest.Same(t, "triangles of the stairs, the ramp and the group", o.triangles, 36)
	if ramp := o.node("Ramp"); ramp.Mesh == nil || !ramp.Extras.Hidden {
		t.Errorf("the hidden layer's node is %+v", ramp)
	}
	stairs, ramp := o.level.Layer("Stairs"), o.level.Layer("Ramp")
	leveltest.Same(t, "the bundle's layer is hidden", ramp.Hidden, true)
	for name, body := range map[string]bundle.Body{"stairs": stairs.Body, "ramp": ramp.Body, "door": stairs.Entities[0].Body} {
		leveltest.Same(t, "indices of the "+name, len(body.Meshes[0].Indices), 36)
	}
}

func TestTheEditorsOwnFieldsAreInNoExport(t *testing.T) {
	const world = `"classname" "worldspawn"`
	file := sample(t, "hidden-layer", world, world+"\n\"_fio_mirror\" \"x 128\"\n\"_fio_camera_1\" \"3D 0 0 64 62 -32 552 1 Hall\"")
	level := open(file)
	content, _ := write(t, level, ".glb")
	if _, stored := level.Settings().Fields.Get("_fio_mirror"); !stored || strings.Contains(content, "_fio_") {
		t.Errorf("the level has the fields %v, and its export must have none of the editor's", level.Settings().Fields)
	}
}

func TestEveryValueOfARepeatedKeyArrives(t *testing.T) {
	file := sample(t, "repeated-key", `"worldspawn"`, "\"worldspawn\"\n\"note\" \"a\"\n\"note#2\" \"b\"\n\"note\" \"c\"")
	text := func(s string) bundle.Value { return bundle.Value{Kind: bundle.TextValue, Text: s} }
	for _, file := range []string{file, savedAs(file, ".fio"), savedAs(file, ".map")} {
		o := exportAll(t, file)
		leveltest.Same(t, "the GLB's entity", string(o.node("multi_manager").Extras.Fields["lamp"]), `["0","1"]`)
		leveltest.Same(t, "the GLB's level", string(o.nodes[0].Extras.Fields["note"]), `["a","c"]`)
		leveltest.Same(t, "the bundle's entity", o.level.Layers[0].Entities[0].Fields["lamp"],
			bundle.Value{Kind: bundle.TextValue, Text: "0", All: []bundle.Value{text("0"), text("1")}})
		leveltest.Same(t, "the bundle's level", o.level.Fields["note"].All, []bundle.Value{text("a"), text("c")})
	}
	for _, extension := range []string{".tmx", ".tmj"} {
		var got []string
		for _, c := range open(savedAs(file, extension)).Everything().Objects {
			for _, f := range c.New.Head().Fields {
				got = append(got, f.Name+"="+f.Value.Text)
			}
		}
		leveltest.Same(t, extension, got, []string{"note=a", "note#2=b", "note#3=c", "lamp=0", "lamp#2=1"})
	}
}
