package rulesfile_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/editing/automap"
	"fio-editor/internal/project/rulesfile"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/tiled"
	"fio-editor/undo"
)

func readMap(t testing.TB, file string) *document.Level {
	t.Helper()
	level, _, err := tiled.ReadMap(file)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func run(level *document.Level, rules *rulesfile.Rules) error {
	return undo.New(level).Do("AutoMap", func(tx *undo.Tx) error {
		automap.Apply(tx, rules.Maps, automap.Options{})
		return rules.Err()
	})
}

func automapped(t *testing.T, file string) *document.Level {
	t.Helper()
	level := readMap(t, file)
	if err := run(level, rulesfile.Load(rulesfile.Find(file), file, nil)); err != nil {
		t.Fatal(err)
	}
	return level
}

// contents lists the cells and objects of a level, in terms that do not depend on its keys and IDs.
func contents(level *document.Level) (list []string) {
	for _, l := range level.Layers() {
		for at, c := range level.Cells(l.ID) {
			list = append(list, fmt.Sprint(l.Name, at, level.Sheet(c.Sheet()).Name, c.Tile().Place(), c.Orient()))
		}
		for _, id := range level.Children(l.ID) {
			if e := level.Entity(id); e != nil {
				list = append(list, fmt.Sprint(l.Name, " ", e.Name, e.Pos))
			}
		}
	}
	return list
}

// sample copies the test's files to a folder, in which some are replaced.
func sample(t testing.TB, replaced map[string]string) (level string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for name, content := range replaced {
		leveltest.WriteFile(t, dir, name, content)
	}
	return filepath.Join(dir, "cave.tmx")
}

func TestListsAreReadHoweverTheyAreSaved(t *testing.T) {
	want := []string{"walls(0,1)tiles(1,0) 0", "walls(1,2)tiles(1,0) 0", "moss(0,0)tiles(2,0) 0", "moss(1,1)tiles(2,0) 0"}
	for _, replaced := range []map[string]string{
		nil,
		{"rules.txt": "\xef\xbb\xbf  .\\WALLS.tmx \r\n\t[CAVE.*]\r\nmoss.txt\r\n[town*]\r\nmissing.tmx"},
		{"rules.txt": "in/a.txt\rmoss.tmx\r", "in/a.txt": "../walls.tmx\n[town*]\nmissing.tmx"},
	} {
		if got := contents(automapped(t, sample(t, replaced)))[3:]; !slices.Equal(got, want) {
			t.Errorf("%q gives %q", replaced, got)
		}
	}
}

func TestAProjectsRulesApplyWhereThereAreNoneBesideTheLevel(t *testing.T) {
	level := sample(t, map[string]string{"game.tiled-project": `{"folders": ["."], "automappingRulesFile": "moss.txt"}`})
	leveltest.Same(t, "beside the level", rulesfile.Find(level).Base(), "rules.txt")
	leveltest.Same(t, "in another folder", rulesfile.Find(filepath.Join(filepath.Dir(level), "more", "a.tmx")).Base(), "moss.txt")
}

func TestFaultsNameTheirPlaceAndStopAllRules(t *testing.T) {
	for _, c := range []struct {
		replaced map[string]string
		want     string
	}{
		{map[string]string{"rules.txt": "walls.tmx\n./rules.txt"}, "rules.txt:2: rules.txt includes itself"},
		{map[string]string{"moss.txt": "rules.txt"}, "moss.txt:1: rules.txt includes itself"},
		{map[string]string{"moss.txt": "\ngone.tmx"}, "moss.txt:2: gone.tmx: "},
		{map[string]string{"moss.txt": "cave.tmx"}, "moss.txt:1: cave.tmx: it is no rule map"},
		{map[string]string{"moss.txt": "[a[]"}, `moss.txt:1: "[a[]" is not a pattern`},
		{map[string]string{"moss.tmx": "<map"}, "moss.txt:1: moss.tmx:1: "},
		{map[string]string{"tiles.tsx": ""}, "rules.txt:2: walls.tmx needs a file that cannot be read: tiles.tsx:1: "},
		{map[string]string{"rules.txt": strings.Repeat("a.txt\n", 99), "a.txt": strings.Repeat("b.txt\n", 99), "b.txt": ""}, "1024 files"},
		{map[string]string{"moss.txt": strings.Repeat("#", 2<<20)}, "larger than 1 MiB"},
	} {
		level := sample(t, c.replaced)
		rules := rulesfile.Load(rulesfile.Find(level), level, nil)
		got := strings.ReplaceAll(strings.Join(rules.Problems(), "\n"), filepath.Dir(level)+string(filepath.Separator), "")
		if !strings.Contains(got, c.want) || len(rules.Maps) > 0 {
			t.Errorf("there are %d rule maps, and the problems %q lack %q", len(rules.Maps), got, c.want)
		}
	}
}

func TestARuleMapKeepsNamingTheBuiltInTileset(t *testing.T) {
	file := filepath.Join("testdata", "walls.tmx")
	level := readMap(t, file)
	tiled.LinkTilesets(level)
	special := level.Sheets()[1]
	if _, err := assets.ReadFile(special.Tileset.Image); err != nil || foreign.TilesetFile(special) != ":/automap-tiles.tsx" {
		t.Errorf("the special tiles are %+v: %v", special, err)
	}
	var written bytes.Buffer
	if err := tiled.WriteMap(&written, level, document.PathOf(file)); err != nil {
		t.Fatal(err)
	}
	if losses := tiled.MapLosses(level, document.PathOf(file)); len(losses) > 0 ||
		!strings.Contains(written.String(), `<tileset firstgid="101" source=":/automap-tiles.tsx"/>`) {
		t.Errorf("it loses %q, and is written as %s", losses, &written)
	}
}

func TestTiledsOwnCasesGiveTheirResults(t *testing.T) {
	results, _ := filepath.Glob(corpus.Path(t, "automapping/tests/automapping/*/map-result.tmx"))
	if len(results) == 0 {
		t.Fatal("the corpus has no cases")
	}
	for _, result := range results {
		got := contents(automapped(t, filepath.Join(filepath.Dir(result), "map.tmx")))
		if want := contents(readMap(t, result)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", result, got, want)
		}
	}
}

func TestTheSewersAreBuiltFromTheirOutline(t *testing.T) {
	file := corpus.Path(t, "tiled/examples/sewer_automap/sewers.tmx")
	level := automapped(t, file)
	first := contents(level)
	for _, name := range []string{"Ground(", "Over(", "GroundEffects "} {
		if !slices.ContainsFunc(first, func(item string) bool { return strings.HasPrefix(item, name) }) {
			t.Errorf("nothing is on %s", name)
		}
	}
	if err := run(level, rulesfile.Load(rulesfile.Find(file), file, nil)); err != nil || !slices.Equal(contents(level), first) {
		t.Errorf("a second run changes the level: %v", err)
	}
}

func FuzzRules(f *testing.F) {
	list, _ := os.ReadFile("testdata/rules.txt")
	walls, _ := os.ReadFile("testdata/walls.tmx")
	f.Add(string(list), string(walls))
	f.Add("walls.tmx\nwalls.tmx\n[*]", strings.Replace(string(walls), "</map>", `<properties><property name="WrapBorder" value="1"/>
<property name="DeleteTiles" value="1"/><property name="ModX" value="2"/></properties><layer name="regions" width="1" height="2">
<data encoding="csv">1,1</data></layer><objectgroup name="output1_things"><object gid="1" x="0" y="16"/></objectgroup>
<objectgroup name="rule_options"><object width="16" height="32"><properties><property name="NoOverlappingOutput" value="1"/>
</properties></object></objectgroup></map>`, 1))
	file := sample(f, nil)
	f.Fuzz(func(t *testing.T, list, walls string) {
		// The list stays in its folder, so that it reads nothing else on the machine.
		leveltest.WriteFile(t, filepath.Dir(file), "rules.txt", strings.NewReplacer("/", "", `\`, "").Replace(list))
		leveltest.WriteFile(t, filepath.Dir(file), "walls.tmx", walls)
		level := readMap(t, file)
		before := contents(level)
		if err := run(level, rulesfile.Load(rulesfile.Find(file), file, nil)); err != nil && !slices.Equal(contents(level), before) {
			t.Errorf("the level has changed in spite of %v", err)
		}
	})
}
