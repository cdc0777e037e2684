package levelfile_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
)

// longLevels returns a level of some thousand things in each format.
func longLevels(t *testing.T) (files []string) {
	many := func(text, between string) string { return strings.Join(slices.Repeat([]string{text}, 3000), between) }
	folder, cube := t.TempDir(), ""
	for _, plane := range []string{
		"0 0 0 ) ( 0 1 0 ) ( 0 0 1", "0 0 0 ) ( 0 0 1 ) ( 1 0 0", "0 0 0 ) ( 1 0 0 ) ( 0 1 0", "9 0 0 ) ( 0 0 9 ) ( 0 9 0",
	} {
		cube += fmt.Sprintf("( %s ) rock 0 0 0 1 1\n", plane)
	}
	for name, text := range map[string]string{
		"cells.tmx": `<map orientation="orthogonal" width="100" height="3000" tilewidth="8" tileheight="8"><layer width="100" height="3000">` +
			`<data encoding="csv">` + many(strings.Repeat("0,", 99)+"0", ",") + `</data></layer></map>`,
		"objects.tmj": `{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,` +
			`"layers": [{"type": "objectgroup", "objects": [` + many(`{"x": 1}`, ",") + `]}]}`,
		"brushes.map": "{\n\"classname\" \"worldspawn\"\n" + many("{\n"+cube+"}\n", "") + "}\n",
		"things.json": `{"things": [` + many(`{"type": "light"}`, ",") + `]}`,
		"world.ldtk":  `{"jsonVersion": "1.5.3", "defs": {}, "levels": [` + many(`{"identifier": "a"}`, ",") + `]}`,
	} {
		files = append(files, leveltest.WriteFile(t, folder, name, text))
	}
	opened, err := levelfile.Open(filepath.Join(folder, "things.json"))
	if err == nil {
		err = levelfile.Save(opened.Level, filepath.Join(folder, "own.fio"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return append(files, filepath.Join(folder, "own.fio"))
}

func TestOpeningTellsItsProgressAndStopsWhenTold(t *testing.T) {
	enough := errors.New("enough")
	for _, file := range longLevels(t) {
		var shares []float64
		_, err := levelfile.OpenWith(file, levelfile.OpenOptions{Progress: func(done float64) error {
			shares = append(shares, done)
			return nil
		}})
		if err != nil || len(shares) < 20 || !slices.IsSorted(shares) || shares[len(shares)-1] < 0.9 || shares[len(shares)-1] > 1 {
			t.Fatalf("%s gave %v after %v", file, err, shares)
		}
		for _, at := range []int{1, len(shares) / 2, len(shares) - 1} {
			calls := 0
			opened, err := levelfile.OpenWith(file, levelfile.OpenOptions{Progress: func(float64) error {
				calls++
				if calls < at {
					return nil
				}
				return enough
			}})
			if opened != nil || !errors.Is(err, enough) || calls != at {
				t.Errorf("%s, stopped at call %d, gave %v after %d", file, at, err, calls)
			}
		}
	}
}

func TestABundleIsToldFromALevel(t *testing.T) {
	_, err := levelfile.Open("../../testdata/v1/mill.fiogame")
	leveltest.WantError(t, err, "mill.fiogame", "fio-player")
}
