package pack_test

import (
	"bytes"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/game/unpack"
	"fio-editor/internal/testkit/leveltest"
)

func TestFilesThatAreNamedByTextArePackedFromTheGamesFolder(t *testing.T) {
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	dir := t.TempDir()
	for name, content := range map[string]string{
		"project.fioproj": `{"format":"fio-project","version":1,"fgds":["defs/game.fgd"]}`,
		"defs/game.fgd": `@PointClass model("models/crate.obj") = crate []
			@PointClass = barrel [ model(string) : "Model" : "models/barrel.obj" ]`,
		"models/crate.obj": triangle, "models/barrel.obj": triangle, "models/post.obj": triangle, "sound/hum.wav": "",
	} {
		leveltest.WriteFile(t, dir, name, content)
	}
	file := leveltest.WriteFile(t, dir, "maps/a.map", `{ "classname" "worldspawn" }
		{ "classname" "crate" }
		{ "classname" "logic_spawner" "class" "barrel" }
		{ "classname" "x" "model" "MODELS\post.obj" }
		{ "classname" "speaker" "sound" "sound/hum.wav" }`)
	var read []document.Path
	built, err := pack.Build(document.PathOf(file), pack.Options{OnRead: func(p document.Path) { read = append(read, p) }})
	if err != nil {
		t.Fatal(err)
	}
	if nearer := document.PathOf(dir).Resolve("maps/sound/hum.wav"); !slices.Contains(read, nearer) {
		t.Errorf("a watch would not notice %s", nearer)
	}
	var archive bytes.Buffer
	if err := built.Write(&archive); err != nil {
		t.Fatal(err)
	}
	game, err := unpack.Open(leveltest.WriteFile(t, t.TempDir(), "a.fiogame", archive.String()))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = game.Close() }()
	first, err := game.Load(game.First())
	if err != nil {
		t.Fatal(err)
	}
	var packed []string
	for ref := range paths.OfLevel(first.Level) {
		if _, err := game.Read(ref.Path); err != nil {
			t.Error(err)
		} else if name, inside := game.Entry(ref.Path); inside {
			packed = append(packed, name)
		}
	}
	slices.Sort(packed)
	leveltest.Same(t, "files", slices.Compact(packed),
		[]string{"assets/models/barrel.obj", "assets/models/crate.obj", "assets/models/post.obj", "assets/sound/hum.wav"})
}
