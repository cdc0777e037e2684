package engines_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/internal/base/format"
	"fio-editor/internal/base/preset"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
)

// validate runs Khronos's validator, whose warnings fail a test too.
func validate(t *testing.T, files ...string) {
	t.Helper()
	validator, _ := filepath.Abs("../../../.tools/gltf/node_modules/gltf-validator")
	if _, err := os.Stat(validator); err != nil {
		t.Skip("the glTF validator is not installed; make test installs it")
	}
	if output, err := exec.Command("node", append([]string{"testdata/validate.js", validator}, files...)...).CombinedOutput(); err != nil {
		t.Errorf("the validator objects: %v\n%s", err, output)
	}
}

// assimpReads returns the triangles that assimp finds in a file, having first read it with all its checks.
func assimpReads(t *testing.T, file string) (triangles int) {
	t.Helper()
	if _, err := exec.LookPath("assimp"); err != nil {
		t.Skip("assimp is not installed")
	}
	for _, args := range [][]string{{"info", file, "--silent"}, {"info", file, "--silent", "--raw"}} {
		output, err := exec.Command("assimp", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("assimp cannot read %s: %v\n%s", file, err, output)
		}
		_, rest, _ := strings.Cut(string(output), "Faces:")
		_, _ = fmt.Sscan(rest, &triangles) // no number is no triangles
	}
	return triangles
}

// trianglesOf counts those of a GLB file: in its meshes, and in its nodes.
func trianglesOf(t *testing.T, glb string) (stored, shown int) {
	file := decode[struct {
		Nodes     []struct{ Mesh *int }
		Meshes    []struct{ Primitives []struct{ Indices int } }
		Accessors []struct{ Count int }
	}](t, glb)
	counts := make([]int, len(file.Meshes))
	for i, m := range file.Meshes {
		for _, p := range m.Primitives {
			counts[i] += file.Accessors[p.Indices].Count / 3
		}
		stored += counts[i]
	}
	for _, n := range file.Nodes {
		if n.Mesh != nil {
			shown += counts[*n.Mesh]
		}
	}
	return stored, shown
}

func judge(t *testing.T, files []string) {
	t.Helper()
	var written []string
	for _, file := range files {
		level, dir := open(t, file), t.TempDir()
		e := format.Job{Level: level, Assets: assets.New(), Source: file}
		glb, _ := export(t, e, dir, filepath.Base(file)+".glb")
		obj, _ := export(t, e, dir, "level.obj")
		stored, shown := trianglesOf(t, glb)
		for out, want := range map[string]int{glb: stored, obj: shown} {
			if got := assimpReads(t, out); got != want || want == 0 {
				t.Errorf("%s: assimp finds %d triangles in the %s, and %d were written", file, got, filepath.Ext(out), want)
			}
		}
		written = append(written, glb)
	}
	validate(t, written...)
}

func TestTheValidatorAndAssimpAcceptTheExamples(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("../../../examples/*.fio")
	judge(t, files)
}

func TestTheValidatorAndAssimpAcceptRealMaps(t *testing.T) {
	t.Parallel()
	var files []string
	for _, name := range []string{
		"quake/librequake/lqdm4.map", "quake/unvanquished-plat23/plat23.map", "quake/ericw-tools/q2_liquids.map", "fio/button_test.json",
		"tiled/examples/sticker-knight/map/sandbox.tmx", "tiled/examples/isometric_grass_and_water.tmx",
		"tiled/examples/hexagonal-mini.tmx",
		"tiled/examples/rpg/island.tmx", "ldtk/Typical_2D_platformer_example.ldtk",
	} {
		files = append(files, corpus.Path(t, name))
	}
	judge(t, files)
}

func TestTheValidatorAcceptsAnyLevel(t *testing.T) {
	t.Parallel()
	dir, empty := t.TempDir(), drawtest.New(t)
	file, _ := export(t, format.Job{Level: empty.Level, Assets: empty}, dir, "empty.glb")
	files := []string{file}
	rapid.Check(t, func(r *rapid.T) {
		e := format.Job{Level: leveltest.Level(r), Assets: drawtest.Images{}, File: filepath.Join(dir, fmt.Sprint(len(files), ".glb"))}
		if rapid.Bool().Draw(r, "options") {
			e.Options = everyOption
			e.Options.GodotScript = false
			e.Options.Split = rapid.SampledFrom([]preset.Split{preset.ByGroup, preset.ByCell}).Draw(r, "split")
		}
		var first, second bytes.Buffer
		if _, err := write(&first, e); err != nil {
			if !strings.Contains(err.Error(), "too large or too far away") {
				r.Fatal(err)
			}
			r.Skip(err)
		}
		_, _ = write(&second, e)
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			r.Fatal("two exports differ")
		}
		if err := os.WriteFile(e.File, first.Bytes(), 0o666); err != nil {
			r.Fatal(err)
		}
		files = append(files, e.File)
	})
	validate(t, files...)
}

func TestTablesAreThoseOfTiled(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("tiled"); err != nil {
		t.Skip("Tiled is not installed")
	}
	for _, name := range []string{
		"desert.tmx", "sewers.tmx", "rpg/island.tmx", "test_hexagonal_tile_60x60x30.tmx", "orthogonal-outside.tmx",
	} {
		file := corpus.Path(t, "tiled/examples/"+name)
		theirs := t.TempDir()
		ours := t.TempDir()
		tiled := exec.Command("tiled", "--export-map", "csv", file, filepath.Join(theirs, "map.csv"))
		tiled.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+t.TempDir())
		if output, err := tiled.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
		export(t, format.Job{Level: open(t, file), Assets: assets.New()}, ours, "map.csv")
		tables, _ := filepath.Glob(filepath.Join(theirs, "*.csv"))
		if len(tables) == 0 {
			t.Fatalf("%s: Tiled wrote nothing", name)
		}
		for _, table := range tables {
			if base := filepath.Base(table); !bytes.Equal(read(t, table), read(t, filepath.Join(ours, base))) {
				t.Errorf("%s: %s differs from Tiled's", name, base)
			}
		}
	}
}
