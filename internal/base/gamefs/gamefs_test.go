package gamefs_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/gametest"
	"fio-editor/internal/testkit/leveltest"
)

type files = gametest.Files

const config = "\ufeff{ // a comment\r\n\"filesystem\": {\"searchpath\": \"own\"}, " +
	`"entities": {"definitions": ["a.fgd"], "scale": [modelscale]}, "pattern": "\**" }  `

func write(t testing.TB, all files) document.Path {
	dir := t.TempDir()
	for name, content := range all {
		leveltest.WriteFile(t, dir, name, content)
	}
	return document.PathOf(dir)
}

func TestLaterMountsWinInAnyLetterCase(t *testing.T) {
	root := write(t, files{
		"id1/A": "loose", "id1/b": "loose", "id1/c": "loose", "id1/d": "loose", "id1/Sub/e": "loose", "secret": "outside",
		"id1/pak0.pak": gametest.PAK(files{"B": "pak0", "c": "pak0", "d": "pak0", `sub\F`: "pak0", "../secret": "pak0"}),
		"id1/PAK1.PK3": gametest.PK3(files{"c": "pak1", "d": "pak1", "sub/": ""}),
		"id1/pak2.pak": gametest.PAK(files{"a": "pak2"})[:20],
		"mod/D":        "mod",
	})
	game := &gamefs.FS{Folders: []document.Path{root + "/id1", root + "/mod"}, Finder: new(paths.Finder)}
	for name, want := range (files{
		"a": "loose", "b": "pak0", "C": "pak1", "d": "mod", `SUB\e`: "loose", "sub/f": "pak0", "sub": "", "../secret": "",
	}) {
		var data []byte
		if file, found := game.Find(name); found {
			data, _ = game.Read(file)
		}
		leveltest.Same(t, name, string(data), want)
	}
	if faults := game.Faults(); len(faults) != 1 || !strings.Contains(faults[0], "pak2.pak: damaged archive") {
		t.Errorf("the faults are %q", faults)
	}
	leveltest.Same(t, "what holds a file", gamefs.OnDisk(root+"/id1/pak0.pak/b"), root+"/id1/pak0.pak")
}

func TestTheGameIsFoundOrNamed(t *testing.T) {
	root := write(t, files{
		"quake/ID1/x": "", "quake/mine/maps/x": "", "quake/ad/x": "", "quake/own/x": "", "far/lq1/pak0.pak": "", "far/lq1/maps/x": "",
		"game.cfg": config, "bad.cfg": "{\n\"name\" 1}",
	})
	quake := root + "/quake"
	for _, c := range []struct {
		game       gamefs.Game
		near       document.Path
		mods       []string
		want, says string
	}{
		{near: quake + "/ID1", want: "ID1"},
		{near: quake + "/mine/maps", mods: []string{"ad", "absent", ".."}, want: "ID1 mine ad"},
		{near: root + "/far/lq1/maps", want: "lq1"},
		{near: root + "/far"},
		{game: gamefs.Game{Folder: quake, Mods: []string{"AD", "absent"}}, near: root + "/far", want: "ID1 ad", says: `no mod "absent"`},
		{game: gamefs.Game{Folder: quake + "/ad"}, want: "ID1 ad"},
		{game: gamefs.Game{Folder: quake + "/ID1"}, want: "ID1"},
		{game: gamefs.Game{Folder: root + "/far/lq1"}, want: "lq1"},
		{game: gamefs.Game{Folder: quake, Config: root + "/game.cfg"}, want: "own"},
		{game: gamefs.Game{Folder: quake, Config: root + "/bad.cfg"}, want: "ID1", says: "bad.cfg:2: expected :"},
		{game: gamefs.Game{Folder: root + "/absent"}, near: quake, says: "folder is not there"},
	} {
		layout := c.game.Locate(new(paths.Finder), c.near, c.mods)
		var names []string
		for _, folder := range layout.Folders {
			names = append(names, folder.Base())
		}
		said := strings.Join(layout.Faults, "\n")
		if strings.Join(names, " ") != c.want || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%+v gives %q and %q", c, names, said)
		}
	}
}

func TestAModelsPathHoldsAllOfIt(t *testing.T) {
	want := gamefs.Model{
		File: "/a #pose=b/c.MDL", Skin: 1, Frame: 2, Scale: document.Vec3{1e-4, -2, 3}, Folders: []document.Path{"/d & e.png"},
	}
	got, _ := gamefs.ModelOf(want.Path())
	leveltest.Same(t, "the model", got, want)
	if _, ok := gamefs.ModelOf(want.File); ok {
		t.Error("a plain file is taken for one")
	}
}

func TestCorpusConfigurationsAreRead(t *testing.T) {
	for game, want := range map[string]string{"Quake": "id1", "Quake2": "baseq2", "Quake3": "baseq3", "Halflife": "valve", "Generic": "."} {
		c, err := gamefs.ReadConfig(document.PathOf(corpus.Path(t, "games/configs/"+game+"/GameConfig.cfg")))
		if err != nil || c.SearchPath != want || len(c.Definitions) == 0 {
			t.Errorf("%s gives %+v, %v", game, c, err)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(gametest.PAK(files{"a/b": "one", "c": ""}))
	f.Add(gametest.PK3(files{"a/b": "one", "c": ""}))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		file := document.PathOf(leveltest.WriteFile(t, dir, "a.pak", content))
		a, err := gamefs.OpenArchive(file)
		if err != nil {
			leveltest.WantError(t, err, "a.pak: ")
			return
		}
		for _, name := range a.Names() {
			if _, found := a.Find(name); !found || strings.HasPrefix(name, "../") {
				t.Errorf("it lists %q", name)
			}
			if _, err := a.Read(name); err != nil {
				leveltest.WantError(t, err, "a.pak")
			}
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add(config)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := gamefs.ReadConfig(document.PathOf(leveltest.WriteFile(t, dir, "a.cfg", content))); err != nil {
			leveltest.WantError(t, err, "a.cfg:")
		}
	})
}
