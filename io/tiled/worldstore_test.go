package tiled_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	d "fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/io/levelfile"
)

const twoMaps = `{
    "maps": [
        {
            "fileName": "a.tmx",
            "height": 99,
            "width": 64,
            "x": 0.0,
            "y": 0
        },
        {"x": 64, "fileName": "b.tmx", "note": "mine"} ,
        {
            "fileName": "far.tmx",
            "x": 1e12
        }
    ],
    "patterns": [{"regexp": "r(\\d)_(\\d)\\.tmx", "multiplierX": 100, "multiplierY": 50}],
    "type": "world"
}
`

func openWorld(t *testing.T, text string) (*levelfile.OpenedWorld, string) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"a.tmx", "b.tmx", "r1_2.tmx"} {
		write(t, dir, name, xmlMap(room))
	}
	file := write(t, dir, "a.world", text)
	opened, err := levelfile.OpenWorld(file, levelfile.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return opened, file
}

func TestAWorldPlacesItsMapsWithoutJoiningThem(t *testing.T) {
	opened, _ := openWorld(t, twoMaps)
	read, err := opened.OpenRoom(opened.World.Rooms[1])
	if err != nil {
		t.Fatal(err)
	}
	b := world.Frame(read.Level).Add(image.Pt(64, 0))
	equal(t, "rooms", worldtest.Layout(opened.World), "a (0,0)-(64,99), b "+b.String()+", r1_2 (100,100)-(200,150)")
	equal(t, "placed by its name", opened.World.Rooms[2].Fixed, true)
	holds(t, strings.Join(opened.Warnings, "\n"), `"far.tmx" is not shown`)
}

func TestAWorldChangesOnlyWhereItWasEdited(t *testing.T) {
	const second = `
        {"x": 64, "fileName": "b.tmx", "note": "mine"} ,`
	added := `,
        {
            "fileName": "new.tmx",
            "height": 8,
            "width": 16,
            "x": -16,
            "y": 0
        }
    ],`
	for name, c := range map[string]struct {
		edit     func(w *world.World)
		old, now string
	}{
		"nothing": {func(*world.World) {}, "", ""},
		"a size that was stated wrongly": {func(w *world.World) {
			w.Rooms[0].Rect.Max = w.Rooms[1].Rect.Size()
		}, "", ""},
		"a move":     {func(w *world.World) { w.Rooms[0].Rect = w.Rooms[0].Rect.Add(image.Pt(0, -32)) }, `"y": 0`, `"y": -32`},
		"a new key":  {func(w *world.World) { w.Rooms[1].Rect = w.Rooms[1].Rect.Add(image.Pt(0, 5)) }, `"mine"}`, `"mine", "y": 5}`},
		"a new name": {func(w *world.World) { w.Rooms[1].File = w.Rooms[1].File.Dir() + "/c&d.tmx" }, `"b.tmx"`, `"c&d.tmx"`},
		"a deletion": {func(w *world.World) { w.Rooms = slices.Delete(w.Rooms, 1, 2) }, second, ""},
		"a new map": {func(w *world.World) {
			w.Rooms = append(w.Rooms, world.Room{ID: d.NewID(), File: w.Rooms[0].File.Dir() + "/new.tmx", Rect: image.Rect(-16, 0, 0, 8)})
		}, "\n    ],", added},
	} {
		for _, spell := range []func(string) string{
			func(s string) string { return s },
			func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			opened, file := openWorld(t, spell(twoMaps))
			edited := opened.World.Clone()
			c.edit(edited)
			written, err := opened.Store.Save(world.Changes{World: edited})
			if err != nil {
				t.Fatal(err)
			}
			equal(t, name, leveltest.ReadFile(t, file), spell(strings.Replace(twoMaps, c.old, c.now, 1)))
			equal(t, name+" writes", len(written), min(len(c.old), 1))
		}
	}
}

func TestAWorldOfPatternsGainsAListForANewMap(t *testing.T) {
	const patterns = "{\n  \"patterns\": [{\"regexp\": \"r(\\\\d)_(\\\\d)\"}]"
	opened, file := openWorld(t, patterns+"\n}")
	edited := opened.World.Clone()
	edited.Rooms = append(edited.Rooms, world.Room{ID: d.NewID(), File: edited.Rooms[0].File.Dir() + "/a.tmx", Rect: image.Rect(0, 0, 1, 2)})
	if _, err := opened.Store.Save(world.Changes{World: edited}); err != nil {
		t.Fatal(err)
	}
	equal(t, "text", leveltest.ReadFile(t, file), patterns+`,
  "maps": [
    {
      "fileName": "a.tmx",
      "height": 2,
      "width": 1,
      "x": 0,
      "y": 0
    }
  ]
}`)
}

func FuzzPatchWorld(f *testing.F) {
	f.Add(twoMaps)
	f.Add(`{"MAPS":[null,{"filename":"a.tmx","x":1,"X":2}],"maps":null , "patterns":[{"regexp":"r(.)_(.)"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		write(t, dir, "r1_2.tmx", xmlMap(room))
		file := write(t, dir, "a.world", text)
		opened, err := levelfile.OpenWorld(file, levelfile.OpenOptions{})
		if err != nil {
			return
		}
		edited := opened.World.Clone()
		for i := range edited.Rooms {
			edited.Rooms[i].Rect = edited.Rooms[i].Rect.Sub(edited.Rooms[i].Rect.Min)
		}
		edited.Rooms = append(edited.Rooms, world.Room{ID: d.NewID(), File: d.PathOf(dir) + "/new.tmx", Rect: image.Rect(5, 5, 6, 6)})
		if _, err := opened.Store.Save(world.Changes{World: edited}); err != nil {
			t.Fatal(err)
		}
		if _, err := levelfile.OpenWorld(file, levelfile.OpenOptions{}); err != nil {
			t.Fatal(err)
		}
	})
}
