package paths_test

import (
	"os"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/testkit/leveltest"
)

func TestATextCountsFromTheLevelThenItsProjectThenItsGame(t *testing.T) {
	dir := t.TempDir()
	root := document.PathOf(dir)
	t.Chdir(t.TempDir())
	leveltest.WriteFile(t, ".", "Models/post.obj", "")
	settings := document.NewSettings(document.NewID())
	settings.Libraries = []document.Path{root.Resolve("mod/textures")}
	project := paths.ProjectFolders(root.Resolve("game/project/project.fioproj"), []document.Path{root.Resolve("assets")})
	home := func() *paths.Home {
		return paths.NewHome(document.NewLevel(settings), root.Resolve("game/project/maps/q.map").File(), project)
	}
	if got := home().Locate("Models/post.obj"); got != root.Resolve("game/project/maps/Models/post.obj") {
		t.Errorf("a missing file is %s", got)
	}
	if got := home().Locate("name:Models/post.obj"); got != "name:Models/post.obj" {
		t.Errorf("a missing name is %s", got)
	}
	for _, folder := range []string{"game", "mod", "game/project", "assets", "game/project/maps"} {
		before := home()
		before.Locate("Models/post.obj")
		want := document.PathOf(leveltest.WriteFile(t, dir, folder+"/Models/post.obj", ""))
		if !before.Outdated([]document.Path{want}) || before.Outdated([]document.Path{root.Resolve("other")}) {
			t.Errorf("the file in %s is not noticed, or another is", folder)
		}
		for _, text := range []document.Path{"Models/post.obj", `models\POST.obj`, "./Models/post.obj", "name:Models/post.obj"} {
			got, err := os.Stat(home().Locate(text).File())
			if file, _ := os.Stat(want.File()); err != nil || !os.SameFile(got, file) {
				t.Errorf("%s is %s, want %s", text, home().Locate(text), want)
			}
		}
	}
	for _, whole := range []document.Path{"/a/b.obj", "C:/a.obj", "builtin:a.png", "https://example.com/a", "qrc:/a.obj", ":/a.obj"} {
		if got := home().Locate(whole); got != whole {
			t.Errorf("%s has become %s", whole, got)
		}
	}
	unsaved := paths.NewHome(document.NewLevel(document.NewSettings(document.NewID())), "", nil)
	if got := unsaved.Locate("Models/post.obj"); got != "name:Models/post.obj" {
		t.Errorf("a level without a folder finds %s", got)
	}
}
