package ui

import (
	"image"
	"image/color"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/terrain"
	"fio-editor/internal/testkit/terraintest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// slope is 500 m high at the origin, and rises to the east.
func slope(at document.Vec2) float64 { return 500 + at[0]/4 }

// serveSlope returns the template of a server of the test's own, and its count of requests.
func serveSlope(t *testing.T) (string, *atomic.Int64) { return serveHeights(t, slope) }

func serveHeights(t *testing.T, height func(document.Vec2) float64) (string, *atomic.Int64) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	source, requests := terraintest.New(9, 15, height), new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		source.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + string(source.Dataset.Heights), requests
}

// submit clicks a dialog's answer, and waits for the terrain to be read.
func (h *harness) submit(answer string) {
	h.click(answer)
	(<-h.posted)()
	h.settle()
}

// typeInto types into the field of a label without Enter, which would answer the dialog.
func (h *harness) typeInto(label, text string) {
	h.clickBeside(label)
	for _, r := range text {
		h.Window.Canvas().Focused().TypedRune(r)
	}
	h.Kit.Commit()
}

func (h *harness) shows(part string) bool {
	return slices.ContainsFunc(h.texts(), func(text string) bool { return strings.Contains(text, part) })
}

func TestATerrainLayerIsAddedFromAServerAndThingsDropOntoIt(t *testing.T) {
	template, requests := serveSlope(t)
	h := openExample(t, "keep.fio")
	h.run("terrain.add")
	h.click("Add")
	h.find("Say where the heights come from")
	h.typeInto("Heights", template)
	h.typeInto("Latitude", "46.3")
	h.typeInto("Longitude", "7.9")
	h.typeInto("Credit", "Made up")
	if requests.Load() != 0 {
		t.Error("the server was asked before the dialog was answered")
	}
	h.submit("Add")
	h.fill("Height scale", "2")
	h.click("Terrain layer") // folded, it leaves room for the light
	h.fill("Fog range", "12345")
	if h.reopened().Settings().Lighting.FogDistance != 12345 || !h.shows("12345") {
		t.Errorf("the level's fog does not show among %q", h.texts())
	}
	source := h.reopened().Layer(h.Doc().Layer().ID).Land
	if string(source.Heights) != template ||
		source.Attribution != "Made up" || math.Abs(source.Datum-500) > 0.02 || source.HeightScale != 2 || len(h.Prefs.Hosts) != 1 ||
		!h.Prefs.Hosts[terrain.Hosts(source.Site)[0]] {
		t.Fatalf("the layer has %+v, and the hosts are %v", source, h.Prefs.Hosts)
	}

	d, layer := h.Doc(), document.ID{}
	var ids []document.ID
	h.Work.Edit("Build", func(tx *undo.Tx) {
		layer = edit.AddLayer(tx, document.ObjectLayer, document.ID{})
		for _, corner := range []document.Vec3{{3200, 0, 9000}, {3232, 0, 9064}, {6400, 0, -50}} {
			solid, err := document.NewBox(document.Box{Min: corner, Max: corner.Add(document.Vec3{64, 64, 64})}, "")
			if err != nil {
				t.Fatal(err)
			}
			ids = append(ids, document.NewID())
			tx.Add(&document.Brush{Node: document.Node{ID: ids[len(ids)-1], Parent: layer}, Solid: solid})
		}
	})
	d.Selection.Set(ids...)
	floors := func() (all []float64) {
		for _, id := range ids {
			all = append(all, d.Level().Brush(id).Solid.Bounds().Min[2])
		}
		return all
	}
	h.run("terrain.drop")
	if !slices.Equal(floors(), []float64{1600, 1664, 3200}) {
		t.Errorf("two stacked brushes and a lone one dropped to %v", floors())
	}
	h.run("edit.undo")
	if floors()[0] != 9000 {
		t.Errorf("after undo they are at %v", floors())
	}
}

func TestAFolderOfTilesTellsItsPlaceAndZooms(t *testing.T) {
	source, folder := terraintest.New(11, 12, slope), t.TempDir()
	layout := terrain.Globe(source.Dataset)
	for zoom := 11; zoom <= 12; zoom++ {
		key, _, _ := layout.Locate(zoom, document.Vec2{})
		name := terrain.Fill(source.Dataset.Heights, key)
		data, err := source.Read(document.Path(name))
		if file := filepath.Join(folder, name); err != nil ||
			os.MkdirAll(filepath.Dir(file), 0o777) != nil || os.WriteFile(file, data, 0o666) != nil {
			t.Fatal(err)
		}
	}
	h := openExample(t, "keep.fio")
	h.run("terrain.add")
	h.typeInto("Heights", filepath.Join(folder, "heights"))
	h.submit("Add")
	if dataset := h.Doc().Layer().Land.Site; dataset.MinZoom != 11 ||
		dataset.MaxZoom != 12 || math.Abs(dataset.Latitude-46.3) > 0.05 || math.Abs(dataset.Longitude-7.9) > 0.05 {
		t.Errorf("the dataset is %+v", dataset)
	}

	h.click("Source…")
	h.typeInto("Latitude", "10")
	h.submit("Apply")
	if !h.shows("no such tile") || h.Doc().Layer().Land.Latitude == 10 {
		t.Errorf("a place without tiles gave %q", h.texts())
	}
	h.click("Apply")
	if h.Doc().Layer().Land.Latitude != 10 {
		t.Error("insisting did not help")
	}
}

func TestOtherHeightsBringTheirOwnDatum(t *testing.T) {
	first, _ := serveSlope(t)
	second, _ := serveHeights(t, func(document.Vec2) float64 { return 80 })
	h := openTemplate(t, 3)
	h.run("terrain.add")
	h.typeInto("Heights", first)
	h.typeInto("Latitude", "46.3, 7.9")
	h.submit("Add")
	h.fill("Datum", "450")
	for _, c := range []struct {
		field, source string
		datum         float64
	}{{"Imagery", first, 450}, {"Heights", second, 80}} {
		h.click("Source…")
		h.typeInto(c.field, c.source)
		h.submit("Apply")
		if math.Abs(h.Doc().Layer().Land.Datum-c.datum) > 0.02 {
			t.Errorf("with other %s the datum is %v", c.field, h.Doc().Layer().Land.Datum)
		}
	}
}

func TestAHeightmapIsASource(t *testing.T) {
	m, file := image.NewGray16(image.Rect(0, 0, 2, 2)), filepath.Join(t.TempDir(), "isle.png")
	m.SetGray16(0, 0, color.Gray16{Y: 0xffff})
	if err := os.WriteFile(file, terraintest.PNG(m), 0o666); err != nil {
		t.Fatal(err)
	}
	h := openExample(t, "keep.fio")
	h.run("terrain.add")
	h.click("Map tiles, from a folder or a server", "One heightmap picture")
	h.clickBeside("Heights")
	h.enter(file)
	h.submit("Add")
	if source := h.Doc().Layer().Land; !source.Heights.IsPicture() || source.Datum != 64 {
		t.Errorf("the layer has %+v", source)
	}
	if target := h.Views.Camera().Target; target.Sub(document.Vec3{0, 0, (128 - 64) * 32}).Len() > 1 {
		t.Errorf("the view looks at %v, not at the middle of the heightmap", target)
	}
}

func TestSomebodyElsesHostIsAskedAboutOnce(t *testing.T) {
	template, _ := serveSlope(t)
	h := openExample(t, "keep.fio")
	level := document.NewLevel(document.NewSettings(document.NewID()))
	err := undo.New(level).Do("Add", func(tx *undo.Tx) error {
		edit.Change(tx, edit.AddLayer(tx, document.TerrainLayer, document.ID{}), func(l *document.Layer) {
			l.Land.Heights = document.TileSource(template)
		})
		return nil
	})
	file := filepath.Join(t.TempDir(), "theirs.fio")
	if err != nil || levelfile.Save(level, file) != nil {
		t.Fatal(err)
	}
	open := func() {
		h.drop([]string{file})
		h.settle()
		h.settle()
	}
	client, host := h.Work.Assets.Terrain().Sources.Client, terrain.Hosts(level.Layers()[0].Land.Site)[0]
	open()
	h.click("Don't Allow")
	if client.Allows(host) {
		t.Fatal("a refused host is allowed")
	}
	h.run("file.close")
	open()
	if h.Kit.HasPopUp() {
		t.Fatal("it asked again")
	}
	h.run("view.log")
	h.click("Allow")
	if !client.Allows(host) || !h.Prefs.Hosts[host] {
		t.Errorf("after the fix in Problems the hosts are %v", h.Prefs.Hosts)
	}
}

func TestAPlaceIsPastedAsMapsGiveIt(t *testing.T) {
	h := openTemplate(t, 3)
	h.run("terrain.add")
	for text, want := range map[string][2]string{
		"36.1024, -112.2363": {"36.1024", "-112.2363"},
		"37, -113":           {"37", "-113"},
		"38.5,-114.5":        {"38.5", "-114.5"},
		"33.9°S 18.4°E":      {"-33.9", "18.4"},
		"41.5 n, 87.5 w":     {"41.5", "-87.5"},
		"46,25":              {"46.25", "7"},
	} {
		h.typeInto("Longitude", "7")
		h.typeInto("Latitude", text)
		if h.find(want[0]).Y != h.find("Latitude").Y || h.find(want[1]).Y != h.find("Longitude").Y {
			t.Errorf("%q gave %q", text, h.texts())
		}
	}
	h.typeInto("Latitude", "the canyon")
	if !h.shows("is not in decimal degrees") {
		t.Errorf("a name gave %q", h.texts())
	}
}

func TestALevelKeepsItsTerrainWhenTheTabsChangeWhileItOpens(t *testing.T) {
	h := openExample(t, "cliffs.fio")
	streamers := func() (n int) {
		h.Work.Assets.Terrain().Each(func(document.TerrainDataset, *terrain.Streamer) { n++ })
		return n
	}
	h.drop([]string{filepath.Join("..", "examples", "outpost.fio")})
	for streamers() == 0 { // until the worker has made the tables
		runtime.Gosched()
	}
	h.Work.Close(h.Doc())
	h.settle()
	if len(h.Doc().TerrainLayers()) != 1 || streamers() != 1 {
		t.Fatalf("%d terrain layers have %d streamers", len(h.Doc().TerrainLayers()), streamers())
	}
	h.Work.Close(h.Doc())
	h.settle()
	if streamers() != 0 {
		t.Error("the streamer has outlived its level")
	}
}
