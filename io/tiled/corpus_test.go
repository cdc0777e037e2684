package tiled_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"fio-editor/document"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/io/tiled"
)

func TestEveryCorpusMapOpens(t *testing.T) {
	for _, file := range corpus.Glob(t, "tiled", ".tmx", ".json") {
		level, warnings, err := tiled.ReadMap(file)
		if err != nil || len(level.Layers()) == 0 {
			t.Errorf("%s gave no layers: %v", file, err)
		}
		for _, w := range warnings {
			t.Log(w)
		}
	}
}

func TestEveryCorpusTilesetOpens(t *testing.T) {
	for _, file := range corpus.Glob(t, "tiled", ".tsx") {
		name, ts, warnings, err := tiled.ReadTileset(file)
		if err != nil || name == "" || ts.Image == "" && len(ts.Tiles) == 0 {
			t.Errorf("%s: name %q, warnings %q, error %v", file, name, warnings, err)
		}
	}
}

// lossy lists the maps that Tiled 1.8 cannot export whole: newer features, classes
// that no project defines, and a tint written without its #.
var lossy = []string{
	"tiled_class_property.tmx", "tiled_image_layers.tmx",
	"tiled_oblique.tmx", "tiled_object_capsule.tmx", "tiled_object_list_property.tmx", "tiled_object_nested_list_property.tmx",
}

func export(t *testing.T, option, from, to string) {
	t.Helper()
	command := exec.Command("tiled", option, "json", from, to)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+t.TempDir())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestTiledsOwnJSONExportGivesTheSameLevel(t *testing.T) {
	if _, err := exec.LookPath("tiled"); err != nil {
		t.Skip("tiled is not installed")
	}
	root, dir := corpus.Path(t, "tiled"), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(root)); err != nil {
		t.Fatal(err)
	}
	// Tiled stamps its version on what it writes, numbers what old files leave
	// unnumbered, sorts properties, and has no element per cell in JSON.
	stamps := []string{"tiled:version", "tiled:tiledversion", "tiled:nextlayerid", "tiled:nextobjectid", "tiled:encoding"}
	options := cmp.Options{
		cmpopts.IgnoreSliceElements(func(x document.Extra) bool { return slices.Contains(stamps, x.Key) }),
		cmpopts.SortSlices(func(a, b document.Field) bool { return a.Name < b.Name }),
	}
	for _, name := range []string{"desert", "perspective_walls", "rpg/beach_tileset", "sticker-knight/map/objs"} {
		stem := filepath.Join(dir, "examples", name)
		export(t, "--export-tileset", stem+".tsx", stem+".tsj")
		_, want, _, _ := tiled.ReadTileset(stem + ".tsx")
		_, got, _, err := tiled.ReadTileset(stem + ".tsj")
		if diff := cmp.Diff(want, got, options); diff != "" || err != nil {
			t.Errorf("%s: %v, -TSX +JSON:\n%s", name, err, diff)
		}
	}
	for _, file := range corpus.Glob(t, "tiled", ".tmx") {
		if slices.Contains(lossy, filepath.Base(file)) {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			tmx := filepath.Join(dir, strings.TrimPrefix(file, root))
			tmj := strings.TrimSuffix(tmx, "x") + "j"
			export(t, "--export-map", tmx, tmj)
			want, got := contentOf(open(t, tmx)), contentOf(open(t, tmj))
			compare := options
			if _, numbered := want.Layers[0].Extra.Get("tiled:id"); !numbered {
				compare = append(slices.Clone(options), cmpopts.IgnoreFields(document.Node{}, "ID", "Parent", "Extra"))
			}
			if diff := cmp.Diff(want, got, compare); diff != "" {
				t.Errorf("-TMX +JSON:\n%s", diff)
			}
		})
	}
}
