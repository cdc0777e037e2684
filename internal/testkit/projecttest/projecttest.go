// Package projecttest writes a small project whose files use each other, for tests of searching and renaming.
package projecttest

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// The Tiled files, as Tiled writes them.
const (
	tsx = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shore" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="shore.png" width="64" height="16"/>
 <tile id="1" type="gem"/>
</tileset>
`
	tmx = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="2" height="1" tilewidth="16" tileheight="16" ` +
		`infinite="0" nextlayerid="2" nextobjectid="5">
 <tileset firstgid="1" source="shore.tsx"/>
 <objectgroup id="1" name="things">
  <object id="1" name="Pearl" type="gem" x="8" y="8"/>
  <object id="2" gid="2" x="16" y="16" width="16" height="16">
   <properties>
    <property name="worth" type="int" value="2"/>
   </properties>
  </object>
  <object id="3" template="shell.tx" x="0" y="0"/>
  <object id="4" template="shell.tx" x="0" y="0">
   <properties>
    <property name="worth" type="int" value="4"/>
   </properties>
  </object>
 </objectgroup>
</map>
`
	tx = `<?xml version="1.0" encoding="UTF-8"?>
<template>
 <object type="gem">
  <properties>
   <property name="worth" type="int" value="4"/>
  </properties>
 </object>
</template>
`
)

func worth(n int64) document.Fields {
	return document.Fields{{Name: "worth", Value: document.Value{Kind: document.IntValue, Int: n}}}
}

// New writes the project, and returns its folder. Its class gem has the field worth.
//
// hall.fio has the gem Ruby, a chest with a worth and a reference to Opal, an exit to rooms/cave.fio,
// three cells of rock.fiotiles and an instance of pile.fioprefab, which has one gem. The cave has the
// gem Opal, and land.fioworld places both. yard.fio is empty. tiled/ has a map, its tileset and template, and a rules.txt.
func New(t testing.TB) document.Path {
	t.Helper()
	dir := document.PathOf(t.TempDir())
	must := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range map[string]string{
		"tiled/shore.tsx": tsx, "tiled/beach.tmx": tmx, "tiled/shell.tx": tx, "rooms/notes.json": "{}",
		"tiled/rules.txt": "[none]\r\nmore.txt\r\n", "tiled/more.txt": "# beach.tmx\r\n  ./beach.tmx \r\n",
	} {
		leveltest.WriteFile(t, dir.File(), name, content)
	}
	gem := &document.Class{
		Node: document.Node{ID: document.NewID(), Name: "gem"}, Defs: []document.FieldDef{{Name: "worth", Default: worth(1)[0].Value}},
	}
	rock := &document.Tileset{Image: "builtin:art/sidescroller.png", TileSize: image.Pt(16, 16)}
	must(levelfile.SaveProject(&fio.Project{File: dir.Resolve(fio.ProjectFileName), Classes: []*document.Class{gem}}),
		levelfile.SaveTileset("rock", rock, dir.Resolve("rock.fiotiles").File()))

	save := func(name string, more func(*undo.Tx, document.ID), entities ...*document.Entity) {
		settings := document.NewSettings(document.NewID())
		settings.Bounds = image.Rect(0, 0, 8, 4)
		level := document.NewLevel(settings)
		must(undo.New(level).Absorb(func(tx *undo.Tx) {
			things := document.NewLayer(document.NewID(), document.ObjectLayer, "things", settings)
			tx.Add(things)
			for _, e := range entities {
				e.Parent = things.ID
				tx.Add(e)
			}
			if more != nil {
				more(tx, things.ID)
			}
		}), levelfile.Save(level, dir.Resolve(name).File()))
	}
	entity := func(name, class string, fields document.Fields) *document.Entity {
		node := document.Node{ID: document.NewID(), Name: name, Fields: fields}
		return &document.Entity{Node: node, Class: class, Pos: document.Vec3{24, -24}}
	}
	opal, cave := entity("Opal", "gem", nil), dir.Resolve("rooms/cave.fio")
	save("yard.fio", nil)
	save("rooms/cave.fio", nil, opal)
	save("pile.fioprefab", nil, entity("Piled", "gem", worth(3)))
	pile, err := prefab.NewLibrary(levelfile.ReadPrefab, fio.EncodePrefab).Get(dir.Resolve("pile.fioprefab"))
	must(err)
	save("hall.fio", func(tx *undo.Tx, things document.ID) {
		ground := document.NewLayer(document.NewID(), document.TileLayer, "ground", tx.Level().Settings())
		tx.Add(&document.Sheet{Node: document.Node{ID: document.NewID(), Name: "rock"}, Key: 1, File: dir.Resolve("rock.fiotiles")})
		tx.Add(ground)
		for x := range 3 {
			tx.SetCell(ground.ID, image.Pt(x, 3), document.TileCell(1, document.TileAt(1, 0)))
		}
		prefab.Place(tx, pile, things, document.Vec3{})
	}, entity("Ruby", "gem", worth(5)),
		entity("Chest", "chest", worth(9).With("holds", document.Value{Kind: document.RefValue, Ref: opal.ID})),
		entity("Exit", "level_changer", document.Fields{{Name: "level", Value: document.Value{Kind: document.FileValue, File: cave}}}))

	land := &world.World{ID: document.NewID(), Rooms: []world.Room{
		{ID: document.NewID(), Name: "Hall", File: dir.Resolve("hall.fio"), Rect: image.Rect(0, 0, 128, 64)},
		{ID: document.NewID(), Name: "Cave", File: cave, Rect: image.Rect(128, 0, 256, 64)},
	}}
	_, err = levelfile.NewWorld(land, dir.Resolve("land.fioworld").File(), levelfile.OpenOptions{}).Store.Save(world.Changes{World: land})
	must(err)
	return dir
}

// Files returns the content of each file in a folder, by its path from there.
func Files(t testing.TB, dir document.Path) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir.File()), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files[name] = leveltest.ReadFile(t, filepath.Join(dir.File(), name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
