package cli

import (
	"image/color"
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/export/inputs"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/gametest"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
)

const gameFlags = " --game-folder quake --fgd defs/game.fgd"

// inGame makes a map whose entities are named after what they show, and apart from it a game.
func inGame(t *testing.T) {
	t.Chdir(t.TempDir())
	entity := func(class, name, more string) string {
		return "{\n\"classname\" \"" + class + "\"\n\"targetname\" \"" + name + "\"\n\"origin\" \"0 0 0\"\n" + more + "}\n"
	}
	for name, content := range map[string]string{
		"work/a.map": "{\n\"classname\" \"worldspawn\"\n}\n" + entity("info_player_start", "start", "") + entity("dog", "plain", "") +
			entity("dog", "big", "\"spawnflags\" \"1\"\n") + entity("dog", "absent", "\"spawnflags\" \"2\"\n") +
			entity("tank", "skinned", "") + entity("boned", "boned", ""),
		"defs/game.fgd": `@BaseClass model({{ spawnflags & 1 -> {"path": "progs/Dog.mdl", "skin": 1, "frame": 1, "scale": 2},
			spawnflags == 2 -> "progs/absent.mdl", "progs/dog.mdl" }}) = Dog []
			@PointClass base(Dog) = dog [] @PointClass model("tank.md3") = tank [] @PointClass studio("boned.mdl") = boned []`,
		"quake/id1/pak0.pak": gametest.PAK(gametest.Files{
			"progs/dog.mdl": gametest.MDL(), "gfx/palette.lmp": gametest.Palette(0), "tank.md3": gametest.MD3("tank"), "boned.mdl": "IDST",
		}),
		"quake/id1/tank.tga": gametest.TGA(30),
	} {
		leveltest.WriteFile(t, ".", name, content)
	}
}

type shownModel struct {
	Bounds document.Box
	Texel  color.NRGBA
}

func modelsIn(t *testing.T, level *document.Level, art asset.Source) map[string]shownModel {
	t.Helper()
	shown := map[string]shownModel{}
	for o := range level.Walk(document.ID{}) {
		e, ok := o.(*document.Entity)
		if !ok || !classes.ShowsModel(classes.Read(level, e).File("model")) {
			continue
		}
		m, err := art.Model(classes.Read(level, e).File("model"))
		if err != nil {
			t.Fatal(err)
		}
		picture := m.Parts[0].Image
		if picture == nil {
			picture, _ = art.Image(m.Parts[0].Texture)
		}
		var rounded document.Box
		for i := range 3 {
			rounded.Min[i], rounded.Max[i] = float64(int(m.Bounds.Min[i]+0.5)), float64(int(m.Bounds.Max[i]+0.5))
		}
		shown[e.Name] = shownModel{rounded, picture.RGBA.NRGBAAt(0, 0)}
	}
	return shown
}

func TestAGamesModelsShowAlikeInTheMapAndInItsBundle(t *testing.T) {
	inGame(t)
	want := map[string]shownModel{
		"plain":   {document.Box{Max: document.Vec3{0, 16, 8}}, color.NRGBA{R: 10, A: 255}},
		"big":     {document.Box{Min: document.Vec3{8, 0, 0}, Max: document.Vec3{8, 32, 16}}, color.NRGBA{R: 20, A: 255}},
		"skinned": {document.Box{Max: document.Vec3{0, 16, 8}}, color.NRGBA{R: 30, A: 255}},
	}
	leveltest.WriteFile(t, "work", "project.fioproj",
		`{"format": "fio-project", "version": 1, "fgds": ["../defs/game.fgd"], "gameFolder": "../quake"}`)
	opened, err := levelfile.Open("work/a.map")
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the project's models", modelsIn(t, opened.Level, assets.New()), want)
	if err := os.Remove("work/project.fioproj"); err != nil {
		t.Fatal(err)
	}

	succeed(t, "export work/a.map -o a.fiogame"+gameFlags)
	game, err := unpack.Open("a.fiogame")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = game.Close() }()
	level, err := game.Load(game.First())
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the bundle's models", modelsIn(t, level.Level, level), want)
	const play = " --headless --ticks 30 --json"
	withoutModels := succeed(t, "play work/a.map --fgd defs/game.fgd"+play).stdout
	leveltest.Same(t, "a run", succeed(t, "play work/a.map"+play+gameFlags).stdout, withoutModels)
}

func TestAGamesFilesAreInputs(t *testing.T) {
	inGame(t)
	used := inputs.OfLevelFileWith("work/a.map", levelfile.OpenOptions{GameFolder: "quake", FGDs: []string{"defs/game.fgd"}})
	for _, file := range []string{"quake/id1/pak0.pak", "quake/id1/tank.tga", "defs/game.fgd"} {
		if used.Check(inputs.Output{File: file}) == nil {
			t.Errorf("%s may be replaced", file)
		}
	}
}

func TestWhatIsWrongWithAGameIsNamed(t *testing.T) {
	inGame(t)
	for flags, want := range map[string]string{"--game-folder absent": "absent: ", "--fgd absent.fgd": "absent.fgd: "} {
		r := run("info work/a.map " + flags)
		leveltest.Same(t, flags, r.code, exitFault)
		contains(t, r.stderr, want)
		contains(t, run("merge a.fio b.fio c.fio "+flags).stderr, want)
	}
	leveltest.WriteFile(t, ".", "quake/id1/pak1.pak", gametest.PAK(gametest.Files{"tank.md3": gametest.MD3("tank")[:120]}))
	leveltest.WriteFile(t, ".", "quake/id1/pak2.pak", "PACK")
	r := run("check work/a.map" + gameFlags)
	contains(t, r.stdout+r.stderr, "tank.md3: damaged model", "pak2.pak: damaged archive")
}

func TestCorpusMapShowsItsMonstersWeaponsAndArmour(t *testing.T) {
	opened, err := levelfile.OpenWith(corpus.Path(t, "quake/librequake/e0m1.map"), levelfile.OpenOptions{
		GameFolder: corpus.Path(t, "games/librequake"), FGDs: []string{corpus.Path(t, "quake/fgd/Quake.fgd")},
	})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for o := range opened.Level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			if m, found := gamefs.ModelOf(classes.Read(opened.Level, e).File("model")); found {
				counts[m.File.Base()+string(rune('0'+m.Skin))]++
			}
		}
	}
	for model, want := range map[string]int{"soldier.mdl0": 28, "dog.mdl0": 14, "g_shot.mdl0": 3, "armor.mdl0": 3, "armor.mdl1": 1} {
		leveltest.Same(t, model, counts[model], want)
	}
}
